// Plans for one run of a subgroup test, with their proven error bounds. docs/soundness.md has the
// proofs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "kernels/api/worker.hpp"

namespace pointmill::jobs {

/// Passes over all the points that are made at once.
struct BucketLevel {
  unsigned bucket_bits = 0;
  unsigned passes = 0;
};

/// Exact tests end every plan: of the passes' digests, of the combinations, or of the points.
struct SubgroupPlan {
  Method method = Method::exact;    ///< Never `automatic`; `bucket` has at least one level.
  std::vector<BucketLevel> levels;  ///< Each has at most half as many buckets as there are points.
  unsigned combinations = 0;        ///< For `tate`.
  /// Bounds the chance that a run accepts a batch with a bad point. At most 2^-soundness_bits.
  double error = 0;
  double cost = 0;         ///< In the unit of `Costs`; `SubgroupPlan::filter_cost` is part of it.
  double filter_cost = 0;  ///< The Tate filter, which only a batch's first run needs.
};

/// The cheapest plan that `method` allows. `tate` needs a group that has it.
SubgroupPlan plan_subgroup_test(std::size_t count, unsigned soundness_bits, Method method,
                                const kernels::SubgroupFacts& facts, const kernels::Costs& costs);

double exact_cost(std::size_t count, const kernels::Costs& costs);
double level_cost(std::size_t count, BucketLevel level, const kernels::Costs& costs);

/// How many points are tested exactly before the first run, to see whether many are bad.
std::size_t probe_size(const kernels::Costs& costs);

/// The soundness of part 1, 2, ... of an input, such that the errors of all parts, however many,
/// add up to less than 2^-soundness_bits.
unsigned part_soundness_bits(unsigned soundness_bits, std::uint64_t part);

}  // namespace pointmill::jobs
