// A job whose data stays on one device from step to step.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>

#include "host/scheduler/scheduler.hpp"

namespace pointmill::scheduler {

/// One try of a job, on one GPU or on the processor's cores. For one thread.
class ResidentJob {
 public:
  /// Items from `first` to `first + count`.
  using RangeStep = std::function<void(kernels::Worker&, std::size_t first, std::size_t count)>;

  ResidentJob(Device& device, kernels::Worker& worker, const Listener& listener,
              std::uint64_t scratch_bytes);
  ResidentJob(const ResidentJob&) = delete;
  ResidentJob& operator=(const ResidentJob&) = delete;
  ~ResidentJob();

  [[nodiscard]] Device& device() const { return device_; }
  /// For allocations, and for steps that cannot be cut.
  [[nodiscard]] kernels::Worker& worker() const { return worker_; }
  /// The most ranges that `spread` now makes: 1 on a GPU.
  [[nodiscard]] unsigned workers() const;
  /// As many of them as this much work repays.
  [[nodiscard]] unsigned workers_for(double nanoseconds) const;
  /// What the steps that run at one time may take together, beside the job's buffers.
  [[nodiscard]] std::uint64_t scratch_bytes() const { return scratch_bytes_; }

  /// Runs `step` exactly once for each of some nearly equal ranges that cover `count` items, so it
  /// may work in place. The first runs on the calling thread. Later steps see what it wrote. A GPU
  /// queues one range and does not wait. Cores take as many ranges as repay a thread, at
  /// `nanoseconds` an item as in `ItemCost`, and all have ended when this returns or throws.
  void spread(std::size_t count, double nanoseconds, const RangeStep& step);

 private:
  Device& device_;
  kernels::Worker& worker_;
  const Listener& listener_;
  std::uint64_t scratch_bytes_;
};

/// Runs `work` on the least busy of `devices`, waits for its steps, and returns the target that ran
/// it. If a GPU fails or is full, `work` runs again from its start on the next one, and under
/// `auto` at last on the processor, with a warning. So it must leave no trace but its result.
/// It may run on a GPU's own thread, and must not start another job.
/// `scratch_bytes` is what its steps could use; the memory limit may give it less.
kernels::TargetId run_resident(Scheduler& scheduler, const Listener& listener, Devices devices,
                               std::uint64_t scratch_bytes,
                               const std::function<void(ResidentJob&)>& work);

/// Buffers that outlive a job, made once for each device on which a job needs them. Copies share
/// them, and jobs may use them from several threads at once.
template <class Buffers>
class PerDevice {
 public:
  /// Calls `make()` unless the job's device has them.
  template <class Make>
  const Buffers& on(ResidentJob& job, const Make& make) const {
    const std::scoped_lock lock(state_->mutex);
    auto found = state_->made.find(&job.device());
    if (found == state_->made.end()) {
      Buffers buffers = make();
      job.worker().wait();  // Other workers will read them.
      found = state_->made.emplace(&job.device(), std::move(buffers)).first;
    }
    return found->second;
  }

 private:
  struct State {
    std::mutex mutex;
    std::map<const Device*, Buffers> made;
  };
  std::shared_ptr<State> state_ = std::make_shared<State>();
};

}  // namespace pointmill::scheduler
