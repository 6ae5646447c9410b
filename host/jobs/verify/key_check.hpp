// What a proving or verifying key shows by itself.
#pragma once

#include "host/jobs/verify/inspection.hpp"

namespace pointmill::jobs {

/// What single points show: secrets that everyone knows, and stored pairing lines and values.
void check_key_points(Inspection& inspection);

/// Compares the key's points in G1 with their twins in G2.
Conclusion plan_twins_check(Inspection& inspection, WeightedSums& sums);

}  // namespace pointmill::jobs
