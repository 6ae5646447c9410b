// The bucket engine's input: a list of (key, point, sign). It sums the points of each key.
#pragma once

#include "kernels/prelude.hpp"
#include "kernels/queue.hpp"

namespace pointmill::kernels::inline PM_TARGET {

struct Entries {
  u32* keys;   ///< `no_entry` leaves an entry out.
  u32* terms;  ///< 2 i for point i, and 2 i + 1 for its negative.

  constexpr void set(size_t slot, u32 key, size_t point, bool negative) const {
    keys[slot] = key;
    terms[slot] = static_cast<u32>(2 * point) + u32{negative};
  }
};

constexpr u32 point_of(u32 term) { return term / 2; }
constexpr bool is_negative(u32 term) { return term % 2 != 0; }

}  // namespace pointmill::kernels::inline PM_TARGET
