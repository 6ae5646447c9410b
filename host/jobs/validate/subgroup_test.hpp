// The subgroup protocol: batch tests, and the search that lists every bad point.
// docs/soundness.md has the argument.
#pragma once

#include "host/jobs/keys.hpp"
#include "host/jobs/validate/subgroup_plan.hpp"
#include "kernels/api/worker.hpp"

namespace pointmill::jobs {

struct SubgroupVerdict {
  kernels::Indices outside;       ///< Ascending. Each is certainly outside the subgroup.
  Method method = Method::exact;  ///< That of the first plan.
  double error = 0;  ///< Bounds the chance that `outside` misses a point: below 2^-soundness_bits.
};

/// Lists the points outside the subgroup. They must be on the curve. Bad ones are overwritten
/// for a time, and put back unless this throws. `tate` needs a group that has it.
SubgroupVerdict test_subgroup(kernels::PointSteps& point_steps, kernels::SumSteps& sum_steps,
                              const kernels::Points& points, Method method, unsigned soundness_bits,
                              const KeySource& keys);

/// One run of `plan`, under a key that serves nothing else. False proves that a point is bad.
/// Under `tate`, the points must have passed the filter.
bool run_accepts(kernels::PointSteps& point_steps, kernels::SumSteps& sum_steps,
                 const kernels::Points& points, const SubgroupPlan& plan, const kernels::Key& key);

}  // namespace pointmill::jobs
