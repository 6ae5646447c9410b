// The chain of contributions of a .ptau or a Groth16 .zkey.
#pragma once

#include "host/jobs/verify/inspection.hpp"

namespace pointmill::jobs {

/// Lists the contributions, and checks each one's proof and where the chain ends. A beacon past
/// `StructureOptions::beacon_limit` is an input error.
void check_contributions(Inspection& inspection);

/// The last contribution to a `.ptau` that was not cut from a larger one has a hash of all its
/// powers.
Conclusion plan_last_challenge_check(Inspection& inspection, WeightedSums& sums);

}  // namespace pointmill::jobs
