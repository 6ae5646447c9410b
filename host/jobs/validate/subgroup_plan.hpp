// Plans for one run of a subgroup test, with their proven error bounds. docs/soundness.md has the
// proofs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "host/jobs/validate/subgroup_stages.hpp"

namespace pointmill::jobs {

/// The stages run in order, and what the last one leaves is tested exactly.
struct SubgroupPlan {
  /// Never `automatic`. It is `exact` without stages, and `bucket` for syndromes and buckets.
  Method method = Method::exact;
  std::vector<SubgroupStage> stages;
  /// The sum of the stages' errors, which bounds the chance that a run accepts a batch with a bad
  /// point. At most 2^-soundness_bits.
  double error = 0;
  double cost = 0;         ///< In the unit of `Costs`; `filter_cost` is part of it.
  double filter_cost = 0;  ///< The Tate filter, which only a batch's first run needs.
};

/// The cheapest plan that `method` allows. `tate` needs a group that has it. A level of buckets has
/// at most half as many of them as there are points.
SubgroupPlan plan_subgroup_test(std::size_t count, unsigned soundness_bits, Method method,
                                const kernels::SubgroupFacts& facts, const kernels::Costs& costs);

/// How many points are tested exactly before the first run, to see whether many are bad.
std::size_t probe_size(const kernels::Costs& costs);

/// The soundness of part 1, 2, ... of an input, such that the errors of all parts, however many,
/// add up to less than 2^-soundness_bits.
unsigned part_soundness_bits(unsigned soundness_bits, std::uint64_t part);

}  // namespace pointmill::jobs
