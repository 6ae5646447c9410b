#include "host/jobs/validate/subgroup_test.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "host/jobs/validate/digest.hpp"

namespace pointmill::jobs {
namespace {

using kernels::Indices;
using kernels::Points;

/// The search through one batch. A bad point, once listed, is infinity in `unresolved_`.
class Search {
 public:
  Search(kernels::PointSteps& point_steps, kernels::SumSteps& sum_steps, Points points,
         const KeySource& keys)
      : point_steps_(point_steps),
        sum_steps_(sum_steps),
        keys_(keys),
        costs_(point_steps.costs()),
        unresolved_(std::move(points)),
        allowance_(exact_cost(unresolved_.size(), costs_)) {}

  SubgroupVerdict run(Method method, unsigned soundness_bits) {
    const auto plan_attempt = [&](unsigned attempt, Method allowed) {
      return plan_subgroup_test(unresolved_.size(), soundness_bits + attempt, allowed,
                                point_steps_.facts(), costs_);
    };
    SubgroupPlan plan = plan_attempt(1, method);
    verdict_.method = plan.method;
    if (plan.method == Method::exact || probe_finds_several()) return finish_exactly();
    if (plan.method == Method::tate) remove(point_steps_.tate_filter(unresolved_));

    for (unsigned attempt = 1;; ++attempt) {
      verdict_.error += plan.error;
      if (run_accepts(point_steps_, sum_steps_, unresolved_, plan, keys_())) return finish();
      // The method stays the same, so `tate` is never run on points that were not filtered.
      plan = plan_attempt(attempt + 1, verdict_.method);
      if (plan.method == Method::exact || !spend(plan.cost - plan.filter_cost) || !remove_some()) {
        return finish_exactly();
      }
    }
  }

 private:
  /// The search may cost as much as exact tests of all the points, and then gives way to them.
  bool spend(double cost) {
    allowance_ -= std::max(cost, 1.0);
    return allowance_ > 0;
  }

  /// Tests one random point from each of a few equal stretches of the batch.
  bool probe_finds_several() {
    const std::size_t size = probe_size(costs_);
    const std::size_t stretch = unresolved_.size() / size;
    if (stretch < 4) return false;
    Bytes draws(size * sizeof(std::uint32_t));
    kernels::fill_from_key(keys_(), 0, draws);
    Indices sample(size);
    std::memcpy(sample.data(), draws.data(), draws.size());
    for (std::size_t i = 0; i < size; ++i) {
      sample[i] = static_cast<std::uint32_t>((i * stretch) + (sample[i] % stretch));
    }
    const Indices bad = bad_among(sample);
    if (bad.size() > 1) return true;
    remove(bad);
    return false;
  }

  /// Given that a point is bad, finds at least one among the members of buckets that fail. False
  /// if exact tests of all the points are cheaper.
  bool remove_some() {
    constexpr unsigned max_bits = 22;
    const std::size_t count = unresolved_.size();
    const auto log2 = [](std::size_t n) {
      return static_cast<unsigned>(std::bit_width(n | 1)) - 1;
    };
    const unsigned widest = std::clamp(log2(count / 8), 1U, max_bits);
    // For one bad point, sqrt(count) buckets make the fewest exact tests.
    const unsigned narrowest =
        std::clamp(std::max(log2(count) / 2, log2(costs_.lanes)), 1U, widest);
    const std::size_t listed_before = verdict_.outside.size();
    for (unsigned bits = narrowest;;) {
      const std::size_t buckets = std::size_t{1} << bits;
      if (!spend(level_cost(count, {bits, 1}, costs_) + exact_cost(buckets, costs_))) return false;
      const kernels::BucketPasses level_draws{.key = keys_(), .bucket_bits = bits, .passes = 1};
      const Indices failing =
          point_steps_.exact_test(sum_steps_.bucket_sums(unresolved_, level_draws));
      if (failing.empty()) {
        if (verdict_.outside.size() > listed_before) return true;
        continue;  // The bad points cancelled.
      }

      const bool crowded = failing.size() > buckets / 4;
      if (crowded && bits + 2 <= widest) {
        bits = std::min(bits + 4, widest);
        continue;
      }
      if (failing.size() > buckets / 2) return false;
      const Indices suspects = sum_steps_.bucket_members(count, level_draws, failing);
      if (!spend(exact_cost(suspects.size(), costs_))) return false;
      const Indices bad = bad_among(suspects);
      remove(bad);
      if (bad.size() == 1) return true;
      // Of several, some may have cancelled. A pass finds those for less than a rejected run.
      bits = narrowest;
    }
  }

  Indices bad_among(const Indices& suspects) {
    Indices bad = point_steps_.exact_test(point_steps_.gather(unresolved_, suspects));
    for (std::uint32_t& index : bad) index = suspects[index];
    return bad;
  }

  void remove(const Indices& bad) {
    if (bad.empty()) return;
    if (verdict_.outside.empty()) {  // Until now these were the caller's points.
      const Points copy = point_steps_.allocate(unresolved_.size());
      point_steps_.copy(unresolved_, copy);
      unresolved_ = copy;
    }
    point_steps_.erase(unresolved_, bad);
    list(bad);
  }

  void list(const Indices& bad) {
    Indices& outside = verdict_.outside;
    std::ranges::inplace_merge(outside, outside.insert(outside.end(), bad.begin(), bad.end()));
  }

  SubgroupVerdict finish_exactly() {
    list(point_steps_.exact_test(unresolved_));
    return finish();
  }

  SubgroupVerdict finish() { return std::move(verdict_); }

  kernels::PointSteps& point_steps_;
  kernels::SumSteps& sum_steps_;
  const KeySource& keys_;
  kernels::Costs costs_;
  Points unresolved_;
  double allowance_;
  SubgroupVerdict verdict_;
};

Points digests_of_passes(kernels::PointSteps& point_steps, kernels::SumSteps& sum_steps,
                         const Points& points, const std::vector<BucketLevel>& levels,
                         const kernels::Key& key) {
  std::size_t count = 0;
  for (const auto [bucket_bits, passes] : levels) count += passes * digest_size(bucket_bits);
  Points all = point_steps.allocate(count);
  std::size_t done = 0;
  for (unsigned level = 0; level < levels.size(); ++level) {
    const auto [bucket_bits, passes] = levels[level];
    const kernels::BucketPasses level_draws{
        .key = key, .level = level, .bucket_bits = bucket_bits, .passes = passes};
    const Points some = digests(sum_steps, sum_steps.bucket_sums(points, level_draws), bucket_bits);
    point_steps.copy(some, all.slice(done, some.size()));
    done += some.size();
  }
  return all;
}

}  // namespace

SubgroupVerdict test_subgroup(kernels::PointSteps& point_steps, kernels::SumSteps& sum_steps,
                              const Points& points, Method method, unsigned soundness_bits,
                              const KeySource& keys) {
  if (points.size() == 0 || point_steps.facts().cofactor_is_one) return {};
  return Search(point_steps, sum_steps, points, keys).run(method, soundness_bits);
}

bool run_accepts(kernels::PointSteps& point_steps, kernels::SumSteps& sum_steps,
                 const Points& points, const SubgroupPlan& plan, const kernels::Key& key) {
  Points sums = points;
  if (plan.method == Method::tate) {
    sums = sum_steps.random_combinations(points, key, point_steps.facts().tate_coefficient_bits,
                                         plan.combinations);
  } else if (plan.method == Method::bucket) {
    sums = digests_of_passes(point_steps, sum_steps, points, plan.levels, key);
  }
  return point_steps.exact_test(sums).empty();
}

}  // namespace pointmill::jobs
