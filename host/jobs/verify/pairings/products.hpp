// Checks of products of pairings.
#pragma once

#include <vector>

#include "host/jobs/context.hpp"
#include "pointmill/pairing.hpp"

namespace pointmill::jobs {

std::vector<bool> check_pairings(Context& context, Group group, ByteView g1, ByteView g2,
                                 const PairingOptions& options);

}  // namespace pointmill::jobs
