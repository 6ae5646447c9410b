#include "host/jobs/validate/subgroup_stages.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "host/jobs/validate/digest.hpp"

namespace pointmill::jobs {

using kernels::Costs;
using kernels::Points;
using kernels::SubgroupFacts;

StageEffect SyndromeStage::effect(std::size_t count, const SubgroupFacts& /*facts*/,
                                  const Costs& costs) const {
  const auto index_bits = static_cast<unsigned>(std::bit_width(count - 1));
  std::size_t sums = 0;
  for (std::size_t size = 0, sets = 1; size <= std::min(degree, index_bits); ++size) {
    sums += sets;
    sets = sets * (index_bits - size) / (size + 1);
  }
  // If at most half the points are bad, the bound is 1 / C(half + t, t), for t = 2^degree - 1.
  const std::size_t half = (count + 1) / 2;
  double sparse = 1;
  for (unsigned i = 1; i < 1U << degree; ++i) sparse *= i / static_cast<double>(half + i);
  const double dense = std::ldexp(1.0, -static_cast<int>(sample));
  // A GPU's shuffle may make an order up to 1.65 times too likely. The rest covers the rounding.
  return {sums + sample, syndrome_cost(count, degree, costs), 2 * std::max(sparse, dense)};
}

Points SyndromeStage::run(const SubgroupSteps& steps, const Points& points,
                          const kernels::Key& key) const {
  return steps.sum.syndrome(points, {key, degree, sample});
}

StageEffect BucketStage::effect(std::size_t count, const SubgroupFacts& facts,
                                const Costs& costs) const {
  StageEffect effect{.error = 1};
  for (const BucketLevel level : levels) {
    const auto [bits, passes] = level;
    effect.points_left += passes * digest_size(bits);
    effect.cost += level_cost(count, level, costs) + digest_cost(bits, passes, costs);
    effect.error = std::ldexp(effect.error, -static_cast<int>(passes * bits_per_pass(bits, facts)));
  }
  return effect;
}

Points BucketStage::run(const SubgroupSteps& steps, const Points& points,
                        const kernels::Key& key) const {
  Points all = steps.point.allocate(effect(points.size(), {}, {}).points_left);
  std::size_t done = 0;
  for (unsigned level = 0; level < levels.size(); ++level) {
    const auto [bits, passes] = levels[level];
    const Points some =
        digests(steps.sum, steps.sum.bucket_sums(points, {key, level, bits, passes}), bits);
    steps.point.copy(some, all.slice(done, some.size()));
    done += some.size();
  }
  return all;
}

StageEffect CombinationStage::effect(std::size_t count, const SubgroupFacts& facts,
                                     const Costs& costs) const {
  // A combination is a small MSM, whose buckets each take two dearer additions to reduce.
  constexpr double reduction = 4;
  const unsigned bits = facts.tate_coefficient_bits;
  double combination = std::numeric_limits<double>::infinity();
  for (unsigned window = 1; window <= std::min(bits, max_bucket_bits); ++window) {
    const unsigned windows = (bits + window - 1) / window;
    const double buckets = std::ldexp(costs.bucket + reduction, static_cast<int>(window));
    combination = std::min(combination, windows * (static_cast<double>(count) + buckets));
  }
  return {rounds, costs.call + (rounds * combination),
          std::ldexp(1.0, -static_cast<int>(rounds * bits))};
}

Points CombinationStage::run(const SubgroupSteps& steps, const Points& points,
                             const kernels::Key& key) const {
  return steps.sum.random_combinations(points, key, steps.point.facts().tate_coefficient_bits,
                                       rounds);
}

unsigned bits_per_pass(unsigned bucket_bits, const SubgroupFacts& facts) {
  return bucket_bits + (facts.cofactor_is_odd ? 1 : 0);
}

double exact_cost(std::size_t count, const Costs& costs) {
  return costs.exact_test * static_cast<double>(std::max(count, costs.lanes));
}

double level_cost(std::size_t count, BucketLevel level, const Costs& costs) {
  const std::size_t sums = std::size_t{level.passes} << level.bucket_bits;
  return costs.call + (static_cast<double>(count) * level.passes) +
         (static_cast<double>(sums) * costs.bucket);
}

double syndrome_cost(std::size_t count, unsigned degree, const Costs& costs) {
  // These additions need no sort, and most need no load or store.
  constexpr double addition = 0.85;
  return (2 * costs.call) + (static_cast<double>(count) * (degree + 1) * addition);
}

}  // namespace pointmill::jobs
