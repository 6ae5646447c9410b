#include "host/jobs/msm/bases.hpp"

#include <algorithm>
#include <utility>

#include "host/jobs/arguments.hpp"
#include "host/jobs/transfer.hpp"
#include "host/types/bytes.hpp"
#include "pointmill/error.hpp"

namespace pointmill::jobs {
namespace {

using kernels::BaseTable;
using kernels::Points;
using kernels::Quota;
using scheduler::Merge;

/// Points travel to their partition in blocks between these sizes.
constexpr std::size_t least_upload_block = 256;
constexpr std::size_t largest_upload_block = std::size_t{1} << 18;

void require_resident_size(std::uint64_t count, const PointQueue& points) {
  if (count <= kernels::max_step_points) return;
  throw Error(ErrorKind::usage, points.name() + ": at most " +
                                    counted(kernels::max_step_points, "point") +
                                    " can be kept on a device");
}

/// Makes one partition of all the bases, on the only device.
void allocate(Context& context, ResidentBases& bases) {
  context.with_worker(*bases.devices.front(), [&](kernels::Worker& worker) {
    const BaseTable table{worker.point_steps(bases.group).allocate(bases.count), bases.count};
    bases.partitions = {{.count = bases.count, .device = bases.devices.front(), .table = table}};
  });
}

/// Copies chunks straight into the table that `allocate` made.
PassOutcome fill(Context& context, PointQueue& points, PointPass pass, const ResidentBases& bases) {
  const BaseTable& table = bases.partitions.front().table;
  pass.consume = [&](kernels::Worker& worker, const ValidPoints& valid) -> Merge {
    if (valid.position >= table.count) return {};
    const std::size_t kept = std::min(valid.points.size(), table.count - valid.position);
    worker.point_steps(bases.group)
        .copy(valid.points.slice(0, kept), table.storage.slice(valid.position, kept));
    return {};
  };
  return run_pass(context, points, pass);
}

/// The same where the number of points is not known: copies are kept, and joined at the end.
PassOutcome collect(Context& context, PointQueue& points, PointPass pass, ResidentBases& bases) {
  std::vector<Points> chunks;
  pass.consume = [&](kernels::Worker& worker, const ValidPoints& valid) -> Merge {
    const Quota::Scope not_working_memory(nullptr);
    kernels::PointSteps& steps = worker.point_steps(bases.group);
    const Points chunk = steps.allocate(valid.points.size());
    steps.copy(valid.points, chunk);
    return [&, chunk] {
      bases.count += chunks.emplace_back(chunk).size();
      require_resident_size(bases.count, points);
    };
  };
  PassOutcome outcome = run_pass(context, points, pass);
  if (outcome.first_invalid) return outcome;

  allocate(context, bases);
  const BaseTable& table = bases.partitions.front().table;
  context.with_worker(*bases.devices.front(), [&](kernels::Worker& worker) {
    std::size_t at = 0;
    for (Points& chunk : chunks) {
      worker.point_steps(bases.group).copy(chunk, table.storage.slice(at, chunk.size()));
      worker.wait();  // The chunk is freed on the stream that allocated it.
      at += std::exchange(chunk, {}).size();
    }
  });
  return outcome;
}

/// Brings the points back to the host, from whichever devices validate them.
PassOutcome record(Context& context, PointQueue& points, PointPass pass,
                   std::optional<std::uint64_t> count, ResidentBases& bases) {
  const PointFormat format = transfer_format(bases.group);
  if (count) bases.records.reserve(buffer_size(*count, format.stride));
  pass.add_cost = [&](Group, scheduler::ItemCost& cost) {
    cost.resident_bytes += format.stride;
    cost.output_bytes += format.stride;
  };
  pass.consume = [&](kernels::Worker& worker, const ValidPoints& valid) -> Merge {
    if (count && valid.position >= *count) return {};
    const std::size_t kept =
        std::min(valid.points.size(), count.value_or(UINT64_MAX) - valid.position);
    return
        [&, records = worker.point_steps(bases.group).write(valid.points.slice(0, kept), format)] {
          append(bases.records, records);
          require_resident_size(bases.records.size() / format.stride, points);
        };
  };
  PassOutcome outcome = run_pass(context, points, pass);
  bases.count = bases.records.size() / format.stride;
  return outcome;
}

using TableMaker = std::function<BaseTable(scheduler::ResidentJob&, const Partition&)>;

/// Replaces each partition's table by what `work` makes, as a resident job on its device. The jobs
/// run at once, and a partition whose device fails keeps its table.
void remake_tables(Context& context, const ResidentBases& bases, std::vector<Partition>& partitions,
                   const TableMaker& work) {
  // The tables are not working memory, so there is no lease to wait for.
  const scheduler::ItemCost cost{
      .host_chunk = 1, .cuda_chunk = 1, .cuda_least_chunk = 1, .cuda_least_share = 1};
  const std::uint64_t room =
      std::max(context.scheduler->look_ahead_bytes(), scheduler::least_budget);
  scheduler::JobPlan job_plan = context.scheduler->plan(bases.devices, {partitions.size()}, cost,
                                                        {.host = room, .device = room});
  job_plan.helpers = 0;
  auto next = partitions.begin();
  scheduler::run_in_order(job_plan, context.listener, [&](const scheduler::ChunkSizer&) {
    std::optional<scheduler::Task> task;
    if (next == partitions.end()) return task;
    Partition& partition = *next++;
    task = {.count = 1, .cost = cost, .pinned_to = partition.device};
    task->work = [&](kernels::Worker& worker, const scheduler::ChunkPart& part) -> Merge {
      if (&part.device != partition.device) return {};
      const Quota::Scope not_working_memory(nullptr);
      scheduler::ResidentJob job(*partition.device, worker, context.listener, part.resident_bytes);
      return [&partition, table = work(job, partition)] { partition.table = table; };
    };
    return task;
  });
}

void cut_into_partitions(Context& context, ResidentBases& bases) {
  scheduler::Devices devices = bases.devices;
  std::erase_if(devices, [](const scheduler::Device* device) { return device->retired(); });
  if (devices.empty()) devices = {bases.devices.front()};
  const std::size_t least =
      context.scheduler->least_share({.cuda_least_chunk = std::size_t{1} << 20});
  const std::size_t partitions = std::clamp<std::uint64_t>(bases.count / least, 1, devices.size());
  for (std::size_t i = 0; i < partitions; ++i) {
    const std::uint64_t first = bases.count * i / partitions;
    bases.partitions.push_back({first, (bases.count * (i + 1) / partitions) - first, devices[i]});
  }

  remake_tables(context, bases, bases.partitions,
                [&](scheduler::ResidentJob& job, const Partition& partition) {
                  return upload(job, bases, partition.first, partition.count);
                });
}

ResidentBases no_bases_yet(PointQueue& points, const PointPass& pass, std::uint64_t count) {
  require_resident_size(count, points);
  return {.group = points.peek()->section.group, .count = count, .devices = pass.devices};
}

PassOutcome record_and_partition(Context& context, PointQueue& points, PointPass pass,
                                 std::optional<std::uint64_t> count, ResidentBases& bases) {
  PassOutcome outcome = record(context, points, std::move(pass), count, bases);
  if (!outcome.first_invalid) cut_into_partitions(context, bases);
  return outcome;
}

}  // namespace

BaseTable upload(scheduler::ResidentJob& job, const ResidentBases& bases, std::uint64_t first,
                 std::uint64_t count) {
  const std::size_t stride = transfer_format(bases.group).stride;
  const Points storage = job.worker().point_steps(bases.group).allocate(count);
  const std::size_t block =
      std::clamp(job.scratch_bytes() / stride, least_upload_block, largest_upload_block);
  const auto read_range = [&](kernels::Worker& worker, std::size_t at, std::size_t size) {
    for (const std::size_t end = at + size; at < end; at += size) {
      size = std::min(block, end - at);
      read_transferred(worker.point_steps(bases.group), bases.group,
                       ByteView(bases.records).subspan((first + at) * stride, size * stride),
                       storage.slice(at, size));
    }
  };
  job.spread(count, item_nanoseconds.read_uncompressed * relative_cost(bases.group), read_range);
  return {.storage = storage, .count = count};
}

PlacedBases place_bases(Context& context, PointQueue& points, PointPass pass, Placement placement) {
  const auto count = pass.expected_count ? pass.expected_count : points.exact_size();
  PlacedBases placed{no_bases_yet(points, pass, count.value_or(0))};
  const bool may_move = context.scheduler->may_move(pass.devices);
  if (may_move && placement == Placement::whole) {
    placed.outcome = record(context, points, std::move(pass), count, placed.bases);
    placed.bases.partitions = {
        {.count = placed.bases.count, .device = placed.bases.devices.front()}};
  } else if (may_move) {
    placed.outcome = record_and_partition(context, points, std::move(pass), count, placed.bases);
  } else if (count) {
    allocate(context, placed.bases);
    placed.outcome = fill(context, points, std::move(pass), placed.bases);
  } else {
    placed.outcome = collect(context, points, std::move(pass), placed.bases);
  }
  return placed;
}

std::optional<PlacedBases> try_place_bases(Context& context, PointQueue& points, PointPass pass,
                                           std::uint64_t count) {
  PlacedBases placed{no_bases_yet(points, pass, count)};
  if (context.scheduler->may_move(pass.devices)) {
    placed.outcome = record_and_partition(context, points, std::move(pass), count, placed.bases);
  } else if (scheduler::fits_in_memory([&] { allocate(context, placed.bases); })) {
    placed.outcome = fill(context, points, std::move(pass), placed.bases);
  } else {
    return {};
  }
  return placed;
}

std::vector<Partition> with_multiples(Context& context, const ResidentBases& bases,
                                      std::uint64_t bytes) {
  std::vector<Partition> partitions = bases.partitions;
  const std::uint64_t held = bases.count * transfer_format(bases.group).stride;
  if (held == 0 || bytes < held) return partitions;
  const auto precompute = [&](scheduler::ResidentJob& job, const Partition& partition) {
    BaseTable table = partition.table;
    if (table.count == 0 || table.copies != 1) return table;
    constexpr std::uint64_t one_for_each_bit = 8 * scalar_size;
    auto copies =
        static_cast<unsigned>(std::min({(bytes / held) + 1, one_for_each_bit,
                                        std::uint64_t{kernels::max_step_points / table.count}}));
    const auto attempt = [&] {
      table = job.worker().sum_steps(bases.group).precompute(table.storage, copies);
    };
    while (copies > 1 && !scheduler::fits_in_memory(attempt)) copies /= 2;
    return table;
  };
  remake_tables(context, bases, partitions, precompute);
  return partitions;
}

std::vector<std::shared_ptr<void>> charge_tables(const std::vector<Partition>& partitions) {
  std::vector<std::shared_ptr<void>> charges;
  charges.reserve(partitions.size());
  for (const Partition& partition : partitions) {
    charges.push_back(
        Quota::charge_held(partition.device->quota(), partition.table.storage.size_bytes()));
  }
  return charges;
}

std::uint64_t table_bytes(const std::vector<Partition>& partitions) {
  std::uint64_t bytes = 0;
  for (const Partition& partition : partitions) bytes += partition.table.storage.size_bytes();
  return bytes;
}

}  // namespace pointmill::jobs
