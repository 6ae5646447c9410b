// The most memory that the process has held.
#pragma once

#include <cstdint>

namespace pointmill::cli {

/// Starts again from what is in use now. Where the system cannot, the peak stays the run's so far.
void reset_peak_memory();

/// Resident bytes.
std::uint64_t peak_memory();

}  // namespace pointmill::cli
