// How many workers a job gets, and how large its chunks are.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "host/scheduler/device.hpp"

namespace pointmill::scheduler {

/// No job is planned in fewer bytes.
inline constexpr std::uint64_t least_budget = std::uint64_t{64} << 10;

/// What `memory_need` gives for no items: room for two workers, which a short job can do without.
inline constexpr std::uint64_t base_need = std::uint64_t{8} << 20;

/// How many items a job has.
struct Extent {
  std::uint64_t items = 0;  ///< An estimate: a wrong one costs only time.
  bool open_ended = false;  ///< There are more than `items`, and it is not known how many.
};

/// All that the scheduler knows of the work on one item.
struct ItemCost {
  double nanoseconds = 0;            ///< As in `kernels::item_nanoseconds`.
  std::size_t input_bytes = 0;       ///< On the host, from reading until the task ends.
  std::size_t resident_bytes = 0;    ///< On the device while the task runs, scratch included.
  std::size_t output_bytes = 0;      ///< On the host until the merge.
  std::size_t host_chunk = 0;        ///< Larger chunks gain nothing on a core.
  std::size_t cuda_chunk = 0;        ///< The same on a GPU.
  std::size_t cuda_least_chunk = 0;  ///< Smaller chunks are not worth a stream of their own.
  /// Fewer items are not worth another GPU. 0: the scheduler decides.
  std::size_t cuda_least_share = 0;
  kernels::LeastItems least_for_vectors = &kernels::TargetInfo::least_points;
};

/// More memory than this would not make the job faster.
std::uint64_t memory_need(Extent extent, const ItemCost& cost);

/// Bytes that a job may plan for.
struct Budget {
  std::uint64_t host = 0;
  std::uint64_t device = 0;           ///< On each GPU.
  std::shared_ptr<const void> lease;  ///< Keeps them from other jobs.
};

class Plan {
 public:
  /// Throws a memory error if the budget is too small for any plan.
  Plan(Devices devices, Extent extent, const ItemCost& cost, Budget budget);

  [[nodiscard]] const Devices& devices() const { return devices_; }
  [[nodiscard]] bool on_cuda() const { return devices_.front()->is_cuda(); }
  /// On all devices together.
  [[nodiscard]] unsigned workers() const { return workers_; }
  [[nodiscard]] unsigned workers_per_device() const;

  /// The size of the chunk that follows the first `dispatched` items: at least 1, and such that all
  /// workers get equal work in few chunks. `cost` may change along the input.
  [[nodiscard]] std::size_t chunk(const ItemCost& cost, std::uint64_t dispatched) const;
  /// The size of a chunk with about this much work.
  [[nodiscard]] std::size_t chunk_lasting(const ItemCost& cost, double nanoseconds) const;
  [[nodiscard]] std::size_t largest_chunk(const ItemCost& cost) const;

  /// Device memory that a task of `count` items may take: `ItemCost::resident_bytes` for each and
  /// whatever the budget leaves over.
  [[nodiscard]] std::uint64_t resident_allowance(const ItemCost& cost, std::size_t count) const;

 private:
  [[nodiscard]] std::size_t least_chunk(const ItemCost& cost) const;
  [[nodiscard]] std::uint64_t host_bytes_in_flight(const ItemCost& cost) const;

  Devices devices_;
  unsigned workers_ = 1;
  std::uint64_t items_;
  double first_nanoseconds_;
  Budget budget_;
};

constexpr std::uint64_t divide_up(std::uint64_t dividend, std::uint64_t divisor) {
  return (dividend / divisor) + (dividend % divisor == 0 ? 0 : 1);
}

}  // namespace pointmill::scheduler
