#include "host/jobs/validate/subgroup_test.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace pointmill::jobs {
namespace {

using kernels::Indices;
using kernels::Points;

/// The search through one batch. A bad point, once listed, is infinity until the search ends.
class Search {
 public:
  Search(kernels::PointSteps& point_steps, kernels::SumSteps& sum_steps, Points points,
         const KeySource& keys)
      : point_steps_(point_steps),
        sum_steps_(sum_steps),
        keys_(keys),
        costs_(point_steps.costs()),
        points_(std::move(points)),
        allowance_(exact_cost(points_.size(), costs_)) {}

  SubgroupVerdict run(Method method, unsigned soundness_bits) {
    const auto plan_attempt = [&](unsigned attempt, Method allowed) {
      return plan_subgroup_test(points_.size(), soundness_bits + attempt, allowed,
                                point_steps_.facts(), costs_);
    };
    SubgroupPlan plan = plan_attempt(1, method);
    verdict_.method = plan.method;
    if (plan.method == Method::exact || probe_finds_several()) return finish_exactly();
    if (plan.method == Method::tate) remove(point_steps_.tate_filter(points_));

    for (unsigned attempt = 1;; ++attempt) {
      verdict_.error += plan.error;
      if (run_accepts(point_steps_, sum_steps_, points_, plan, keys_())) return finish();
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
    const std::size_t stretch = points_.size() / size;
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

  static unsigned log2(std::size_t n) { return static_cast<unsigned>(std::bit_width(n | 1)) - 1; }

  /// Given that a point is bad, finds at least one among the members of buckets that fail. False
  /// if exact tests of all the points are cheaper.
  bool remove_some() {
    const std::size_t count = points_.size();
    const unsigned widest = std::clamp(log2(count / 8), 1U, max_bucket_bits);
    // For one bad point, sqrt(count) buckets make the fewest exact tests.
    const unsigned narrowest =
        std::clamp(std::max(log2(count) / 2, log2(costs_.lanes)), 1U, widest);
    const std::size_t listed_before = verdict_.outside.size();
    for (unsigned bits = narrowest;;) {
      const std::size_t buckets = std::size_t{1} << bits;
      if (!spend(locating_cost(count, bits))) return false;
      const kernels::BucketPasses pass{.key = keys_(), .bucket_bits = bits, .passes = 1};
      const Indices failing = point_steps_.exact_test(sum_steps_.bucket_sums(points_, pass));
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
      const Indices suspects =
          narrowed(sum_steps_.bucket_members(count, pass, failing), failing.size());
      if (!spend(exact_cost(suspects.size(), costs_))) return false;
      const Indices bad = bad_among(suspects);
      remove(bad);
      // Among many, some may have cancelled. A pass finds those for less than a rejected run.
      if (bad.size() >= failing.size() && 2 * bad.size() * bad.size() <= buckets) return true;
      bits = narrowest;
    }
  }

  [[nodiscard]] double locating_cost(std::size_t count, unsigned bits) const {
    return level_cost(count, {bits, 1}, costs_) + exact_cost(std::size_t{1} << bits, costs_);
  }

  /// Where a pass over the suspects alone pays, those that it puts in failing buckets.
  Indices narrowed(const Indices& suspects, std::size_t bad_count) {
    const std::size_t count = suspects.size();
    const unsigned bits = std::min((log2(count * bad_count) / 2) + 1, max_bucket_bits);
    const double cost = locating_cost(count, bits);
    if (3 * cost > exact_cost(count, costs_) || !spend(cost)) return suspects;
    const kernels::BucketPasses pass{.key = keys_(), .bucket_bits = bits, .passes = 1};
    const Points sums = sum_steps_.bucket_sums(point_steps_.gather(points_, suspects), pass);
    Indices fewer = sum_steps_.bucket_members(count, pass, point_steps_.exact_test(sums));
    for (std::uint32_t& index : fewer) index = suspects[index];
    return fewer;
  }

  Indices bad_among(const Indices& suspects) {
    Indices bad = point_steps_.exact_test(point_steps_.gather(points_, suspects));
    for (std::uint32_t& index : bad) index = suspects[index];
    return bad;
  }

  void remove(const Indices& bad) {
    if (bad.empty()) return;
    removed_.emplace_back(bad, point_steps_.gather(points_, bad));
    point_steps_.erase(points_, bad);
    list(bad);
  }

  void list(const Indices& bad) {
    Indices& outside = verdict_.outside;
    std::ranges::inplace_merge(outside, outside.insert(outside.end(), bad.begin(), bad.end()));
  }

  SubgroupVerdict finish_exactly() {
    list(point_steps_.exact_test(points_));
    return finish();
  }

  SubgroupVerdict finish() {
    for (const auto& [indices, points] : removed_) point_steps_.scatter(points, indices, points_);
    return std::move(verdict_);
  }

  kernels::PointSteps& point_steps_;
  kernels::SumSteps& sum_steps_;
  const KeySource& keys_;
  kernels::Costs costs_;
  Points points_;
  std::vector<std::pair<Indices, Points>> removed_;
  double allowance_;
  SubgroupVerdict verdict_;
};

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
  for (const SubgroupStage& stage : plan.stages) {
    sums = std::visit(
        [&](const auto& kind) { return kind.run({point_steps, sum_steps}, sums, key); }, stage);
  }
  return point_steps.exact_test(sums).empty();
}

}  // namespace pointmill::jobs
