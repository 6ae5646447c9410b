// Whether a Groth16 .zkey comes from a given circuit and setup.
#pragma once

#include "host/jobs/verify/inspection.hpp"

namespace pointmill::jobs {

/// Reads the files that `StructureOptions::circuit` and `setup` name, and checks the part of the
/// setup that the key is made from. Files that do not belong with the key are input errors.
Conclusion plan_circuit_check(Inspection& key, WeightedSums& sums);

}  // namespace pointmill::jobs
