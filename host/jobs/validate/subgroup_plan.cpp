#include "host/jobs/validate/subgroup_plan.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "host/jobs/validate/digest.hpp"

namespace pointmill::jobs {
namespace {

using kernels::Costs;
using kernels::SubgroupFacts;

constexpr unsigned max_bucket_bits = 22;
constexpr unsigned max_levels = 256;
constexpr double impossible = std::numeric_limits<double>::infinity();

unsigned rounds_for(unsigned bits, unsigned bits_per_round) {
  return (bits + bits_per_round - 1) / bits_per_round;
}

/// A pass errs with probability 1/B, or 1/(2B) where no point has order 2 modulo the subgroup.
unsigned bits_per_pass(unsigned bucket_bits, const SubgroupFacts& facts) {
  return bucket_bits + (facts.cofactor_is_odd ? 1 : 0);
}

std::size_t sum_count(BucketLevel level) { return std::size_t{level.passes} << level.bucket_bits; }

/// Spreads the passes evenly over as few levels as their sums allow. Needs 2 B <= `count`.
SubgroupPlan plan_buckets(std::size_t count, unsigned soundness_bits, unsigned bucket_bits,
                          const SubgroupFacts& facts, const Costs& costs) {
  const unsigned passes = rounds_for(soundness_bits, bits_per_pass(bucket_bits, facts));
  const auto fitting =
      static_cast<unsigned>(std::min<std::size_t>(count / 2 >> bucket_bits, passes));
  const unsigned levels = rounds_for(passes, fitting);
  if (levels > max_levels) return {.cost = impossible};

  SubgroupPlan plan{
      .method = Method::bucket,
      .error = std::ldexp(1.0, -static_cast<int>(passes * bits_per_pass(bucket_bits, facts))),
      .cost = exact_cost(passes * digest_size(bucket_bits), costs)};
  for (unsigned i = 0; i < levels; ++i) {
    const BucketLevel level{bucket_bits, (passes + i) / levels};
    plan.levels.push_back(level);
    plan.cost += level_cost(count, level, costs) + digest_cost(bucket_bits, level.passes, costs);
  }
  return plan;
}

SubgroupPlan plan_tate(std::size_t count, unsigned soundness_bits, const SubgroupFacts& facts,
                       const Costs& costs) {
  // A combination is a small MSM, whose buckets each take two dearer additions to reduce.
  constexpr double reduction = 4;
  const unsigned bits = facts.tate_coefficient_bits;
  double combination = impossible;
  for (unsigned window = 1; window <= std::min(bits, max_bucket_bits); ++window) {
    const double buckets = std::ldexp(costs.bucket + reduction, static_cast<int>(window));
    combination =
        std::min(combination, rounds_for(bits, window) * (static_cast<double>(count) + buckets));
  }
  const unsigned rounds = rounds_for(soundness_bits, bits);
  const double filter = costs.tate_filter * static_cast<double>(std::max(count, costs.lanes));
  return {.method = Method::tate,
          .combinations = rounds,
          .error = std::ldexp(1.0, -static_cast<int>(rounds * bits)),
          .cost = filter + costs.call + (rounds * combination) + exact_cost(rounds, costs),
          .filter_cost = filter};
}

}  // namespace

SubgroupPlan plan_subgroup_test(std::size_t count, unsigned soundness_bits, Method method,
                                const SubgroupFacts& facts, const Costs& costs) {
  if (method == Method::tate) return plan_tate(count, soundness_bits, facts, costs);
  SubgroupPlan best{.cost = exact_cost(count, costs)};
  // In a batch of a few probes, the probe itself would be a large part of testing every point.
  if (method == Method::exact || count < 4 * probe_size(costs)) return best;

  // A batch test must also repay the probe that precedes it.
  double to_beat = best.cost - exact_cost(probe_size(costs), costs);
  const auto consider = [&](SubgroupPlan plan) {
    if (plan.cost >= to_beat) return;
    to_beat = plan.cost;
    best = std::move(plan);
  };
  for (unsigned bits = 1; bits <= max_bucket_bits && count / 2 >> bits != 0; ++bits) {
    consider(plan_buckets(count, soundness_bits, bits, facts, costs));
  }
  if (method == Method::automatic && facts.tate_coefficient_bits != 0) {
    consider(plan_tate(count, soundness_bits, facts, costs));
  }
  return best;
}

double exact_cost(std::size_t count, const Costs& costs) {
  return costs.exact_test * static_cast<double>(std::max(count, costs.lanes));
}

double level_cost(std::size_t count, BucketLevel level, const Costs& costs) {
  return costs.call + (static_cast<double>(count) * level.passes) +
         (static_cast<double>(sum_count(level)) * costs.bucket);
}

std::size_t probe_size(const Costs& costs) { return std::clamp<std::size_t>(costs.lanes, 4, 32); }

unsigned part_soundness_bits(unsigned soundness_bits, std::uint64_t part) {
  // bit_width(n - 1) is log2(n) rounded up. Past 2^32 the square would overflow.
  const auto twice_log =
      part >> 32 == 0 ? std::bit_width((part * part) - 1) : 2 * std::bit_width(part - 1);
  return soundness_bits + 1 + static_cast<unsigned>(twice_log);
}

}  // namespace pointmill::jobs
