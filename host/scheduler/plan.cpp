#include "host/scheduler/plan.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "pointmill/error.hpp"

namespace pointmill::scheduler {
namespace {

/// With less for each, fewer workers are used.
constexpr std::uint64_t least_worker_budget = std::uint64_t{4} << 20;
/// What a worker takes beyond its items: scratch of a fixed size, blocks kept for reuse, and the
/// rounding of blocks to huge pages. With small chunks it takes less, in proportion.
constexpr std::uint64_t worker_overhead = std::uint64_t{12} << 20;
/// Several times what it takes to start or wake a thread.
constexpr double least_chunk_nanoseconds = 400'000;
/// Chunks of whole packs leave no vector lane idle.
constexpr std::uint64_t pack = 16;

void require_room(std::uint64_t budget, const char* where) {
  if (budget >= least_budget) return;
  throw Error(ErrorKind::memory, "too little memory: a job needs at least " +
                                     std::to_string(least_budget) + " bytes on the " + where +
                                     ", and has " + std::to_string(budget));
}

std::uint64_t less_overhead(std::uint64_t budget, std::uint64_t workers) {
  return budget - std::min(workers * worker_overhead, budget / 2);
}

std::uint64_t items_within(std::uint64_t budget, std::uint64_t workers, std::uint64_t item_bytes) {
  return less_overhead(budget, workers) / std::max<std::uint64_t>(item_bytes, 1);
}

}  // namespace

Plan::Plan(Devices devices, Extent extent, const ItemCost& cost, Budget budget)
    : crew_{.devices = std::move(devices)},
      items_(extent.items),
      first_nanoseconds_(cost.nanoseconds),
      budget_(budget) {
  require_room(budget.host, "host");
  if (on_cuda()) require_room(budget.device, "GPU");

  std::uint64_t workers = 0;
  for (const Device* device : crew_.devices) workers += device->max_threads();
  const std::uint64_t room = on_cuda() ? budget.device * crew_.devices.size() : budget.host;
  workers = std::min(workers, room / least_worker_budget);
  if (!extent.open_ended) workers = std::min(workers, items_ / least_chunk(cost));
  crew_.workers = static_cast<unsigned>(std::max<std::uint64_t>(workers, 1));
}

std::size_t Plan::chunk(const ItemCost& cost, std::uint64_t dealt) const {
  const std::uint64_t largest = largest_chunk(cost);
  const bool alone = crew_.workers == 1;
  if (alone && dealt >= items_) return largest;

  // Past the estimate, chunks grow with the input, so that little is left to one worker at the end.
  std::uint64_t share = divide_up(std::max(items_, dealt), crew_.workers);
  if (!alone && cost.nanoseconds > first_nanoseconds_) {
    share = static_cast<std::uint64_t>(static_cast<double>(share) * first_nanoseconds_ /
                                       cost.nanoseconds);
  }
  if (!alone) share = std::max<std::uint64_t>(share, least_chunk(cost));
  const std::uint64_t even = divide_up(share, divide_up(share, largest));
  return std::min(divide_up(even, pack) * pack, largest);
}

std::uint64_t Plan::resident_allowance(const ItemCost& cost, std::size_t count) const {
  const std::uint64_t held = on_cuda() ? 0 : count * host_bytes_in_flight(cost);
  const std::uint64_t budget =
      less_overhead(on_cuda() ? budget_.device : budget_.host, workers_per_device());
  return std::max<std::uint64_t>((budget - std::min(held, budget)) / workers_per_device(),
                                 count * cost.resident_bytes);
}

std::size_t Plan::least_chunk(const ItemCost& cost) const {
  const auto on_host =
      static_cast<std::size_t>(least_chunk_nanoseconds / std::max(cost.nanoseconds, 1.0));
  return std::max<std::size_t>(on_cuda() ? cost.cuda_least_chunk : on_host, pack);
}

std::size_t Plan::largest_chunk(const ItemCost& cost) const {
  const std::uint64_t resident = workers_per_device() * cost.resident_bytes;
  const std::uint64_t held = host_bytes_in_flight(cost);
  const std::uint64_t fits =
      on_cuda() ? std::min(items_within(budget_.host, crew_.workers, held),
                           items_within(budget_.device, workers_per_device(), resident))
                : items_within(budget_.host, crew_.workers, held + resident);
  return std::max<std::uint64_t>(
      std::min<std::uint64_t>(fits, on_cuda() ? cost.cuda_chunk : cost.host_chunk), 1);
}

/// For each item of a chunk, over all the chunks that `run_in_order` may hold.
std::uint64_t Plan::host_bytes_in_flight(const ItemCost& cost) const {
  const std::uint64_t workers = crew_.workers;
  if (workers == 1) return cost.input_bytes + cost.output_bytes;
  return ((workers + 1) * cost.input_bytes) + (2 * workers * cost.output_bytes);
}

std::uint64_t Plan::workers_per_device() const {
  return divide_up(crew_.workers, crew_.devices.size());
}

}  // namespace pointmill::scheduler
