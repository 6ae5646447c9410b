// Multi-scalar multiplication, over points that stream past or that stay on a device.
#pragma once

#include "host/jobs/point_pass.hpp"

namespace pointmill::jobs {

/// Valid points on one device of the context that made them.
struct ResidentBases {
  Group group = Group::bls12_381_g1;
  kernels::BaseTable table;
  scheduler::Device* device = nullptr;
};

/// `points` has one section, here and below.
ResidentBases prepare(Context& context, PointQueue points, const PrepareOptions& options);

Bytes msm(Context& context, PointQueue points, ByteView scalars, const MsmOptions& options);
Bytes msm(Context& context, const ResidentBases& bases, const kernels::ScalarView& scalars,
          const SumOptions& options);

}  // namespace pointmill::jobs
