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
  switch (group) {
    case Group::gls254:
      return 0.15;
    case Group::secp256k1:
    case Group::p256:
    case Group::curve25519:
    case Group::ternary_79:
    case Group::ternary_97:
      return 0.4;
    default:
      return info(group).degree == 1 ? 1 : 2.5;
  }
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
