#include "host/scheduler/scheduler.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "host/scheduler/cores.hpp"
#include "pointmill/error.hpp"

namespace pointmill::scheduler {
namespace {

using kernels::Driver;

/// One stream copies in, one computes and one copies out.
constexpr unsigned streams_per_gpu = 3;
/// Leaves room under 1 GiB for the program, a source's buffers and the allocator's slack.
constexpr std::uint64_t streaming_host_bytes = std::uint64_t{640} << 20;
constexpr std::uint64_t default_look_ahead_bytes = std::uint64_t{8} << 20;

/// Time on the host above which a GPU wins: one that has yet to start, and one that is running.
constexpr double cold_gpu_seconds = 0.5;
constexpr double warm_gpu_seconds = 0.02;
constexpr double scalar_slowdown = 4;
/// What an input of unknown length is taken for, once it has proved not to be short.
constexpr double open_ended_items = 1 << 26;

Driver host_driver(Backend backend, const Platform& platform) {
  return backend != Backend::scalar && platform.has_ifma ? Driver::ifma : Driver::scalar;
}

}  // namespace

Scheduler::Scheduler(EngineOptions options, Platform platform)
    : options_(std::move(options)),
      platform_(std::move(platform)),
      host_(platform_.make_worker, host_driver(options_.backend, platform_), -1,
            options_.threads == 0 ? usable_cores() : options_.threads),
      latest_driver_(options_.backend == Backend::cuda ? Driver::cuda : host_.driver()) {
  if (options_.backend > Backend::scalar) throw Error(ErrorKind::usage, "unknown back end");
  for (const int ordinal : options_.devices) {
    if (ordinal < 0) {
      throw Error(ErrorKind::usage, "CUDA devices count from 0: got " + std::to_string(ordinal));
    }
  }
  if (options_.backend != Backend::cuda) return;
  find_gpus();
  if (!gpu_problem_.empty()) {
    throw Error(ErrorKind::device, "the cuda back end is not available: " + gpu_problem_);
  }
}

Devices Scheduler::choose(Extent extent, double item_nanoseconds) {
  if (options_.backend == Backend::cuda) return checked_gpus();
  const double items = extent.open_ended ? open_ended_items : static_cast<double>(extent.items);
  const double host_seconds = items * item_nanoseconds * 1e-9 / host_.max_threads() *
                              (host_.driver() == Driver::scalar ? scalar_slowdown : 1);
  if (options_.backend == Backend::automatic &&
      host_seconds > (gpus_started_ ? warm_gpu_seconds : cold_gpu_seconds)) {
    if (Devices gpus = checked_gpus(); !gpus.empty()) return gpus;
  }
  return {&host_};
}

Devices Scheduler::choose_for_secrets() {
  return options_.backend == Backend::cuda ? checked_gpus() : Devices{&host_};
}

Budget Scheduler::budget(const Devices& devices, std::optional<std::uint64_t> wanted) const {
  constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();
  const std::uint64_t limit = options_.memory_limit == 0 ? unlimited : options_.memory_limit;
  Budget budget{.host = std::min(limit, wanted.value_or(unlimited))};
  budget.device = budget.host;
  if (budget.host == unlimited) budget.host = streaming_host_bytes;
  for (const Device* device : devices) {
    if (!device->is_cuda()) continue;
    budget.device = std::min(budget.device, platform_.cuda_free_memory(device->ordinal()) / 5 * 4);
  }
  return budget;
}

Plan Scheduler::plan(Devices devices, Extent extent, const ItemCost& cost, Budget budget) {
  latest_driver_ = devices.front()->driver();
  return {std::move(devices), extent, cost, budget};
}

std::uint64_t Scheduler::look_ahead_bytes() const {
  return options_.memory_limit == 0
             ? default_look_ahead_bytes
             : std::min(default_look_ahead_bytes, options_.memory_limit / 16);
}

void Scheduler::report_progress(std::uint64_t done, Extent extent) const {
  if (!options_.on_progress) return;
  options_.on_progress(done, extent.open_ended ? 0 : std::max(done, extent.items));
}

void Scheduler::find_gpus() {
  const kernels::CudaDevices present = platform_.cuda_devices();
  gpus_found_ = true;
  if (present.devices.empty()) {
    gpu_problem_ = present.problem.empty() ? "there is no CUDA device" : present.problem;
    return;
  }
  for (const int ordinal : options_.devices) {
    if (std::ranges::count(present.devices, ordinal, &DeviceInfo::ordinal) == 0) {
      gpu_problem_ = "there is no CUDA device " + std::to_string(ordinal) + " among the " +
                     std::to_string(present.devices.size()) + " found";
    }
  }
  for (const DeviceInfo& gpu : present.devices) {
    if (options_.devices.empty() || std::ranges::count(options_.devices, gpu.ordinal) != 0) {
      unchecked_gpus_.push_back(std::make_unique<Device>(platform_.make_worker, Driver::cuda,
                                                         gpu.ordinal, streams_per_gpu));
    }
  }
}

Devices Scheduler::checked_gpus() {
  const std::scoped_lock lock(gpu_mutex_);
  if (!gpus_found_) find_gpus();
  for (std::unique_ptr<Device>& gpu : unchecked_gpus_) {
    if (!gpu) continue;
    try {
      gpu->with_worker(platform_.check_device);
      gpus_.push_back(std::move(gpu));
    } catch (const Error& error) {
      const std::string problem = "device " + std::to_string(gpu->ordinal()) + ": " + error.what();
      // A GPU that is full now may serve a later job.
      if (error.kind() != ErrorKind::memory) gpu.reset();
      gpu_problem_ = problem;
    }
  }
  gpus_started_ = !gpus_.empty();
  if (gpus_.empty() && options_.backend == Backend::cuda) {
    const bool full =
        std::ranges::any_of(unchecked_gpus_, [](auto& gpu) { return gpu != nullptr; });
    throw Error(full ? ErrorKind::memory : ErrorKind::device,
                "no usable CUDA device: " + gpu_problem_);
  }
  Devices devices;
  for (const std::unique_ptr<Device>& gpu : gpus_) devices.push_back(gpu.get());
  return devices;
}

}  // namespace pointmill::scheduler
