// A place where steps run, the host's cores or one GPU, with the workers and threads that drive it.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <string_view>
#include <thread>
#include <vector>

#include "kernels/backend.hpp"

namespace pointmill::scheduler {

using WorkerFactory = std::function<std::unique_ptr<kernels::Worker>(kernels::Driver, int)>;

/// As `Engine::backend` spells it.
std::string_view backend_name(kernels::Driver driver);

/// All jobs of an engine share its queue. Workers and threads are made when first needed.
class Device {
 public:
  /// `ordinal` is -1 for the host.
  Device(WorkerFactory make_worker, kernels::Driver driver, int ordinal, unsigned max_threads);
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  /// Waits for all that was posted.
  ~Device();

  [[nodiscard]] kernels::Driver driver() const { return driver_; }
  [[nodiscard]] bool is_cuda() const { return driver_ == kernels::Driver::cuda; }
  [[nodiscard]] int ordinal() const { return ordinal_; }
  [[nodiscard]] unsigned max_threads() const { return max_threads_; }

  /// Lends a worker to `use`, on the calling thread. If `use` throws, the worker is discarded.
  void with_worker(const std::function<void(kernels::Worker&)>& use);

  /// Queues `work`, which must not throw, for one of the device's threads. If this throws, nothing
  /// was queued.
  void post(std::function<void()> work);

 private:
  void serve();

  WorkerFactory make_worker_;
  kernels::Driver driver_;
  int ordinal_;
  unsigned max_threads_;

  std::mutex mutex_;
  std::condition_variable wake_;
  std::vector<std::unique_ptr<kernels::Worker>> idle_workers_;
  std::deque<std::function<void()>> queue_;
  std::vector<std::thread> threads_;
  std::size_t busy_threads_ = 0;
  bool stopping_ = false;
};

/// The devices of one job: all of one driver, and at least one.
using Devices = std::vector<Device*>;

}  // namespace pointmill::scheduler
