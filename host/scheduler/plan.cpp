#include "host/scheduler/plan.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "pointmill/error.hpp"

namespace pointmill::scheduler {
namespace {

/// With less for each, fewer workers are used.
constexpr std::uint64_t least_worker_budget = base_need / 2;
/// What a worker takes beyond its items: scratch of a fixed size, blocks kept for reuse, and the
/// rounding of blocks to huge pages. With small chunks it takes less, in proportion.
constexpr std::uint64_t worker_overhead = std::uint64_t{12} << 20;
/// Chunks of whole packs leave no vector lane idle.
constexpr std::uint64_t pack = 16;
constexpr std::uint64_t rounds_on_several_gpus = 4;

void require_room(std::uint64_t budget, const char* where) {
  if (budget >= least_budget) return;
  throw Error(ErrorKind::memory, "too little memory: a job needs at least " +
                                     std::to_string(least_budget) + " bytes on the " + where +
                                     ", and the memory limit or the device leaves " +
                                     std::to_string(budget));
}

std::uint64_t less_overhead(std::uint64_t budget, std::uint64_t workers) {
  return budget - std::min(workers * worker_overhead, budget / 2);
}

std::uint64_t items_within(std::uint64_t budget, std::uint64_t workers, std::uint64_t item_bytes) {
  return less_overhead(budget, workers) / std::max<std::uint64_t>(item_bytes, 1);
}

}  // namespace

std::uint64_t memory_need(Extent extent, const ItemCost& cost) {
  constexpr std::uint64_t beyond_any_memory = std::uint64_t{1} << 40;
  const std::uint64_t items =
      extent.open_ended ? beyond_any_memory : std::min(extent.items, beyond_any_memory);
  const std::uint64_t item_bytes = std::min<std::uint64_t>(
      cost.input_bytes + cost.resident_bytes + cost.output_bytes, std::uint64_t{1} << 20);
  return base_need + (4 * items * item_bytes);
}

Plan::Plan(Devices devices, Extent extent, const ItemCost& cost, Budget budget)
    : devices_(std::move(devices)),
      items_(extent.items),
      first_nanoseconds_(cost.nanoseconds),
      budget_(std::move(budget)) {
  require_room(budget_.host, "host");
  if (on_cuda()) require_room(budget_.device, "GPU");

  std::uint64_t workers = 0;
  for (const Device* device : devices_) workers += device->max_threads();
  const std::uint64_t room = on_cuda() ? budget_.device * devices_.size() : budget_.host;
  workers = std::min(workers, room / least_worker_budget);
  if (!extent.open_ended) workers = std::min(workers, items_ / least_chunk(cost));
  if (on_cuda()) {
    // Each stream pins host memory, which comes out of the half that `less_overhead` leaves.
    workers = std::min<std::uint64_t>(workers, budget_.host / 2 / kernels::staging_bytes);
    // A second GPU repays a far smaller chunk than a second stream does.
    const std::uint64_t share =
        std::clamp<std::size_t>(cost.cuda_least_share, 1, largest_chunk(cost));
    const std::uint64_t shares = extent.open_ended ? devices_.size() : items_ / share;
    workers = std::max(workers, std::min<std::uint64_t>(shares, devices_.size()));
  }
  workers_ = static_cast<unsigned>(std::max<std::uint64_t>(workers, 1));
}

std::size_t Plan::chunk(const ItemCost& cost, std::uint64_t dispatched) const {
  const std::uint64_t largest = largest_chunk(cost);
  const bool alone = workers_ == 1;
  if (alone && dispatched >= items_) return largest;

  // Past the estimate, chunks grow with the input, so that little is left to one worker at the end.
  std::uint64_t share = divide_up(std::max(items_, dispatched), workers_);
  if (!alone && cost.nanoseconds > first_nanoseconds_) {
    share = static_cast<std::uint64_t>(static_cast<double>(share) * first_nanoseconds_ /
                                       cost.nanoseconds);
  }
  if (devices_.size() > 1 && !alone) {
    // GPUs may differ in speed, so there are several rounds if their chunks stay large.
    share = std::max(
        {share / rounds_on_several_gpus, std::min<std::uint64_t>(share, least_chunk(cost)), pack});
  } else if (!alone) {
    share = std::max<std::uint64_t>(share, least_chunk(cost));
  }
  const std::uint64_t even = divide_up(share, divide_up(share, largest));
  // Rounding up could leave the last GPU with nothing.
  return std::min(devices_.size() > 1 ? even : divide_up(even, pack) * pack, largest);
}

std::size_t Plan::chunk_lasting(const ItemCost& cost, double nanoseconds) const {
  const std::size_t largest = largest_chunk(cost);
  const double items =
      std::min(nanoseconds / std::max(cost.nanoseconds, 1.0), static_cast<double>(largest));
  return std::min(std::max(static_cast<std::size_t>(items) / pack * pack, least_chunk(cost)),
                  largest);
}

std::uint64_t Plan::resident_allowance(const ItemCost& cost, std::size_t count) const {
  const std::uint64_t held = on_cuda() ? 0 : count * host_bytes_in_flight(cost);
  const std::uint64_t budget =
      less_overhead(on_cuda() ? budget_.device : budget_.host, workers_per_device());
  return std::max<std::uint64_t>((budget - std::min(held, budget)) / workers_per_device(),
                                 count * cost.resident_bytes);
}

std::size_t Plan::least_chunk(const ItemCost& cost) const {
  const auto on_host = static_cast<std::size_t>(kernels::overheads.least_thread_work /
                                                std::max(cost.nanoseconds, 1.0));
  return std::max<std::size_t>(on_cuda() ? cost.cuda_least_chunk : on_host, pack);
}

std::size_t Plan::largest_chunk(const ItemCost& cost) const {
  const std::uint64_t resident = workers_per_device() * cost.resident_bytes;
  const std::uint64_t held = host_bytes_in_flight(cost);
  const std::uint64_t fits =
      on_cuda() ? std::min(items_within(budget_.host, workers_, held),
                           items_within(budget_.device, workers_per_device(), resident))
                : items_within(budget_.host, workers_, held + resident);
  return std::max<std::uint64_t>(
      std::min<std::uint64_t>(fits, on_cuda() ? cost.cuda_chunk : cost.host_chunk), 1);
}

/// For each item of a chunk, over all the chunks that `run_in_order` may hold.
std::uint64_t Plan::host_bytes_in_flight(const ItemCost& cost) const {
  const std::uint64_t workers = workers_;
  if (workers == 1) return cost.input_bytes + cost.output_bytes;
  return ((workers + 1) * cost.input_bytes) + (2 * workers * cost.output_bytes);
}

unsigned Plan::workers_per_device() const {
  return static_cast<unsigned>(divide_up(workers_, devices_.size()));
}

}  // namespace pointmill::scheduler
