// Gives a job's chunks to workers, moves them if a GPU fails, and merges their results in order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "host/scheduler/task.hpp"

namespace pointmill::scheduler {

/// The devices of a job that streams.
struct JobPlan {
  Plan lead;
  /// The processor, if it may take over when no GPU is left.
  std::optional<Plan> reserve;
  /// Cores that take chunks too, while the GPUs have more than they can start.
  unsigned helpers = 0;
};

/// Sizes the next chunk for the devices that have room for it.
struct ChunkSizer {
  const Plan& plan;
  /// For a helper: the work, as `ItemCost` counts it, that it does while a GPU does one chunk.
  std::optional<double> nanoseconds;

  /// As `Plan::chunk`.
  [[nodiscard]] std::size_t chunk(const ItemCost& cost, std::uint64_t dispatched) const;
};

using NextTask = std::function<std::optional<Task>(const ChunkSizer&)>;

/// Runs the tasks that `next` gives, and their merges in that order. `next` is called on the
/// calling thread, which also does the work if the plan has one worker. For each plan at most
/// `workers` tasks run and one more waits; at most twice `workers` have started and are not yet
/// merged. A task goes to whichever device has room, so faster ones take more.
///
/// A GPU that fails is retired, and one that has no memory even for a small piece is left out of
/// this job. Its unfinished tasks go to the other devices, with a warning.
///
/// Returns the target that did the most items. Throws the failure that comes first in input order,
/// be it of `next`, a task or a merge. Nothing after it is merged, and no task is running when this
/// returns or throws.
kernels::TargetId run_in_order(const JobPlan& job_plan, const Listener& listener,
                               const NextTask& next);

}  // namespace pointmill::scheduler
