// The generators of scalar fields, whose powers are the roots of unity.
#pragma once

#include "pointmill/types.hpp"

namespace pointmill {

/// On both of its curves.
inline constexpr unsigned snarkjs_field_generator = 5;

/// gnark's and arkworks', and halo2's on the Pasta curves.
inline unsigned field_generator(Group group) {
  if (info(group).curve == "bls12-377") return 22;
  return info(group).curve == "bls12-381" ? 7 : 5;
}

}  // namespace pointmill
