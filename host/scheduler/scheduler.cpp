#include "host/scheduler/scheduler.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "host/scheduler/cores.hpp"
#include "pointmill/error.hpp"

namespace pointmill::scheduler {
namespace {

using kernels::TargetId;

/// One stream copies in, one computes and one copies out.
constexpr unsigned streams_per_gpu = 3;
/// Leaves room under 1 GiB for the program, a source's buffers and the allocator's slack.
constexpr std::uint64_t streaming_host_bytes = std::uint64_t{640} << 20;
constexpr std::uint64_t default_look_ahead_bytes = std::uint64_t{8} << 20;

/// What an input of unknown length is taken for, once it has proved not to be short.
constexpr double open_ended_items = 1 << 26;

/// The start-up test cannot be made smaller, so a failed allocation gets it a fresh worker instead.
void check_twice_if_full(Device& gpu, const Platform& platform) {
  try {
    gpu.with_worker(platform.check_device);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::memory) throw;
    gpu.with_worker(platform.check_device);
  }
}

/// Naming several GPUs asks for all of them, so then a warp's worth of items is enough for each.
constexpr std::size_t least_named_share = 32;
constexpr std::size_t shares_in_least_chunk = 64;

TargetId host_target(Backend backend, const Platform& platform) {
  if (backend == Backend::automatic || backend == Backend::cpu || backend == Backend::cuda) {
    return platform.processor_targets.back();
  }
  const std::optional<TargetId> named = kernels::target_named(backend);
  if (!named) throw Error(ErrorKind::usage, "unknown back end");
  if (std::ranges::count(platform.processor_targets, *named) != 0) return *named;
  throw Error(ErrorKind::device, "the " + std::string(to_string(backend)) +
                                     " back end is not available: this processor has no " +
                                     std::string(info(*named).needs));
}

}  // namespace

Scheduler::Scheduler(EngineOptions options, Platform platform)
    : options_(std::move(options)),
      platform_(std::move(platform)),
      memory_(options_.memory_limit, [this] { return any_working(); }),
      host_(platform_.make_worker, host_target(options_.backend, platform_), -1,
            options_.threads == 0 ? usable_cores() : options_.threads),
      scalar_host_(platform_.make_worker, TargetId::scalar, -1, 1),
      latest_target_(options_.backend == Backend::cuda ? TargetId::cuda : host_.target()) {
  for (const int ordinal : options_.devices) {
    if (ordinal < 0) {
      throw Error(ErrorKind::usage, "CUDA devices count from 0: got " + std::to_string(ordinal));
    }
  }
  if (options_.backend != Backend::cuda) return;
  find_gpus();
  if (!missing_gpu_.empty()) {
    throw Error(ErrorKind::device, "the cuda back end is not available: " + missing_gpu_);
  }
}

Devices Scheduler::choose(Extent extent, double item_nanoseconds, kernels::LeastItems least) {
  if (options_.backend == Backend::cuda) return checked_gpus();
  const double items = extent.open_ended ? open_ended_items : static_cast<double>(extent.items);
  const double host_nanoseconds =
      items * item_nanoseconds / host_.max_threads() * info(host_.target()).slowdown;
  if (options_.backend == Backend::automatic &&
      host_nanoseconds > (gpus_started_ ? kernels::overheads.least_warm_gpu_job
                                        : kernels::overheads.least_cold_gpu_job)) {
    if (Devices gpus = checked_gpus(); !gpus.empty()) return gpus;
  }
  return {&processor_for(extent, least)};
}

Devices Scheduler::choose_for_secrets(Extent extent, kernels::LeastItems least) {
  if (options_.backend == Backend::cuda) return checked_gpus();
  return {&processor_for(extent, least)};
}

Device& Scheduler::processor_for(Extent extent, kernels::LeastItems least) {
  const bool is_small =
      least != nullptr && !extent.open_ended && extent.items < info(host_.target()).*least;
  return is_small && options_.backend == Backend::automatic ? scalar_host_ : host_;
}

Device* Scheduler::fallback_for(const Devices& devices) {
  return devices.front()->is_cuda() && options_.backend == Backend::automatic ? &host_ : nullptr;
}

bool Scheduler::may_move(const Devices& devices) {
  return devices.size() > 1 || fallback_for(devices) != nullptr;
}

std::size_t Scheduler::least_share(const ItemCost& cost) const {
  if (cost.cuda_least_share != 0) return cost.cuda_least_share;
  if (options_.devices.size() > 1) return least_named_share;
  return std::max(cost.cuda_least_chunk / shares_in_least_chunk, least_named_share);
}

Budget Scheduler::budget(const Devices& devices, std::uint64_t need, const Listener& listener,
                         std::optional<std::uint64_t> wanted) {
  Budget budget{.host = wanted.value_or(streaming_host_bytes),
                .device = wanted.value_or(std::numeric_limits<std::uint64_t>::max())};
  if (options_.memory_limit != 0) {
    const Lease lease = memory_.lease(std::min(need, budget.device), listener);
    budget = {.host = *lease, .device = *lease, .lease = lease};
  }
  if (devices.front()->is_cuda()) {
    budget.device = std::min(budget.device, std::max(free_memory(devices) / 5 * 4, least_budget));
  }
  return budget;
}

