#include "host/jobs/context.hpp"

#include <algorithm>

#include "host/jobs/known_answers.hpp"

namespace pointmill::jobs {

scheduler::Platform this_platform() {
  return {.processor_targets = kernels::processor_targets(),
          .make_worker = kernels::make_worker,
          .cuda_devices = kernels::cuda_devices,
          .cuda_free_memory = kernels::cuda_free_memory,
          .check_device = check_known_answers};
}

scheduler::JobPlan Context::plan(scheduler::Extent extent, const scheduler::ItemCost& cost,
                                 scheduler::Devices devices) const {
  if (devices.empty())
    devices = scheduler->choose(extent, cost.nanoseconds, cost.least_for_vectors);
  return scheduler->plan(
      devices, extent, cost,
      scheduler->budget(devices, scheduler::memory_need(extent, cost), listener));
}

void Context::with_worker(scheduler::Device& device,
                          const std::function<void(kernels::Worker&)>& use) const {
  scheduler::StepObserver observer(listener, device);
  device.with_worker(use, &observer);
}

scheduler::Merge Context::progress(std::uint64_t done, scheduler::Extent extent) const {
  return [this, done, extent] { listener.report_progress(done, extent); };
}

void run_ranges(Context& context, const scheduler::JobPlan& job_plan,
                const scheduler::ItemCost& cost, std::uint64_t count, const RangeTask& task) {
  std::uint64_t dispatched = 0;
  const auto next = [&](const scheduler::ChunkSizer& sizer) -> std::optional<scheduler::Task> {
    if (dispatched == count) return {};
    const std::uint64_t start = dispatched;
    dispatched += std::min<std::uint64_t>(sizer.chunk(cost, dispatched), count - dispatched);
    const auto work = [&task, start](kernels::Worker& worker, const scheduler::ChunkPart& part) {
      return task(worker, start + part.first, part.count);
    };
    return scheduler::Task{dispatched - start, cost, work, context.progress(dispatched, {count})};
  };
  context.scheduler->run(job_plan, context.listener, next);
}

scheduler::Merge in_turn(std::vector<scheduler::Merge> merges) {
  return [merges = std::move(merges)] {
    for (const scheduler::Merge& merge : merges) merge();
  };
}

scheduler::Merge deliver(const Sink& sink, Bytes records, std::size_t record_size) {
  return [&sink, records = std::move(records), record_size] { sink(records, record_size); };
}

}  // namespace pointmill::jobs
