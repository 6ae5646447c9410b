#include "host/jobs/msm.hpp"

#include <algorithm>
#include <utility>

#include "host/jobs/arguments.hpp"
#include "host/jobs/scalars.hpp"
#include "host/jobs/summation.hpp"
#include "pointmill/error.hpp"

namespace pointmill::jobs {
namespace {

using kernels::BaseTable;
using kernels::Points;
using scheduler::fits_in_memory;
using scheduler::ItemCost;
using scheduler::Merge;

constexpr double scalar_nanoseconds = 2000;
constexpr double row_nanoseconds = 40'000;
/// Precomputed multiples repay themselves once each point is used this often.
constexpr std::uint64_t uses_to_precompute = 16;

/// What an MSM plans for, the points included: under four times their size plus 64 MiB, with
/// room to spare for what the plan does not count.
std::uint64_t working_memory(Group group, std::uint64_t point_count) {
  constexpr std::uint64_t beyond_any_memory = std::uint64_t{1} << 48;
  return (std::min(point_count, beyond_any_memory) * transfer_format(group).stride * 7 / 2) +
         (std::uint64_t{48} << 20);
}

/// What is left of `room` beside `held` bytes: still enough to plan in, if it was before.
std::uint64_t room_beside(std::uint64_t room, std::uint64_t held) {
  return std::max(room - held, std::min(room, scheduler::least_budget));
}

/// A sum of points whose signs are unknown would mean nothing.
void require_signs(const PointBlock& block, const PointQueue& points) {
  const Group group = block.section.group;
  if (group != Group::curve25519 || resolve(group, block.format).form != Form::compressed) return;
  throw Error(ErrorKind::usage, points.name() +
                                    ": compressed curve25519 points have no sign, so they cannot "
                                    "be added; give uncompressed ones (--uncompressed)");
}

/// For each scalar, with the bases in place.
ItemCost sum_cost(Group group, const Rows& rows) {
  const double rows_per_scalar =
      static_cast<double>(rows.size()) /
      static_cast<double>(std::max<std::uint64_t>(rows.scalar_count(), 1));
  return {.nanoseconds =
              (scalar_nanoseconds + (row_nanoseconds * rows_per_scalar)) * relative_cost(group),
          .resident_bytes = Summation::bytes_per_scalar,
          .host_chunk = std::size_t{1} << 20,
          .cuda_chunk = std::size_t{1} << 24,
          .cuda_least_chunk = std::size_t{1} << 20};
}

const PointBlock& first_block(PointQueue& points) {
  const PointBlock* block = points.peek();
  if (block == nullptr) throw Error(ErrorKind::input, points.name() + ": no list of points");
  require_msm(block->section.group);
  return *block;
}

void require_resident_size(std::uint64_t count, const PointQueue& points) {
  if (count <= kernels::max_step_points) return;
  throw Error(ErrorKind::usage, points.name() + ": at most " +
                                    counted(kernels::max_step_points, "point") +
                                    " can be kept on a device");
}

void allocate(ResidentBases& bases, std::size_t count) {
  bases.device->with_worker([&](kernels::Worker& worker) {
    bases.table = {.storage = worker.point_steps(bases.group).allocate(count), .count = count};
  });
}

/// Validates all the points, and keeps as many of the first as `bases` has room for.
PassOutcome fill(Context& context, PointQueue& points, PointPass pass, const ResidentBases& bases) {
  pass.devices = {bases.device};
  pass.consume = [&](kernels::Worker& worker, const ValidPoints& valid) -> Merge {
    if (valid.position >= bases.table.count) return {};
    const std::size_t kept = std::min(valid.points.size(), bases.table.count - valid.position);
    worker.point_steps(bases.group)
        .copy(valid.points.slice(0, kept), bases.table.storage.slice(valid.position, kept));
    return {};
  };
  return run_pass(context, points, pass);
}

/// The same where the number of points is not known: chunks are kept, and joined at the end.
void collect(Context& context, PointQueue& points, PointPass pass, ResidentBases& bases) {
  std::vector<Points> chunks;
  std::size_t count = 0;
  pass.devices = {bases.device};
  pass.consume = [&](kernels::Worker&, const ValidPoints& valid) -> Merge {
    return [&, chunk = valid.points] {
      count += chunks.emplace_back(chunk).size();
      require_resident_size(count, points);
    };
  };
  require_all_valid(run_pass(context, points, pass), points);

  allocate(bases, count);
  bases.device->with_worker([&](kernels::Worker& worker) {
    std::size_t at = 0;
    for (Points& chunk : chunks) {
      worker.point_steps(bases.group).copy(chunk, bases.table.storage.slice(at, chunk.size()));
      at += std::exchange(chunk, {}).size();
    }
  });
}

/// The table with multiples that take at most `bytes`, and fewer if the device runs out of memory.
BaseTable with_multiples(const ResidentBases& bases, std::uint64_t bytes) {
  BaseTable table = bases.table;
  if (table.count == 0) return table;
  constexpr std::uint64_t one_for_each_bit = 8 * scalar_size;
  std::uint64_t copies = std::min({(bytes / table.storage.size_bytes()) + 1, one_for_each_bit,
                                   std::uint64_t{kernels::max_step_points / table.count}});
  const auto precompute = [&](kernels::Worker& worker) {
    table = worker.sum_steps(bases.group)
                .precompute(bases.table.storage, static_cast<unsigned>(copies));
  };
  while (copies > 1 && !fits_in_memory([&] { bases.device->with_worker(precompute); })) copies /= 2;
  return table;
}

/// Deals ranges of the scalars to the workers of the bases' device. `held` bytes of the budget are
/// taken already.
void sum_resident(Context& context, const ResidentBases& bases, const Rows& rows,
                  Summation& summation, bool scalars_on_device, std::uint64_t held) {
  scheduler::Scheduler& scheduler = context.scheduler;
  const scheduler::Devices devices{bases.device};
  const scheduler::Extent extent{.items = rows.scalar_count()};
  ItemCost cost = sum_cost(bases.group, rows);
  if (scalars_on_device) cost.cuda_least_chunk = cost.cuda_chunk;  // No copies to overlap.

  scheduler::Budget budget =
      scheduler.budget(devices, working_memory(bases.group, bases.table.count));
  std::uint64_t& room = bases.device->is_cuda() ? budget.device : budget.host;
  room = room_beside(room, std::min(held, room / 2));

  // One worker precomputes while the others wait.
  BaseTable table = bases.table;
  const unsigned workers = scheduler.plan(devices, extent, cost, budget).crew().workers;
  if (table.copies == 1 && extent.items / workers / uses_to_precompute >= table.count) {
    table = with_multiples(bases, room / 2);
    room = room_beside(room, table.storage.size_bytes() - bases.table.storage.size_bytes());
  }

  const scheduler::Plan plan = scheduler.plan(devices, extent, cost, budget);
  const std::size_t chunk = std::min<std::uint64_t>(plan.chunk(cost, 0), extent.items);
  run_ranges(context, plan, cost, extent.items,
             [&](kernels::Worker& worker, std::uint64_t first, std::size_t count) {
               return summation.compute(worker, table, 0, rows.pieces_of_scalars(first, count),
                                        plan.resident_allowance(cost, chunk) / chunk * count);
             });
}

/// Multiplies each chunk of the points as soon as it is validated, and then drops it.
void sum_streaming(Context& context, PointQueue& points, PointPass pass, const Rows& rows,
                   Summation& summation) {
  pass.add_cost = [&](Group group, ItemCost& cost) {
    const ItemCost sums = sum_cost(group, rows);
    cost.nanoseconds += sums.nanoseconds;
    cost.resident_bytes =
        std::max(cost.resident_bytes, transfer_format(group).stride + sums.resident_bytes);
    cost.output_bytes = 0;  // A list of bad points takes the place of the scratch memory.
    cost.host_chunk = sums.host_chunk;
    cost.cuda_chunk = sums.cuda_chunk;
  };
  pass.consume = [&](kernels::Worker& worker, const ValidPoints& valid) {
    const std::size_t count = valid.points.size();
    return summation.compute(worker, {.storage = valid.points, .count = count}, valid.position,
                             rows.pieces_of_points(valid.position, count), valid.scratch_bytes);
  };
  if (rows.is_batch()) pass.expected_count = rows.point_count();
  PassOutcome outcome = run_pass(context, points, pass);
  rows.require_point_count(points.count_to_end(), points.name());
  require_all_valid(std::move(outcome), points);
}

}  // namespace

ResidentBases prepare(Context& context, PointQueue points, const PrepareOptions& options) {
  require_valid(options.checks);
  const PointPass pass{.checks = options.checks, .membership = options.membership};
  const PointBlock& first = first_block(points);
  require_signs(first, points);
  // Bases are prepared for many MSMs, which is what a GPU has to repay.
  const double nanoseconds =
      validation_nanoseconds(first, pass) +
      (uses_to_precompute * scalar_nanoseconds * relative_cost(first.section.group));
  ResidentBases bases{.group = first.section.group};
  bases.device = context.scheduler.choose(points.extent(), nanoseconds).front();
  if (const auto count = points.exact_size()) {
    require_resident_size(*count, points);
    allocate(bases, *count);
    require_all_valid(fill(context, points, pass, bases), points);
  } else {
    collect(context, points, pass, bases);
  }
  bases.table = with_multiples(bases, options.precompute_bytes);
  return bases;
}

Bytes msm(Context& context, PointQueue points, ByteView scalars, const MsmOptions& options) {
  require_valid(options.checks);
  const kernels::ScalarView view = view_scalars(scalars, options.sums.scalars);
  Rows rows(options.sums, view.count);
  const PointBlock& first = first_block(points);
  const Group group = first.section.group;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rows.length(row) <= 1) continue;
    require_signs(first, points);
    break;
  }
  if (rows.is_batch() && rows.size() > 1 && points.has_more_than(rows.point_count())) {
    rows.use_separate_points();
  }
  if (const auto count = points.exact_size()) rows.require_point_count(*count, points.name());
  Summation summation(group, rows, view, options.sums);

  PointPass pass{.checks = options.checks,
                 .membership = options.membership,
                 .wanted_memory = working_memory(group, rows.point_count())};
  const double nanoseconds =
      (validation_nanoseconds(first, pass) * static_cast<double>(rows.point_count())) +
      (sum_cost(group, rows).nanoseconds * static_cast<double>(view.count));
  pass.devices = context.scheduler.choose({.items = 1}, nanoseconds);

  // Points that serve several rows stay on one device, if they leave room to work.
  ResidentBases bases{.group = group, .device = pass.devices.front()};
  const scheduler::Budget budget = context.scheduler.budget({bases.device}, pass.wanted_memory);
  const std::uint64_t room = bases.device->is_cuda() ? budget.device : budget.host;
  const std::uint64_t most_resident =
      std::min(room / 3 / transfer_format(group).stride, kernels::max_step_points);
  if (view.count > rows.point_count() && rows.point_count() <= most_resident &&
      fits_in_memory([&] { allocate(bases, rows.point_count()); })) {
    const std::uint64_t held = bases.table.storage.size_bytes();
    pass.wanted_memory = room_beside(room, held);
    pass.reports_progress = false;
    PassOutcome outcome = fill(context, points, pass, bases);
    rows.require_point_count(outcome.report.count, points.name());
    require_all_valid(std::move(outcome), points);
    sum_resident(context, bases, rows, summation, false, held);
  } else {
    sum_streaming(context, points, pass, rows, summation);
  }
  return summation.finish(context.scheduler.host());
}

Bytes msm(Context& context, const ResidentBases& bases, const kernels::ScalarView& scalars,
          const SumOptions& options) {
  if (scalars.on_device && !bases.device->is_cuda()) {
    throw Error(ErrorKind::usage, "scalars on a device need bases that were prepared on CUDA");
  }
  Rows rows(options, scalars.count);
  if (rows.is_batch() && bases.table.count > rows.point_count()) rows.use_separate_points();
  rows.require_point_count(bases.table.count, "prepared bases");
  Summation summation(bases.group, rows, scalars, options);
  sum_resident(context, bases, rows, summation, scalars.on_device, 0);
  return summation.finish(context.scheduler.host());
}

}  // namespace pointmill::jobs
