// Multi-scalar multiplication, over points that stream past or that stay on devices.
#pragma once

#include "host/jobs/msm/bases.hpp"
#include "host/jobs/msm/scalars.hpp"

namespace pointmill::jobs {

/// `points` has one section, here and below.
ResidentBases prepare(Context& context, PointQueue points, const PrepareOptions& options);

Bytes msm(Context& context, PointQueue points, const Scalars& scalars, const MsmOptions& options);
Bytes msm(Context& context, const ResidentBases& bases, const Scalars& scalars,
          const SumOptions& options);

}  // namespace pointmill::jobs
