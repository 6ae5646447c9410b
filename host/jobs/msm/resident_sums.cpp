#include "host/jobs/msm/resident_sums.hpp"

#include <algorithm>
#include <utility>

#include "host/jobs/arguments.hpp"
#include "host/jobs/transfer.hpp"

namespace pointmill::jobs {
namespace {

using scheduler::divide_up;
using scheduler::Merge;

/// The work on one partition, and how much of it has been dispatched.
struct PartitionWork {
  const Partition& partition;
  PieceList list;
  std::uint64_t dispatched = 0;
};

/// For a device that lacks the partition's table. It reads the points that the pieces span, at most
/// `part.count` at a time.
Merge compute_from_records(kernels::Worker& worker, const scheduler::ChunkPart& part,
                           const ResidentBases& bases, std::span<const Piece> pieces,
                           Summation& summation) {
  const std::size_t stride = transfer_format(bases.group).stride;
  std::vector<Merge> merges;
  while (!pieces.empty()) {
    std::uint64_t first = pieces[0].first_point;
    std::uint64_t end = first + pieces[0].count;
    std::size_t taken = 1;
    for (; taken < pieces.size(); ++taken) {
      const Piece& piece = pieces[taken];
      const std::uint64_t wider_first = std::min(first, piece.first_point);
      const std::uint64_t wider_end = std::max(end, piece.first_point + piece.count);
      if (wider_end - wider_first > part.count) break;
      first = wider_first;
      end = wider_end;
    }
    const kernels::Points points =
        read_transferred(worker.point_steps(bases.group), bases.group,
                         ByteView(bases.records).subspan(first * stride, (end - first) * stride));
    const std::uint64_t scratch =
        part.resident_bytes - std::min<std::uint64_t>(points.size_bytes(), part.resident_bytes);
    merges.push_back(summation.compute({worker, part.device.ordinal(), scratch},
                                       {.storage = points, .count = points.size()}, first,
                                       pieces.first(taken)));
    pieces = pieces.subspan(taken);
  }
  return in_turn(std::move(merges));
}

}  // namespace

scheduler::Budget beside(scheduler::Budget budget, const scheduler::Devices& devices,
                         std::uint64_t bytes) {
  std::uint64_t& room = devices.front()->is_cuda() ? budget.device : budget.host;
  room = std::max(room - std::min(bytes, room), std::min(room, scheduler::least_budget));
  return budget;
}

void sum_resident(Context& context, const ResidentBases& bases, Summation& summation,
                  scheduler::Budget budget) {
  scheduler::Scheduler& scheduler = *context.scheduler;
  const scheduler::Extent extent{.items = summation.rows().scalar_count()};
  scheduler::ItemCost cost = summation.cost();
  // One stream overlaps the uploads of one row by itself, and then fills only one set of buckets.
  if (summation.rows().size() == 1) cost.cuda_least_chunk = cost.cuda_chunk;
  // Use only the devices that hold a table.
  cost.cuda_least_share = std::max<std::uint64_t>(extent.items / bases.partitions.size(), 1);

  // Each device precomputes with one worker, while its others wait.
  std::vector<Partition> partitions = bases.partitions;
  const unsigned workers =
      scheduler.plan(bases.devices, extent, cost, budget).lead.workers_per_device();
  if (extent.items / workers / uses_to_precompute >= bases.count) {
    const std::uint64_t room = bases.devices.front()->is_cuda() ? budget.device : budget.host;
    partitions = with_multiples(context, bases, room / 2 * partitions.size());
  }
  std::vector<std::shared_ptr<void>> charges;
  if (const std::uint64_t bytes = table_bytes(partitions); bytes != table_bytes(bases.partitions)) {
    budget = beside(budget, bases.devices, bytes / partitions.size());
    charges = charge_tables(partitions);
  }
  scheduler::JobPlan job_plan = scheduler.plan(bases.devices, extent, cost, std::move(budget));
  job_plan.helpers = 0;

  std::vector<PartitionWork> all_work;
  all_work.reserve(partitions.size());
  for (const Partition& partition : partitions) {
    all_work.push_back({partition, PieceList(summation.rows().pieces_of_points(partition.first,
                                                                               partition.count))});
  }
  std::uint64_t dispatched = 0;
  std::size_t turn = 0;
  scheduler.run(job_plan, context.listener, [&](const scheduler::ChunkSizer& sizer) {
    std::optional<scheduler::Task> task;
    if (dispatched == extent.items) return task;
    while (all_work[turn].dispatched == all_work[turn].list.size())
      turn = (turn + 1) % all_work.size();
    PartitionWork& work = all_work[std::exchange(turn, (turn + 1) % all_work.size())];
    const std::uint64_t left = work.list.size() - work.dispatched;
    const std::size_t count = divide_up(left, divide_up(left, sizer.chunk(cost, 0)));
    const std::uint64_t start = std::exchange(work.dispatched, work.dispatched + count);
    dispatched += count;

    const Partition& partition = work.partition;
    const scheduler::Device* holder = partition.table.count == 0 ? nullptr : partition.device;
    task = {.count = count,
            .cost = cost,
            .after = context.progress(dispatched, extent),
            .pinned_to = holder};
    task->work = [&, start, holder](kernels::Worker& worker, const scheduler::ChunkPart& part) {
      const std::vector<Piece> pieces = work.list.range(start + part.first, part.count);
      if (&part.device != holder)
        return compute_from_records(worker, part, bases, pieces, summation);
      return summation.compute({worker, holder->ordinal(), part.resident_bytes}, partition.table,
                               partition.first, pieces);
    };
    return task;
  });
}

}  // namespace pointmill::jobs
