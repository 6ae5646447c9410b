// Seeded test points. The same arguments give the same bytes on every back end.
#pragma once

#include <cstdint>
#include <vector>

#include "host/jobs/context.hpp"

namespace pointmill::jobs {

/// As `Engine::generate`.
std::vector<std::uint64_t> generate(Context& context, Group group, std::uint64_t count,
                                    const Sink& sink, const GenerateOptions& options);

}  // namespace pointmill::jobs
