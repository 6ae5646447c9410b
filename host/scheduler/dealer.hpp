// Deals a job's chunks to workers, and merges their results in order.
#pragma once

#include <cstddef>
#include <functional>

#include "host/scheduler/device.hpp"

namespace pointmill::scheduler {

/// Hands a chunk's result to its job, on the job's calling thread. May be empty.
using Merge = std::function<void()>;

/// A chunk's work, on any thread. What it captures is released as soon as it has run.
using Task = std::function<Merge(kernels::Worker&)>;

/// Who runs a job.
struct Crew {
  Devices devices;
  unsigned workers = 1;  ///< On all devices together. With 1, the calling thread does the work.
};

/// Runs the tasks that `next` gives until it gives an empty one, and their merges in that order.
/// `next` is called on the calling thread. At most `workers` tasks run and one more waits; at most
/// twice `workers` have started and are not yet merged.
///
/// Throws the failure that comes first in input order, be it of `next`, a task or a merge. Nothing
/// after it is merged, and no task is running when this returns or throws.
void run_in_order(const Crew& crew, const std::function<Task()>& next);

/// Runs `work`. False if it ran out of memory, on the host or a device; other failures pass
/// through.
bool fits_in_memory(const std::function<void()>& work);

/// Work on `count` of a chunk's items, from its item `first`.
using RangeWork = std::function<Merge(std::size_t first, std::size_t count)>;

/// Runs `work` on all `count` items at once or, where memory runs out, on halves, and so on.
/// `work` must leave no trace when it throws.
Merge run_in_pieces(std::size_t count, const RangeWork& work);

}  // namespace pointmill::scheduler
