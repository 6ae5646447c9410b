// MSMs over bases that are in place, so that only scalars travel.
#pragma once

#include "host/jobs/msm/bases.hpp"
#include "host/jobs/msm/summation.hpp"

namespace pointmill::jobs {

/// Precomputed multiples repay themselves once each point is used this often.
inline constexpr std::uint64_t uses_to_precompute = 16;

/// What is left of `budget` beside `bytes` on each device: still enough to plan in, if it was
/// before.
scheduler::Budget beside(scheduler::Budget budget, const scheduler::Devices& devices,
                         std::uint64_t bytes);

/// Gives ranges of the scalars to the workers of each partition's device.
void sum_resident(Context& context, const ResidentBases& bases, Summation& summation,
                  scheduler::Budget budget);

}  // namespace pointmill::jobs
