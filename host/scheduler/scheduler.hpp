// An engine's devices, and the choice among them for each job.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "host/scheduler/device.hpp"
#include "host/scheduler/plan.hpp"
#include "pointmill/options.hpp"

namespace pointmill::scheduler {

/// What the scheduler asks of the machine.
struct Platform {
  bool has_ifma = false;
  WorkerFactory make_worker;
  std::function<kernels::CudaDevices()> cuda_devices;
  std::function<std::uint64_t(int)> cuda_free_memory;
  /// Run before a GPU's first job. Throws a device error if the GPU is not to be trusted.
  std::function<void(kernels::Worker&)> check_device;
};

/// Safe to use from several threads at once.
class Scheduler {
 public:
  /// Throws a device error if `options` names a back end or GPU that is missing.
  Scheduler(EngineOptions options, Platform platform);

  [[nodiscard]] Device& host() { return host_; }
  [[nodiscard]] const Device& host() const { return host_; }
  [[nodiscard]] kernels::Driver latest_driver() const { return latest_driver_; }

  /// The devices for a job whose items take `item_nanoseconds` each, as in `ItemCost`.
  Devices choose(Extent extent, double item_nanoseconds);

  /// GPUs only if they were asked for by name, as only host code is checked for constant time.
  Devices choose_for_secrets();

  /// Within the memory limit and the GPUs' free memory. `wanted` replaces the default of a job that
  /// streams; it is exceeded by no plan.
  Budget budget(const Devices& devices, std::optional<std::uint64_t> wanted = std::nullopt) const;

  /// Plans a job, which becomes the latest.
  Plan plan(Devices devices, Extent extent, const ItemCost& cost, Budget budget);

  /// Bytes of input that a job may read before it has a plan.
  [[nodiscard]] std::uint64_t look_ahead_bytes() const;

  /// To be called on the job's calling thread.
  void report_progress(std::uint64_t done, Extent extent) const;

 private:
  void find_gpus();
  Devices checked_gpus();

  EngineOptions options_;
  Platform platform_;
  Device host_;
  std::atomic<kernels::Driver> latest_driver_;

  std::mutex gpu_mutex_;
  bool gpus_found_ = false;
  std::vector<std::unique_ptr<Device>> unchecked_gpus_;
  std::vector<std::unique_ptr<Device>> gpus_;
  std::string gpu_problem_;  ///< Why a GPU was not found or was refused.
  std::atomic<bool> gpus_started_ = false;
};

}  // namespace pointmill::scheduler
