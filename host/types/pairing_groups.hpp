// The two groups of a curve with a pairing.
#pragma once

#include "pointmill/types.hpp"

namespace pointmill {

/// `g1` is G1 of a curve that `has_pairing`. Its G2 is the next enumerator.
constexpr Group g2_of(Group g1) { return static_cast<Group>(static_cast<std::uint8_t>(g1) + 1); }

/// G1 of the curve that has `group`, which `has_pairing`.
inline Group g1_of(Group group) {
  return static_cast<Group>(static_cast<std::uint8_t>(group) + 1 - info(group).degree);
}

}  // namespace pointmill
