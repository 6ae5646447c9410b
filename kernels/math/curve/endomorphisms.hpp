// Cheap maps from a pairing curve to itself. They act as multiplications only on the subgroup.
#pragma once

#include "kernels/math/curve/jacobian.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// (beta x, y). On the subgroup it is [lambda], and lambda = -z^2 in the BLS12 family.
template <class Curve, PointLanes Point>
PM_INLINE Point phi(Point p) {
  p.x = p.x * constant<typename decltype(Point::x)::Base, Curve::beta>();
  return p;
}

/// Untwist, Frobenius, twist. On G2 it is [p], and p = z modulo r in the BLS12 family.
template <class Curve, PointLanes Point>
PM_NOINLINE Point psi(Point p) {
  using F = decltype(Point::x);
  p.x = conjugate(p.x) * constant<F, Curve::psi_factors>(0);
  p.y = conjugate(p.y) * constant<F, Curve::psi_factors>(1);
  if constexpr (requires { p.z; }) p.z = conjugate(p.z);
  return p;
}

/// [z]p, for the curve's seed z and any point.
template <class Curve, Timing T, PointLanes Point>
PM_INLINE auto times_seed(const Point& p) {
  constexpr SignedBits magnitude(Curve::z_magnitude);
  auto product = multiple<Curve, T>(p, magnitude);
  if constexpr (Curve::z_is_negative) {
    return -product;
  } else {
    return product;
  }
}

}  // namespace pointmill::kernels::inline PM_TARGET
