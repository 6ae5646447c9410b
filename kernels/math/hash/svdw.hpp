// The map of Shallue and van de Woestijne, "Construction of Rational Points on Elliptic Curves over
// Finite Fields", for a = 0, without inversions. No branch or address depends on the input.
#pragma once

#include "kernels/math/curve/points.hpp"
#include "kernels/math/hash/signs.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// n / d, where d is not 0.
template <class F>
struct Fraction {
  F n;
  F d;
};

/// The first of three x that has a y, signed by u; one of them has. Three exponentiations in a
/// prime field.
template <class Curve, Signs Rule, FieldLanes F>
PM_FN Jacobian<F> first_with_root(const Fraction<F> (&x)[3], const F& u) {
  // (x^3 + b) d^4, which is a square exactly if x has a y.
  const auto scaled_right_side = [](const Fraction<F>& c) {
    return sum_of_products(square(c.n), c.n, square(c.d) * c.d, constant<F, Curve::b>()) * c.d;
  };
  Fraction<F> chosen = x[2];
  PM_NO_UNROLL
  for (unsigned i = 2; i-- > 0;) {
    const Mask<F> has_y = is_square(scaled_right_side(x[i]));
    chosen = {select(has_y, x[i].n, chosen.n), select(has_y, x[i].d, chosen.d)};
  }
  const F d2 = square(chosen.d);
  const F y = root_of_ratio(scaled_right_side(chosen), square(d2)).value;
  return {chosen.n * chosen.d, with_sign_of<Rule>(u, y) * d2 * chosen.d, chosen.d};
}

/// RFC 9380's parametrisation, or that of Wahby and Boneh. Never infinity.
template <class Curve, class C, FieldLanes F>
PM_NOINLINE Jacobian<F> svdw(const F& u) {
  // Each has two poles; at both, the terms that would divide by zero are dropped.
  const F u2 = square(u);
  F left;   // the denominator of x1 and x2
  F right;  // that of x3
  if constexpr (C::signs == Signs::rfc) {
    const F t = u2 * constant<F, C::c1>();
    left = one<F>() + t;
    right = square(one<F>() - t);
  } else {
    left = u2 + constant<F, C::f_u0>();
    right = u2;
  }
  const Mask<F> pole = is_zero(left) | is_zero(right);
  const F kept_u = select(pole, zero<F>(), u);
  const F left2 = select(pole, zero<F>(), square(left));
  Fraction<F> x[3];
  x[0].d = x[1].d = select(pole, one<F>(), left);
  x[2].d = select(pole, one<F>(), right);

  if constexpr (C::signs == Signs::rfc) {
    const F centre = x[0].d * constant<F, C::c2>();
    const F offset = kept_u * constant<F, C::c3>();
    x[0].n = centre - offset;
    x[1].n = centre + offset;
    x[2].n = sum_of_products(x[2].d, constant<F, C::z>(), left2, constant<F, C::c4>());
  } else {
    x[0].n =
        sum_of_products(x[0].d, constant<F, C::x1_base>(), -square(kept_u), constant<F, C::s>());
    x[1].n = -(x[0].d * constant<F, C::u0>()) - x[0].n;
    x[2].n = sum_of_products(x[2].d, constant<F, C::u0>(), left2, constant<F, C::x3_factor>());
  }
  return first_with_root<Curve, C::signs>(x, u);
}

}  // namespace pointmill::kernels::inline PM_TARGET
