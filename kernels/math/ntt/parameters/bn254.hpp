// The scalar field of bn254.
#pragma once

#include "kernels/math/curve/parameters/bn254.hpp"

namespace pointmill::kernels::inline PM_TARGET::curves {

struct bn254_scalar_field {
  static constexpr auto modulus = bn254::order;
};

}  // namespace pointmill::kernels::inline PM_TARGET::curves
