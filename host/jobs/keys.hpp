// Where keys come from.
#pragma once

#include <cstdint>
#include <functional>

#include "kernels/api/worker.hpp"

namespace pointmill::jobs {

/// Gives a new, independent key at each call, from any thread.
using KeySource = std::function<kernels::Key()>;

/// From the operating system. Throws a system error if that has no randomness to give.
kernels::Key fresh_key();

/// What a seed is expanded for. Each purpose gets a key of its own.
enum class SeedUse : std::uint8_t { multiples, point_order, bad_positions, scalars, bad_points };

/// For test data only: anyone who knows the seed knows the key.
kernels::Key seeded_key(std::uint64_t seed, SeedUse use, std::uint32_t round = 0);

}  // namespace pointmill::jobs
