// Whether a file holds the powers of one secret, and their Lagrange forms.
#pragma once

#include <optional>

#include "host/jobs/verify/inspection.hpp"

namespace pointmill::jobs {

/// What single points show: the generators, and a tau of 0, 1 or -1. Returns tau G2, from the file
/// or from `StructureOptions::tau_g2`, if there is a valid one.
std::optional<Point> check_setup_points(Inspection& inspection);

Conclusion plan_setup_check(Inspection& inspection, const std::optional<Point>& tau_g2,
                            WeightedSums& sums);

}  // namespace pointmill::jobs
