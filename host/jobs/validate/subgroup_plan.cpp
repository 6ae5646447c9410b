#include "host/jobs/validate/subgroup_plan.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace pointmill::jobs {
namespace {

unsigned rounds_for(unsigned bits, unsigned bits_per_round) {
  return (bits + bits_per_round - 1) / bits_per_round;
}

/// Compares plans for a batch of one size.
class SubgroupPlanner {
 public:
  SubgroupPlanner(std::size_t count, const kernels::SubgroupFacts& facts,
                  const kernels::Costs& costs)
      : count_(count), facts_(facts), costs_(costs) {}

  [[nodiscard]] SubgroupPlan plan_of(Method method, std::vector<SubgroupStage> stages) const {
    SubgroupPlan plan{.method = method, .stages = std::move(stages)};
    std::size_t left = count_;
    for (const SubgroupStage& stage : plan.stages) {
      const StageEffect effect =
          std::visit([&](const auto& kind) { return kind.effect(left, facts_, costs_); }, stage);
      left = effect.points_left;
      plan.cost += effect.cost;
      plan.error += effect.error;
    }
    plan.cost += exact_cost(left, costs_);
    return plan;
  }

  [[nodiscard]] SubgroupPlan by_tate(unsigned bits) const {
    SubgroupPlan plan =
        plan_of(Method::tate, {CombinationStage{rounds_for(bits, facts_.tate_coefficient_bits)}});
    plan.filter_cost = costs_.tate_filter * static_cast<double>(std::max(count_, costs_.lanes));
    plan.cost += plan.filter_cost;
    return plan;
  }

  /// The cheapest number of buckets, or exact tests. The passes are spread evenly over as few
  /// levels as their sums allow.
  [[nodiscard]] SubgroupPlan by_buckets(unsigned bits) const {
    constexpr unsigned max_levels = 256;
    SubgroupPlan best = plan_of(Method::exact, {});
    for (unsigned width = 1; width <= max_bucket_bits && count_ / 2 >> width != 0; ++width) {
      const unsigned passes = rounds_for(bits, bits_per_pass(width, facts_));
      const auto fitting =
          static_cast<unsigned>(std::min<std::size_t>(count_ / 2 >> width, passes));
      const unsigned levels = rounds_for(passes, fitting);
      if (levels > max_levels) continue;
      BucketStage stage;
      for (unsigned i = 0; i < levels; ++i) stage.levels.push_back({width, (passes + i) / levels});
      keep_cheaper(best, plan_of(Method::bucket, {stage}));
    }
    return best;
  }

  /// The syndrome of the least degree that is sound enough, before the cheapest test of its sums.
  /// Errors add, so each gets one more bit. Exact tests if no degree will do.
  [[nodiscard]] SubgroupPlan by_syndrome(unsigned bits) const {
    for (unsigned degree = 1; degree <= kernels::max_syndrome_degree; ++degree) {
      const SyndromeStage outer{degree, bits + 2};
      const StageEffect effect = outer.effect(count_, facts_, costs_);
      if (effect.points_left >= count_) break;
      if (effect.error > std::ldexp(0.5, -static_cast<int>(bits))) continue;
      std::vector<SubgroupStage> stages =
          SubgroupPlanner(effect.points_left, facts_, costs_).by_buckets(bits + 1).stages;
      stages.insert(stages.begin(), outer);
      return plan_of(Method::bucket, std::move(stages));
    }
    return plan_of(Method::exact, {});
  }

  static void keep_cheaper(SubgroupPlan& best, SubgroupPlan other) {
    if (other.cost < best.cost) best = std::move(other);
  }

 private:
  std::size_t count_;
  kernels::SubgroupFacts facts_;
  kernels::Costs costs_;
};

}  // namespace

SubgroupPlan plan_subgroup_test(std::size_t count, unsigned soundness_bits, Method method,
                                const kernels::SubgroupFacts& facts, const kernels::Costs& costs) {
  const SubgroupPlanner planner(count, facts, costs);
  if (method == Method::tate) return planner.by_tate(soundness_bits);
  SubgroupPlan exact = planner.plan_of(Method::exact, {});
  // In a batch of a few probes, the probe itself would be a large part of testing every point.
  if (method == Method::exact || count < 4 * probe_size(costs)) return exact;

  SubgroupPlan best = planner.by_buckets(soundness_bits);
  SubgroupPlanner::keep_cheaper(best, planner.by_syndrome(soundness_bits));
  if (method == Method::automatic && facts.tate_coefficient_bits != 0) {
    SubgroupPlanner::keep_cheaper(best, planner.by_tate(soundness_bits));
  }
  // A batch test must also repay the probe that precedes it.
  return best.cost + exact_cost(probe_size(costs), costs) < exact.cost ? best : exact;
}

std::size_t probe_size(const kernels::Costs& costs) {
  return std::clamp<std::size_t>(costs.lanes, 4, 32);
}

unsigned part_soundness_bits(unsigned soundness_bits, std::uint64_t part) {
  // bit_width(n - 1) is log2(n) rounded up. Past 2^32 the square would overflow.
  const auto twice_log =
      part >> 32 == 0 ? std::bit_width((part * part) - 1) : 2 * std::bit_width(part - 1);
  return soundness_bits + 1 + static_cast<unsigned>(twice_log);
}

}  // namespace pointmill::jobs
