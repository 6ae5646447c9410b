// The planner's bounds, worked out again from its plans alone.
#include "host/jobs/validate/subgroup_plan.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <set>
#include <tuple>

namespace pointmill::jobs {
namespace {

constexpr kernels::Costs core{
    .exact_test = 150, .tate_filter = 60, .bucket = 1, .call = 100, .lanes = 16};
constexpr kernels::Costs gpu{
    .exact_test = 120, .tate_filter = 90, .bucket = 40, .call = 500'000, .lanes = 16'384};

long double binomial(long double n, unsigned k) {
  long double product = 1;
  for (unsigned i = 0; i < k; ++i) product *= (n - i) / (i + 1);
  return product;
}

/// Also checks the limits of the steps.
long double proven_error(const SubgroupPlan& plan, std::size_t count,
                         const kernels::SubgroupFacts& facts) {
  long double total = 0;
  std::set<std::size_t> kinds;
  for (const SubgroupStage& stage : plan.stages) {
    REQUIRE(kinds.insert(stage.index()).second);  // two of a kind would share their draws
    if (const auto* const syndrome = std::get_if<SyndromeStage>(&stage)) {
      const auto [degree, sample] = *syndrome;
      REQUIRE((degree <= kernels::max_syndrome_degree && sample <= count && count >= 2));
      const unsigned t = (1U << degree) - 1;
      total += 2 * std::max(1 / binomial(std::ceil(count / 2.0L) + t, t), std::pow(0.5L, sample));
      long double sums = 0;
      for (unsigned k = 0; k <= degree; ++k) sums += binomial(std::ceil(std::log2(count)), k);
      count = std::llround(sums) + sample;
    } else if (const auto* const buckets = std::get_if<BucketStage>(&stage)) {
      REQUIRE((!buckets->levels.empty() && buckets->levels.size() <= 256));
      long double error = 1;
      for (const auto [bucket_bits, passes] : buckets->levels) {
        const std::size_t sums = std::size_t{passes} << bucket_bits;
        REQUIRE((bucket_bits <= 22 && passes >= 1 && passes <= 4096 && sums <= count / 2));
        error /= std::pow((1U << bucket_bits) * (facts.cofactor_is_odd ? 2.0L : 1.0L), passes);
      }
      total += error;
    } else {
      REQUIRE(plan.method == Method::tate);
      total +=
          std::pow(0.5L, facts.tate_coefficient_bits * std::get<CombinationStage>(stage).rounds);
    }
  }
  return total;
}

TEST_CASE("every plan meets its soundness, and the limits of the steps") {
  const kernels::SubgroupFacts facts{.cofactor_is_odd = GENERATE(false, true),
                                     .tate_coefficient_bits = GENERATE(1U, 13U, 60U)};
  const kernels::Costs costs = GENERATE(core, gpu);
  const Method method = GENERATE(Method::automatic, Method::bucket, Method::tate);
  for (const unsigned bits : {1U, 2U, 7U, 64U, 127U, 128U, 131U, 256U, 400U}) {
    for (std::size_t count = 1; count <= kernels::max_step_points; count += (count / 2) + 1) {
      CAPTURE(bits, count);
      const SubgroupPlan plan = plan_subgroup_test(count, bits, method, facts, costs);
      const long double error = proven_error(plan, count, facts);
      REQUIRE(error <= std::pow(0.5L, bits));
      REQUIRE(std::abs(plan.error - error) <= error * 1e-12L);
      REQUIRE(plan.stages.empty() == (plan.method == Method::exact));
      if (method != Method::tate) REQUIRE(plan.cost <= exact_cost(count, costs));
    }
  }
}

TEST_CASE("auto takes the cheapest method") {
  const auto chosen = [](std::size_t count, unsigned tate_bits, double filter) {
    kernels::Costs costs = core;
    costs.tate_filter = filter;
    return plan_subgroup_test(count, 128, Method::automatic, {.tate_coefficient_bits = tate_bits},
                              costs);
  };
  CHECK(chosen(40, 60, 10).method == Method::exact);
  CHECK(chosen(400, 60, 10).method == Method::tate);
  CHECK(chosen(200, 0, 0).method == Method::exact);
  const SubgroupPlan large = chosen(1 << 20, 60, 60);
  CHECK(large.method == Method::bucket);
  CHECK(large.stages.size() == 2);
  CHECK(std::get<SyndromeStage>(large.stages.at(0)).degree == 4);
  CHECK(large.cost < 5.0 * (1 << 20));
  CHECK(std::get<SyndromeStage>(chosen(1 << 23, 0, 0).stages.at(0)).degree == 3);
  CHECK(std::get<SyndromeStage>(chosen(2000, 0, 0).stages.at(0)).degree == 5);
  CHECK(std::holds_alternative<BucketStage>(chosen(500, 0, 0).stages.at(0)));
}

TEST_CASE("the syndrome's sizes and bounds are those of the manual") {
  for (const auto& [log2n, sums, bits] :
       {std::tuple{13, 1093U, 138.8}, {16, 2517U, 183.8}, {19, 5036U, 228.8}}) {
    const StageEffect effect = SyndromeStage{4, 300}.effect(std::size_t{1} << log2n, {}, core);
    CHECK(effect.points_left == sums + 300);
    CHECK(std::abs(std::log2(effect.error) + bits) < 0.05);
  }
}

TEST_CASE("the errors of an input's parts add up to less than the whole") {
  constexpr std::uint64_t summed = 1 << 20;
  double error = 0;
  for (std::uint64_t part = 1; part <= summed; ++part) {
    error += std::ldexp(1.0, -static_cast<int>(part_soundness_bits(0, part)));
  }
  CHECK(error + (0.5 / summed) < 1);  // The second term bounds all later parts.

  for (unsigned bits = 0; bits < 64; ++bits) {
    const std::uint64_t part = std::uint64_t{1} << bits;
    CHECK(part_soundness_bits(128, part) == 129 + (2 * bits));
    CHECK(part_soundness_bits(128, part + 1) > 129 + (2 * bits));
  }
}

}  // namespace
}  // namespace pointmill::jobs
