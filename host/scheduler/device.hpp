// A place where steps run, the host's cores or one GPU, with the workers and threads that drive it.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "kernels/api/cuda_devices.hpp"
#include "kernels/api/quota.hpp"
#include "kernels/api/worker.hpp"
#include "pointmill/error.hpp"

namespace pointmill::scheduler {

/// How often a job asks whether it should stop.
inline constexpr std::chrono::milliseconds poll_interval{5};

/// What a job that was stopped throws.
Error cancellation();

using WorkerFactory = std::function<std::unique_ptr<kernels::Worker>(kernels::TargetId, int)>;

/// Shared by all jobs of an engine. Workers and threads are made when first needed.
class Device {
 public:
  /// `ordinal` is -1 for the host. `memory_limit` caps a GPU's chunks, unless it is 0.
  Device(WorkerFactory make_worker, kernels::TargetId target, int ordinal, unsigned max_threads,
         std::uint64_t memory_limit = 0);
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  /// Waits for all that was posted.
  ~Device();

  [[nodiscard]] kernels::TargetId target() const { return target_; }
  [[nodiscard]] bool is_cuda() const { return target_ == kernels::TargetId::cuda; }
  [[nodiscard]] int ordinal() const { return ordinal_; }
  [[nodiscard]] unsigned max_threads() const { return max_threads_; }
  [[nodiscard]] const std::shared_ptr<kernels::Quota>& quota() const { return quota_; }

  /// Lends a worker to `use`, and waits for its steps. If `use` throws, the worker is discarded.
  /// `use` runs on the calling thread, unless that has another current GPU; even then the
  /// observer's checkpoints stay on the calling thread.
  void with_worker(const std::function<void(kernels::Worker&)>& use,
                   kernels::Observer* observer = nullptr);
  /// How many workers are lent.
  [[nodiscard]] unsigned load() const { return load_; }

  /// Starts `work`, which must not throw, on one of the device's threads. It waits behind other
  /// work only if the system refuses a new thread. If this throws, nothing was started.
  void post(std::function<void()> work);

  /// Jobs that want several threads join for as long as they run, and each keeps to `fair_share`.
  void join() { ++jobs_; }
  void leave() { --jobs_; }
  [[nodiscard]] unsigned fair_share() const;

  /// Takes the device out of service for good. True for the first caller only.
  bool retire(const std::string& cause);
  [[nodiscard]] bool retired() const { return retired_; }
  /// Why it was retired, naming the device.
  [[nodiscard]] std::string problem() const;
  /// "CUDA device 1: " and then `cause`.
  [[nodiscard]] std::string describe(const std::string& cause) const;

 private:
  std::unique_ptr<kernels::Worker> take_worker();
  void lend(const std::function<void(kernels::Worker&)>& use, kernels::Observer* observer);
  void serve();

  WorkerFactory make_worker_;
  kernels::TargetId target_;
  int ordinal_;
  unsigned max_threads_;
  std::shared_ptr<kernels::Quota> quota_;
  std::atomic<unsigned> load_ = 0;
  std::atomic<unsigned> jobs_ = 0;
  std::atomic<bool> retired_ = false;

  mutable std::mutex mutex_;
  std::condition_variable wake_;
  std::string problem_;
  std::vector<std::unique_ptr<kernels::Worker>> idle_workers_;
  std::deque<std::function<void()>> queue_;
  std::vector<std::thread> threads_;
  std::size_t busy_threads_ = 0;
  bool stopping_ = false;
};

/// All of one target, and at least one.
using Devices = std::vector<Device*>;

}  // namespace pointmill::scheduler
