#include "host/jobs/context.hpp"

#include <algorithm>

#include "host/jobs/known_answers.hpp"

namespace pointmill::jobs {

scheduler::Platform this_platform() {
  return {.has_ifma = kernels::ifma_available(),
          .make_worker = kernels::make_worker,
          .cuda_devices = kernels::cuda_devices,
          .cuda_free_memory = kernels::cuda_free_memory,
          .check_device = check_known_answers};
}

double relative_cost(Group group) {
  if (group == Group::gls254) return 0.15;
  if (info(group).degree == 2) return 2.5;
  return info(group).element_size <= 32 ? 0.4 : 1;
}

scheduler::Crew Context::plan(scheduler::Extent extent, const scheduler::ItemCost& cost,
                              scheduler::Devices devices) const {
  if (devices.empty()) devices = scheduler->choose(extent, cost.nanoseconds);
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

void run_ranges(Context& context, const scheduler::Crew& crew, const scheduler::ItemCost& cost,
                std::uint64_t count, const RangeTask& task) {
  std::uint64_t dealt = 0;
  const auto next = [&](const scheduler::Offer& offer) -> std::optional<scheduler::Task> {
    if (dealt == count) return {};
    const std::uint64_t start = dealt;
    dealt += std::min<std::uint64_t>(offer.chunk(cost, dealt), count - dealt);
    const auto work = [&task, start](kernels::Worker& worker, const scheduler::Portion& portion) {
      return task(worker, start + portion.first, portion.count);
    };
    return scheduler::Task{dealt - start, cost, work, context.progress(dealt, {count})};
  };
  context.scheduler->run(crew, context.listener, next);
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
