// What the jobs of one engine share.
#pragma once

#include <utility>

#include "host/jobs/keys.hpp"
#include "host/scheduler/scheduler.hpp"

namespace pointmill::jobs {

/// The machine's back ends, with a known-answer test for its GPUs.
scheduler::Platform this_platform();

/// An `Engine` always has the defaults. Only tests give another platform or other keys.
struct Context {
  explicit Context(const EngineOptions& options, scheduler::Platform platform = this_platform(),
                   KeySource key_source = fresh_key)
      : scheduler(options, std::move(platform)), keys(std::move(key_source)) {}

  scheduler::Scheduler scheduler;
  KeySource keys;
};

/// Roughly how much longer arithmetic takes in `group` than in G1 of BLS12-381.
double relative_cost(Group group);

/// Items from `first` to `first + count`.
using RangeTask =
    std::function<scheduler::Merge(kernels::Worker&, std::uint64_t first, std::size_t count)>;

/// Runs `task` over `count` items in the plan's chunks, and reports progress.
void run_ranges(Context& context, const scheduler::Plan& plan, const scheduler::ItemCost& cost,
                std::uint64_t count, const RangeTask& task);

/// A merge that hands `records` to `sink`, which must outlive it.
scheduler::Merge deliver(const Sink& sink, Bytes records, std::size_t record_size);

/// `merge`, then a report that `done` items are finished.
scheduler::Merge with_progress(Context& context, scheduler::Merge merge, std::uint64_t done,
                               scheduler::Extent extent);

}  // namespace pointmill::jobs
