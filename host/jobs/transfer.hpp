// Points on their way from one device to another.
#pragma once

#include "kernels/api/worker.hpp"

namespace pointmill::jobs {

/// The points that were written as these records in `transfer_format`. Zeros are infinity even on
/// Curve25519, which writes that like its point of order 2; so that point cannot travel.
kernels::Points read_transferred(kernels::PointSteps& steps, Group group, ByteView records);
void read_transferred(kernels::PointSteps& steps, Group group, ByteView records,
                      const kernels::Points& out);

}  // namespace pointmill::jobs
