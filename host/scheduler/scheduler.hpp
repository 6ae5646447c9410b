// An engine's devices and memory, and each job's share of them.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "host/scheduler/dispatcher.hpp"
#include "host/scheduler/memory_budget.hpp"
#include "pointmill/options.hpp"

namespace pointmill::scheduler {

/// What the scheduler asks of the machine.
struct Platform {
  std::vector<kernels::TargetId> processor_targets;  ///< The fastest last.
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
  [[nodiscard]] Listener listener() const { return Listener(options_); }
  [[nodiscard]] std::uint64_t memory_limit() const { return options_.memory_limit; }
  [[nodiscard]] kernels::TargetId latest_target() const { return latest_target_; }
  void set_latest_target(kernels::TargetId target) { latest_target_ = target; }

  /// The devices for a job whose items take `item_nanoseconds` each, as in `ItemCost`. Under `auto`
  /// a job with fewer than `least` items gets the `scalar` target.
  Devices choose(Extent extent, double item_nanoseconds, kernels::LeastItems least = nullptr);

  /// GPUs only if they were asked for by name, as only host code is checked for constant time.
  Devices choose_for_secrets(Extent extent, kernels::LeastItems least = nullptr);

  /// The processor, if it may take over from these devices when they fail, or else null.
  [[nodiscard]] Device* fallback_for(const Devices& devices);

  /// Whether a job on these devices may move to others.
  [[nodiscard]] bool may_move(const Devices& devices);

  /// The fewest items that are worth one more GPU.
  [[nodiscard]] std::size_t least_share(const ItemCost& cost) const;

  /// Within the memory limit and the GPUs' free memory. The job can use `need` bytes, and may have
  /// to wait for other jobs to return some. The budget is at most `wanted`, or without it the
  /// default of a job that streams.
  Budget budget(const Devices& devices, std::uint64_t need, const Listener& listener,
                std::optional<std::uint64_t> wanted = std::nullopt);

  [[nodiscard]] JobPlan plan(const Devices& devices, Extent extent, ItemCost cost, Budget budget);

  /// As `run_in_order`, and the job becomes the latest.
  kernels::TargetId run(const JobPlan& job_plan, const Listener& listener, const NextTask& next);

  /// Bytes of input that a job may read before it has a plan.
  [[nodiscard]] std::uint64_t look_ahead_bytes() const;

 private:
  struct Gpu {
    std::unique_ptr<Device> device;
    bool checked = false;
  };

  Device& processor_for(Extent extent, kernels::LeastItems least);
  void find_gpus();
  Devices checked_gpus();
  [[nodiscard]] std::uint64_t free_memory(const Devices& gpus) const;
  bool any_working();

  EngineOptions options_;
  Platform platform_;
  MemoryBudget memory_;
  Device host_;
  Device scalar_host_;  ///< For jobs that would leave most lanes of `host_` idle.
  std::atomic<kernels::TargetId> latest_target_;

  std::mutex gpu_mutex_;
  bool gpus_found_ = false;
  std::vector<Gpu> gpus_;
  std::string missing_gpu_;  ///< Why one that was asked for was not found.
  std::atomic<bool> gpus_started_ = false;
};

}  // namespace pointmill::scheduler
