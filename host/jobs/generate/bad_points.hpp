// Invalid points, for test data. The same arguments give the same points on every back end.
#pragma once

#include <cstdint>

#include "kernels/api/worker.hpp"

namespace pointmill::jobs {

/// One point of the curve outside the subgroup. Needs a prime field, and a cofactor that is not 1.
kernels::Points point_outside_subgroup(kernels::PointSteps& steps, Group group);

/// Changes the middle of a coordinate in the listed records until they are well formed but off the
/// curve. `format` is resolved.
void move_off_curve(kernels::PointSteps& steps, Group group, const PointFormat& format,
                    kernels::Indices pending, Bytes& records);

/// Replaces the listed records, which are valid, with points outside the subgroup or, where there
/// are none, off the curve. It needs no additions, and so serves every group. A change depends on
/// the record, the seed and `first_position` plus the index.
void make_invalid(Group group, const PointFormat& format, std::uint64_t seed,
                  std::uint64_t first_position, const kernels::Indices& indices, Bytes& records);

}  // namespace pointmill::jobs
