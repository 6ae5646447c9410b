// The scalar field of pallas.
#pragma once

#include "kernels/math/curve/parameters/pallas.hpp"

namespace pointmill::kernels::inline PM_TARGET::curves {

struct pallas_scalar_field {
  static constexpr auto modulus = pallas::order;
};

}  // namespace pointmill::kernels::inline PM_TARGET::curves
