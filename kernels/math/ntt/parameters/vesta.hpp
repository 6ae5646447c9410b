// The scalar field of vesta.
#pragma once

#include "kernels/math/curve/parameters/vesta.hpp"

namespace pointmill::kernels::inline PM_TARGET::curves {

struct vesta_scalar_field {
  static constexpr auto modulus = vesta::order;
};

}  // namespace pointmill::kernels::inline PM_TARGET::curves
