// The bucket engine's input: a list of (key, point, sign). It sums the points of each key.
#pragma once

#include "kernels/api/steps.hpp"
#include "kernels/common/prelude.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// A point's index and a sign, in one word.
constexpr u32 term_of(size_t point, bool negative) {
  return static_cast<u32>(2 * point) + u32{negative};
}
constexpr u32 point_of(u32 term) { return term / 2; }
constexpr bool is_negative(u32 term) { return term % 2 != 0; }

struct Entries {
  u32* keys;  ///< `no_entry` leaves an entry out.
  u32* terms;

  constexpr void set(size_t slot, u32 key, size_t point, bool negative) const {
    keys[slot] = key;
    terms[slot] = term_of(point, negative);
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
