// What a public `Bases` holds, and its tie to the engine that made it.
#pragma once

#include <memory>

#include "host/jobs/msm/bases.hpp"
#include "pointmill/engine.hpp"

namespace pointmill::jobs {

using SharedBases = std::shared_ptr<const detail::PreparedBases>;

SharedBases share_bases(const Context& context, ResidentBases bases);

/// Throws a usage error unless the engine of `context` prepared them.
const ResidentBases& own_bases(const Context& context, const SharedBases& prepared);

}  // namespace pointmill::jobs
