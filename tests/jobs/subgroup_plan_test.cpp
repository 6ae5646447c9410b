// The planner's bounds, worked out again from its plans alone.
#include "host/jobs/validate/subgroup_plan.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>

namespace pointmill::jobs {
namespace {

constexpr kernels::Costs core{
    .exact_test = 150, .tate_filter = 60, .bucket = 1, .call = 100, .lanes = 16};
constexpr kernels::Costs gpu{
    .exact_test = 120, .tate_filter = 90, .bucket = 40, .call = 500'000, .lanes = 16'384};

long double proven_error(const SubgroupPlan& plan, const kernels::SubgroupFacts& facts) {
  if (plan.method == Method::tate) {
    return std::pow(std::pow(0.5L, facts.tate_coefficient_bits), plan.combinations);
  }
  long double error = plan.method == Method::bucket ? 1 : 0;
  for (const auto [bucket_bits, passes] : plan.levels) {
    const long double outcomes = (1U << bucket_bits) * (facts.cofactor_is_odd ? 2.0L : 1.0L);
    error *= std::pow(1 / outcomes, passes);
  }
  return error;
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
      const long double error = proven_error(plan, facts);
      REQUIRE(error <= std::pow(0.5L, bits));
      REQUIRE(std::abs(plan.error - error) <= error * 1e-12L);
      REQUIRE(plan.levels.empty() == (plan.method != Method::bucket));
      if (method != Method::tate) REQUIRE(plan.cost <= exact_cost(count, costs));

      REQUIRE(plan.levels.size() <= 256);
      for (const auto [bucket_bits, passes] : plan.levels) {
        const std::size_t sums = std::size_t{passes} << bucket_bits;
        REQUIRE((bucket_bits <= 22 && passes >= 1 && passes <= 4096 && sums <= count / 2));
      }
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
  CHECK(large.cost < 11.0 * (1 << 20));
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
