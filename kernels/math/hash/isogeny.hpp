// Isogenies of odd degree, on Jacobian points.
#pragma once

#include "kernels/math/curve/points.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// (x, y) -> (x_numerator(x) / kernel(x)^2, y y_numerator(x) / kernel(x)^3). The polynomials are
/// made homogeneous in x and z^2, so there is no division, and the kernel and infinity give z = 0.
template <class Map, FieldLanes F>
PM_NOINLINE Jacobian<F> apply_isogeny(const Jacobian<F>& p) {
  constexpr unsigned kernel_degree = Map::kernel.size() - 1;
  constexpr unsigned x_degree = Map::x_numerator.size() - 1;
  constexpr unsigned y_degree = Map::y_numerator.size() - 1;
  static_assert(x_degree == (2 * kernel_degree) + 1 && y_degree == 3 * kernel_degree);

  Jacobian<F> image{constant<F, Map::x_numerator>(x_degree),
                    constant<F, Map::y_numerator>(y_degree),
                    constant<F, Map::kernel>(kernel_degree)};
  const F zz = square(p.z);
  F weight = zz;
  PM_NO_UNROLL
  for (unsigned k = 1; k <= y_degree; ++k) {
    if (k > 1) weight = weight * zz;
    image.y = sum_of_products(image.y, p.x, weight, constant<F, Map::y_numerator>(y_degree - k));
    if (k > x_degree) continue;
    image.x = sum_of_products(image.x, p.x, weight, constant<F, Map::x_numerator>(x_degree - k));
    if (k > kernel_degree) continue;
    image.z = sum_of_products(image.z, p.x, weight, constant<F, Map::kernel>(kernel_degree - k));
  }
  return {image.x, image.y * p.y, image.z * p.z};
}

}  // namespace pointmill::kernels::inline PM_TARGET