/// The least that any GPU has free. A nearly full GPU is ignored, as it can halve its own chunks.
std::uint64_t Scheduler::free_memory(const Devices& gpus) const {
  std::vector<std::uint64_t> free;
  for (const Device* gpu : gpus) {
    try {
      free.push_back(gpu->retired() ? 0 : platform_.cuda_free_memory(gpu->ordinal()));
    } catch (const Error&) {
      free.push_back(0);  // It fails again at its first chunk, which then goes elsewhere.
    }
  }
  std::ranges::sort(free);
  return *std::ranges::lower_bound(free, free.back() / 8);
}

JobPlan Scheduler::plan(const Devices& devices, Extent extent, ItemCost cost, Budget budget) {
  cost.cuda_least_share = least_share(cost);
  if (fallback_for(devices) == nullptr) {
    return {.lead = {devices, extent, cost, std::move(budget)}};
  }
  const std::uint64_t least = std::min(budget.host, least_budget);
  const Budget for_cores{.host = std::max(budget.host / 4, least)};
  budget.host = std::max(budget.host - for_cores.host, least);
  JobPlan job_plan{.lead = {devices, extent, cost, std::move(budget)},
                   .reserve = Plan({&host_}, extent, cost, for_cores)};
  // Each GPU keeps about one core busy with copies.
  const auto feeders = static_cast<unsigned>(devices.size());
  job_plan.helpers = std::min(host_.max_threads() - std::min(feeders, host_.max_threads()),
                              job_plan.reserve->workers());
  return job_plan;
}

TargetId Scheduler::run(const JobPlan& job_plan, const Listener& listener, const NextTask& next) {
  latest_target_ = job_plan.lead.devices().front()->target();
  const TargetId target = run_in_order(job_plan, listener, next);
  latest_target_ = target;
  return target;
}

bool Scheduler::any_working() {
  if (host_.load() != 0 || scalar_host_.load() != 0) return true;
  const std::unique_lock lock(gpu_mutex_, std::try_to_lock);
  return !lock ||
         std::ranges::any_of(gpus_, [](const Gpu& gpu) { return gpu.device->load() != 0; });
}

std::uint64_t Scheduler::look_ahead_bytes() const {
  return options_.memory_limit == 0
             ? default_look_ahead_bytes
             : std::min(default_look_ahead_bytes, options_.memory_limit / 16);
}

void Scheduler::find_gpus() {
  const kernels::CudaDevices present = platform_.cuda_devices();
  gpus_found_ = true;
  if (present.devices.empty()) {
    missing_gpu_ = present.problem.empty() ? "there is no CUDA device" : present.problem;
    return;
  }
  for (const int ordinal : options_.devices) {
    if (std::ranges::count(present.devices, ordinal, &DeviceInfo::ordinal) == 0) {
      missing_gpu_ = "there is no CUDA device " + std::to_string(ordinal) + " among the " +
                     std::to_string(present.devices.size()) + " found";
    }
  }
  for (const DeviceInfo& gpu : present.devices) {
    if (options_.devices.empty() || std::ranges::count(options_.devices, gpu.ordinal) != 0) {
      gpus_.push_back({std::make_unique<Device>(platform_.make_worker, TargetId::cuda, gpu.ordinal,
                                                streams_per_gpu, options_.memory_limit)});
    }
  }
}

Devices Scheduler::checked_gpus() {
  Devices usable;
  std::vector<std::string> refusals;
  std::string problem;
  ErrorKind kind = ErrorKind::device;
  {
    const std::scoped_lock lock(gpu_mutex_);
    if (!gpus_found_) {
      find_gpus();
      if (!options_.devices.empty() && !missing_gpu_.empty()) refusals.push_back(missing_gpu_);
    }
    for (auto& [gpu, checked] : gpus_) {
      try {
        if (!checked && !gpu->retired()) check_twice_if_full(*gpu, platform_);
        checked = true;
      } catch (const Error& error) {
        problem = refusals.emplace_back(gpu->describe(error.what()));
        // A GPU that is full now may serve a later job.
        if (error.kind() == ErrorKind::memory) {
          kind = ErrorKind::memory;
          continue;
        }
        gpu->retire(error.what());
      }
      if (!gpu->retired()) {
        usable.push_back(gpu.get());
      } else if (problem.empty()) {
        problem = gpu->problem();
      }
    }
    gpus_started_ = !usable.empty();
  }
  if (usable.empty() && options_.backend == Backend::cuda) {
    throw Error(kind, "no usable GPU: " + problem);
  }
  for (const std::string& refusal : refusals) listener().warn(refusal + "; it is not used");
  return usable;
}

}  // namespace pointmill::scheduler
