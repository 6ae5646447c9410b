// A chunk's work, and how it runs on one device: whole, or in as many pieces as memory demands.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <vector>

#include "host/scheduler/faults.hpp"
#include "host/scheduler/listener.hpp"
#include "host/scheduler/plan.hpp"
#include "kernels/api/secret_scope.hpp"
#include "pointmill/error.hpp"

namespace pointmill::scheduler {

/// Hands a result to its job, on the job's calling thread. May be empty.
using Merge = std::function<void()>;

/// `count` of a task's items, from its item `first`.
struct ChunkPart {
  const Device& device;
  std::size_t first;
  std::size_t count;
  std::uint64_t resident_bytes;  ///< What the work may take on the device.
  bool first_try;                ///< True for one part of a task at most.
};

struct Task {
  std::size_t count = 0;
  ItemCost cost;
  /// Runs on any thread and any of the job's devices. After a failure it is run again, so it must
  /// leave no trace but its result. What it captures is released as soon as it has succeeded.
  std::function<Merge(kernels::Worker&, const ChunkPart&)> work;
  Merge after;                        ///< Follows the merges of all the parts.
  const Device* pinned_to = nullptr;  ///< If set, it runs there unless that device has failed.
};

/// Runs `work`. False if it ran out of memory, on the host or a device; other failures pass
/// through.
bool fits_in_memory(const std::function<void()>& work);

/// Follows the steps of one job on one device, on one thread.
class StepObserver final : public kernels::Observer {
 public:
  /// On the job's calling thread `abandoned` is null, and the listener is asked in its place.
  StepObserver(const Listener& listener, const Device& device,
               const std::atomic<bool>* abandoned = nullptr)
      : listener_(listener),
        ordinal_(device.ordinal()),
        abandoned_(abandoned),
        secrets_(listener.has_secrets()) {}

  void checkpoint() override;
  [[nodiscard]] bool traces() const override { return listener_.traces(); }
  void record(TraceEvent event) override;

 private:
  const Listener& listener_;
  int ordinal_;
  const std::atomic<bool>* abandoned_;
  kernels::SecretScope secrets_;
  TraceEvent::Clock::time_point next_poll_;
};

/// Runs one job's tasks on one device, from any number of threads.
class TaskRunner {
 public:
  TaskRunner(Device& device, const Plan& plan) : device_(device), plan_(plan) {}

  [[nodiscard]] Device& device() const { return device_; }

  /// The merges of the task's parts, in order. A task that was planned for another device is
  /// cut to this one's size. Where memory runs out, pieces are halved, for later tasks too.
  std::vector<Merge> run(const Task& task, bool first_try, StepObserver& observer);

 private:
  Device& device_;
  const Plan& plan_;
  std::atomic<std::size_t> largest_piece_ = std::numeric_limits<std::size_t>::max();
};

}  // namespace pointmill::scheduler
