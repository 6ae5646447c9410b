// Running sums in XYZZ coordinates, for buckets where an inversion cannot be shared. For public
// points of any order.
#pragma once

#include "kernels/math/curve/jacobian.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// (x / zz, y / zzz). Infinity where zz = 0.
template <class F>
struct Xyzz {
  F x;
  F y;
  F zz;
  F zzz;
};

template <FieldLanes F>
PM_INLINE Xyzz<F> to_xyzz(const Affine<F>& p) {
  const F z = select(p.infinity, zero<F>(), one<F>());
  return {p.x, p.y, z, z};
}

template <FieldLanes F>
PM_INLINE Xyzz<F> to_xyzz(const Xyzz<F>& p) {
  return p;
}

/// sum += q, where `q` is `Affine` (cost: 6M + 2S and a sum of products) or `Xyzz` (4M more). It
/// costs 2M less if the caller knows that `sum` came straight from an affine point.
template <class Curve, FieldLanes F, PointLanes Point>
PM_INLINE void accumulate_var(Xyzz<F>& sum, const Point& q, bool sum_is_affine = false) {
  static_assert(F::width == 1, "the rare cases are branches");
  constexpr bool is_affine = std::same_as<Point, Affine<F>>;
  Mask<F> q_infinite;
  if constexpr (is_affine) {
    q_infinite = q.infinity;
  } else {
    q_infinite = is_zero_var(q.zz);
  }
  if (any(q_infinite)) return;
  if (any(is_zero_var(sum.zz))) {
    sum = to_xyzz(q);
    return;
  }

  Xyzz<F> p = sum;  // over the common denominator
  if constexpr (!is_affine) p = {p.x * q.zz, p.y * q.zzz, p.zz * q.zz, p.zzz * q.zzz};
  F dx = q.x;
  F dy = q.y;
  if (!sum_is_affine) {
    dx = dx * sum.zz;
    dy = dy * sum.zzz;
  }
  dx = dx - p.x;
  dy = dy - p.y;
  // A doubling is the same with the tangent's slope, and no cube in the new x.
  const bool doubles = any(is_zero_var(dx)) && any(is_zero_var(dy));
  if (doubles) {
    dy = times<3>(square(p.x));
    if constexpr (HasLinearTerm<Curve>) dy = dy + (square(p.zz) * constant<F, Curve::a>());
    dx = times<2>(p.y);
  }
  // Opposite points give zz = 0.
  const F dx2 = square(dx);
  const F dx3 = dx2 * dx;
  const F scaled_x = p.x * dx2;
  F x = square(dy) - times<2>(scaled_x);
  if (!doubles) x = x - dx3;
  sum = {x, sum_of_products(dy, scaled_x - x, -p.y, dx3), p.zz * dx2, p.zzz * dx3};
}

}  // namespace pointmill::kernels::inline PM_TARGET
