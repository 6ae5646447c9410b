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

void run_ranges(Context& context, const scheduler::Plan& plan, const scheduler::ItemCost& cost,
                std::uint64_t count, const RangeTask& task) {
  std::uint64_t dealt = 0;
  scheduler::run_in_order(plan.crew(), [&]() -> scheduler::Task {
    if (dealt == count) return {};
    const std::uint64_t start = dealt;
    dealt += std::min<std::uint64_t>(plan.chunk(cost, dealt), count - dealt);
    return [&, start, end = dealt](kernels::Worker& worker) {
      const auto piece = [&](std::size_t first, std::size_t size) {
        return task(worker, start + first, size);
      };
      return with_progress(context, scheduler::run_in_pieces(end - start, piece), end, {count});
    };
  });
}

scheduler::Merge deliver(const Sink& sink, Bytes records, std::size_t record_size) {
  return [&sink, records = std::move(records), record_size] { sink(records, record_size); };
}

scheduler::Merge with_progress(Context& context, scheduler::Merge merge, std::uint64_t done,
                               scheduler::Extent extent) {
  return [&context, merge = std::move(merge), done, extent] {
    if (merge) merge();
    context.scheduler.report_progress(done, extent);
  };
}

}  // namespace pointmill::jobs
