// The scalar field of bls12_381.
#pragma once

#include "kernels/math/curve/parameters/bls12_381.hpp"

namespace pointmill::kernels::inline PM_TARGET::curves {

struct bls12_381_scalar_field {
  static constexpr auto modulus = bls12_381::order;
};

}  // namespace pointmill::kernels::inline PM_TARGET::curves
