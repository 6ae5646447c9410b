// Seeded test scalars.
#pragma once

#include <cstddef>
#include <cstdint>

#include "pointmill/options.hpp"

namespace pointmill::jobs {

/// As `pointmill::generate_scalars`.
Bytes generate_scalars(Group group, std::size_t count, std::uint64_t seed,
                       Distribution distribution, std::uint64_t first);

}  // namespace pointmill::jobs
