// What a job needs: its engine's scheduler, its caller's callbacks, and a source of keys.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "host/jobs/keys.hpp"
#include "host/scheduler/scheduler.hpp"
#include "pointmill/sources.hpp"

namespace pointmill::jobs {

using kernels::item_nanoseconds;
using kernels::relative_cost;

/// The machine's back ends, with a known-answer test for its GPUs.
scheduler::Platform this_platform();

/// An `Engine` always has the defaults. Only tests give another platform or other keys. Copies
/// share the scheduler.
struct Context {
  explicit Context(const EngineOptions& options, scheduler::Platform platform = this_platform(),
                   KeySource key_source = fresh_key)
      : scheduler(std::make_shared<scheduler::Scheduler>(options, std::move(platform))),
        listener(scheduler->listener()),
        keys(std::move(key_source)) {}

  /// The plan for a job that streams, on `devices` or else on those that suit it.
  [[nodiscard]] scheduler::JobPlan plan(scheduler::Extent extent, const scheduler::ItemCost& cost,
                                        scheduler::Devices devices = {}) const;

  /// Lends a worker to the calling thread, for steps that can be cancelled and traced.
  void with_worker(scheduler::Device& device,
                   const std::function<void(kernels::Worker&)>& use) const;

  /// A merge that reports `done` items as finished.
  [[nodiscard]] scheduler::Merge progress(std::uint64_t done, scheduler::Extent extent) const;

  std::shared_ptr<scheduler::Scheduler> scheduler;
  scheduler::Listener listener;
  KeySource keys;
};

/// Items from `first` to `first + count`.
using RangeTask =
    std::function<scheduler::Merge(kernels::Worker&, std::uint64_t first, std::size_t count)>;

/// Runs `task` over `count` items in the plan's chunks, and reports progress.
void run_ranges(Context& context, const scheduler::JobPlan& job_plan,
                const scheduler::ItemCost& cost, std::uint64_t count, const RangeTask& task);

/// A merge that does these, in order.
scheduler::Merge in_turn(std::vector<scheduler::Merge> merges);

/// A merge that hands `records` to `sink`, which must outlive it.
scheduler::Merge deliver(const Sink& sink, Bytes records, std::size_t record_size);

}  // namespace pointmill::jobs
