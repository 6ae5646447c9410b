// The scalar field of bls12_377.
#pragma once

#include "kernels/math/curve/parameters/bls12_377.hpp"

namespace pointmill::kernels::inline PM_TARGET::curves {

struct bls12_377_scalar_field {
  static constexpr auto modulus = bls12_377::order;
};

}  // namespace pointmill::kernels::inline PM_TARGET::curves
