#include "host/jobs/msm/msm.hpp"

#include <algorithm>
#include <utility>

#include "host/jobs/arguments.hpp"
#include "host/jobs/msm/resident_msm.hpp"
#include "host/jobs/msm/resident_sums.hpp"
#include "kernels/api/cuda_tuning.hpp"
#include "pointmill/error.hpp"

namespace pointmill::jobs {
namespace {

using scheduler::Budget;
using scheduler::ItemCost;

Budget sum_budget(Context& context, const scheduler::Devices& devices, Group group,
                  const Rows& rows, std::uint64_t point_count) {
  const std::uint64_t need =
      scheduler::memory_need({std::max(rows.scalar_count(), point_count)},
                             {.resident_bytes = 4 * transfer_format(group).stride});
  return context.scheduler->budget(devices, need, context.listener,
                                   msm_scratch_bytes(group, point_count));
}

/// A sum of points whose signs are unknown would mean nothing.
void require_signs(const PointBlock& block, const PointQueue& points) {
  const Group group = block.section.group;
  if (group != Group::curve25519 || resolve(group, block.format).form != Form::compressed) return;
  throw Error(ErrorKind::usage, points.name() +
                                    ": compressed curve25519 points have no sign, so they cannot "
                                    "be added; give uncompressed ones (--uncompressed)");
}

const PointBlock& first_block(PointQueue& points) {
  const PointBlock* block = points.peek();
  if (block == nullptr) throw Error(ErrorKind::input, points.name() + ": no list of points");
  require_msm(block->section.group);
  return *block;
}

/// Streamed chunks each reduce their own buckets, so that they can move. Where there is nowhere to
/// move to, a long row is better kept whole: the streams bring the points in, and then the scalars
/// flow into one set of buckets.
bool is_long_on_one_gpu(Context& context, const PointPass& pass, const Rows& rows) {
  return pass.devices.front()->is_cuda() && !context.scheduler->may_move(pass.devices) &&
         rows.size() == 1 && rows.scalar_count() > kernels::cuda_tuning.msm_upload;
}

/// Keeps the points on the devices until all the sums are done. False, with no point read, if they
/// would leave too little room to work.
bool sum_kept(Context& context, PointQueue& points, PointPass pass, const Budget& budget,
              Summation& summation) {
  const Rows& rows = summation.rows();
  const Group group = points.peek()->section.group;
  const std::size_t stride = transfer_format(group).stride;
  const bool copied = context.scheduler->may_move(pass.devices);
  const bool on_cuda = pass.devices.front()->is_cuda();
  const std::uint64_t room =
      copied ? std::min(budget.host, budget.device) : (on_cuda ? budget.device : budget.host);
  if (rows.point_count() > std::min(room / 3 / stride, kernels::max_step_points)) return false;

  const std::uint64_t held = rows.point_count() * stride;
  Budget left = beside(budget, pass.devices, held);
  if (copied) left = beside(left, {&context.scheduler->host()}, held);
  pass.budget = left;
  pass.reports_progress = false;
  std::optional<PlacedBases> placed = try_place_bases(context, points, pass, rows.point_count());
  if (!placed) return false;
  rows.require_point_count(placed->outcome.report.count, points.name());
  require_all_valid(std::move(placed->outcome), points);
  const auto charges = charge_tables(placed->bases.partitions);
  sum_resident(context, placed->bases, summation, std::move(left));
  return true;
}

/// Gives each chunk of the points to all the summations as soon as it is validated, and drops it.
PassOutcome stream_into(Context& context, PointQueue& points, PointPass pass,
                        const std::vector<Summation*>& summations) {
  pass.add_cost = [&](Group group, ItemCost& cost) {
    const ItemCost sums = summations.front()->cost();
    cost.nanoseconds += sums.nanoseconds;
    cost.resident_bytes =
        std::max(cost.resident_bytes, transfer_format(group).stride + sums.resident_bytes);
    cost.output_bytes = 0;  // A list of bad points takes the place of the scratch memory.
    cost.host_chunk = sums.host_chunk;
    cost.cuda_chunk = sums.cuda_chunk;
  };
  pass.consume = [&](kernels::Worker& worker, const ValidPoints& valid) {
    const std::size_t count = valid.points.size();
    std::vector<scheduler::Merge> merges;
    merges.reserve(summations.size());
    for (Summation* summation : summations) {
      merges.push_back(summation->compute(
          {worker, valid.ordinal, valid.scratch_bytes}, {.storage = valid.points, .count = count},
          valid.position, summation->rows().pieces_of_points(valid.position, count)));
    }
    return in_turn(std::move(merges));
  };
  return run_pass(context, points, pass);
}

void sum_streaming(Context& context, PointQueue& points, PointPass pass, Summation& summation) {
  const Rows& rows = summation.rows();
  if (rows.is_batch()) pass.expected_count = rows.point_count();
  PassOutcome outcome = stream_into(context, points, std::move(pass), {&summation});
  rows.require_point_count(points.count_to_end(), points.name());
  require_all_valid(std::move(outcome), points);
}

/// Whether `count` points like the `first` may be read and held before any is used.
bool may_read_ahead(const Context& context, const PointQueue& points, const PointBlock& first,
                    std::uint64_t count) {
  const std::uint64_t limit = context.scheduler->memory_limit();
  const std::size_t with_line_number = first.format.stride + sizeof(std::uint64_t);
  return limit == 0 || points.exact_size() || count <= limit / 4 / with_line_number;
}

/// Only the end of the input tells whether a batch's rows share their points. Where the points up
/// to there cannot be held, the sums are computed both ways, for at most twice the work.
Bytes sum_both_ways(Context& context, PointQueue& points, PointPass pass, Summation& shared,
                    Summation& separate) {
  PassOutcome outcome = stream_into(context, points, std::move(pass), {&shared, &separate});
  const std::uint64_t count = outcome.report.count;
  Summation& meant = count > shared.rows().point_count() ? separate : shared;
  meant.rows().require_point_count(count, points.name());
  require_all_valid(std::move(outcome), points);
  return meant.finish();
}

}  // namespace

ResidentBases prepare(Context& context, PointQueue points, const PrepareOptions& options) {
  require_valid(options.checks);
  PointPass pass{.checks = options.checks, .membership = options.membership};
  const PointBlock& first = first_block(points);
  require_signs(first, points);
  // Bases are prepared for many MSMs, which is what a GPU has to repay.
  const double nanoseconds =
      validation_nanoseconds(first, pass) +
      (uses_to_precompute * item_nanoseconds.msm_scalar * relative_cost(first.section.group));
  pass.devices = context.scheduler->choose(points.extent(), nanoseconds);
  auto [bases, outcome] = place_bases(context, points, std::move(pass));
  require_all_valid(std::move(outcome), points);
  bases.partitions = with_multiples(context, bases, options.precompute_bytes);
  return std::move(bases);
}

Bytes msm(Context& context, PointQueue points, const Scalars& scalars, const MsmOptions& options) {
  require_valid(options.checks);
  Rows rows(options.sums, scalars);
  const PointBlock& first = first_block(points);
  const Group group = first.section.group;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rows.length(row) <= 1) continue;
    require_signs(first, points);
    break;
  }
  const bool may_share = rows.is_batch() && rows.size() > 1;
  const bool undecided = may_share && !may_read_ahead(context, points, first, rows.point_count());
  if (may_share && !undecided && points.has_more_than(rows.point_count())) {
    rows.use_separate_points();
  }
  if (const auto count = points.exact_size()) rows.require_point_count(*count, points.name());
  Summation summation(context, group, rows, scalars, options.sums);

  PointPass pass{.checks = options.checks, .membership = options.membership};
  const double nanoseconds =
      (validation_nanoseconds(first, pass) * static_cast<double>(rows.point_count())) +
      (summation.cost().nanoseconds * static_cast<double>(scalars.size()));
  // Only a subgroup test leaves lanes idle, and rows may take a few of very many points.
  const bool tests_few = rows.is_batch() && options.membership == Membership::tested;
  const std::uint64_t items = std::max<std::uint64_t>(scalars.size(), 1);
  pass.devices = context.scheduler->choose({items}, nanoseconds / static_cast<double>(items),
                                           tests_few ? kernels::least_points_of(group) : nullptr);
  const Budget budget = sum_budget(context, pass.devices, group, rows, rows.point_count());
  pass.budget = budget;
  if (undecided) {
    Rows separate_rows = rows;
    separate_rows.use_separate_points();
    Summation separate(context, group, separate_rows, scalars, options.sums);
    return sum_both_ways(context, points, pass, summation, separate);
  }
  const bool keeps_points =
      scalars.size() > rows.point_count() || is_long_on_one_gpu(context, pass, rows);
  if (!keeps_points || !sum_kept(context, points, pass, budget, summation)) {
    sum_streaming(context, points, pass, summation);
  }
  return summation.finish();
}

Bytes msm(Context& context, const ResidentBases& bases, const Scalars& scalars,
          const SumOptions& options) {
  Rows rows(options, scalars);
  rows.fit_to_points(bases.count, "prepared bases");
  Summation summation(context, bases.group, rows, scalars, options);
  sum_resident(context, bases, summation,
               sum_budget(context, bases.devices, bases.group, rows, bases.count));
  return summation.finish();
}

}  // namespace pointmill::jobs
