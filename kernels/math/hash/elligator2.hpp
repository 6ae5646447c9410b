// Elligator 2 and its inverse: Bernstein, Hamburg, Krasnova and Lange, "Elligator: Elliptic-curve
// points indistinguishable from uniform random strings", with RFC 9380's signs and the field's
// `non_square` as Z. No branch or address depends on the input.
#pragma once

#include "kernels/math/curve/points.hpp"
#include "kernels/math/field/sqrt.hpp"
#include "kernels/math/hash/suite.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// Never infinity. -1 / Z is not a square, so there is no pole.
template <class Curve, FieldLanes F>
PM_NOINLINE Jacobian<F> elligator2(const F& u) {
  const F a = constant<F, Suite<Curve>::montgomery_a>();
  // The candidates are x = -a / d and t x, and g(t x) = t g(x).
  const F t = times<F::Prime::non_square>(square(u));
  const F d = t + one<F>();
  const F d2 = square(d);
  const F d3 = d2 * d;
  const Root<F> root = root_of_ratio(a * ((square(a) * t) - d2), d3);
  const F n = -select(root.found, a, a * t);
  const F y = select(root.found, root.value, root.value * u);
  return {sum_of_products(n, d, d2, constant<F, Curve::x_shift>()),
          negate_where(sgn0(y) ^ root.found, y) * d3, d};
}

/// The preimage of `p` that is not large. Half of all points have one.
template <class Curve, FieldLanes F>
PM_NOINLINE Root<F> elligator2_preimage(const Affine<F>& p) {
  const F x = p.x - constant<F, Curve::x_shift>();
  const F shifted = x + constant<F, Suite<Curve>::montgomery_a>();
  const Mask<F> odd = sgn0(p.y);
  const Root<F> u =
      root_of_ratio(-select(odd, shifted, x), times<F::Prime::non_square>(select(odd, x, shifted)));
  return {negate_where(is_large(u.value), u.value), u.found & ~p.infinity};
}

}  // namespace pointmill::kernels::inline PM_TARGET
