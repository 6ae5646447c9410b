// Key pairs whose public keys have uniform strings.
#pragma once

#include <cstdint>

#include "host/jobs/context.hpp"

namespace pointmill::jobs {

/// As `Engine::keygen`.
void keygen(Context& context, Group group, std::uint64_t count, const Sink& sink,
            const KeygenOptions& options);

}  // namespace pointmill::jobs
