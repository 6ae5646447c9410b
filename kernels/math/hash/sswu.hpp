// The simplified SWU map of Wahby and Boneh, "Fast and simple constant-time hashing to the
// BLS12-381 elliptic curve". No branch or address depends on the input.
#pragma once

#include "kernels/math/curve/points.hpp"
#include "kernels/math/hash/signs.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// A root of u / v or, where there is none, of Z u / v. v is not 0. One exponentiation in a prime
/// field, and two half-size ones in its extension.
template <class Constants, FieldLanes F>
PM_NOINLINE Root<F> sqrt_ratio(const F& u, const F& v) {
  using Fp = typename F::Base;
  const Fp z_root = constant<Fp, Constants::z_root>();
  if constexpr (F::degree == 1) {
    const Root<F> root = root_of_ratio(u, v);
    return {select(root.found, root.value, root.value * z_root), root.found};
  } else {
    const F w = u * conjugate(v);  // u / v = w / norm(v)
    const Root<Fp> s = sqrt(norm(w));
    return {root_through_norm(select(s.found, w, w * constant<F, Constants::z>()), norm(v),
                              select(s.found, s.value, s.value * z_root)),
            s.found};
  }
}

/// Onto `Image`, which has a != 0. Never infinity.
template <class Image, class Constants, FieldLanes F>
PM_NOINLINE Jacobian<F> sswu(const F& u) {
  const F a = constant<F, Image::a>();
  const F b = constant<F, Image::b>();
  const F z = constant<F, Constants::z>();

  // The candidates are x = n / d and t x, and g(t x) = t^3 g(x).
  const F t = z * square(u);
  const F sum = square(t) + t;
  const F n = b * (sum + one<F>());
  const F d = a * select(is_zero(sum), constant<F, Constants::pole>(), -sum);
  const F d2 = square(d);
  const F d3 = d2 * d;
  const Root<F> root = sqrt_ratio<Constants>(sum_of_products(square(n) + (a * d2), n, b, d3), d3);

  const F x = select(root.found, n, t * n);
  const F y = select(root.found, root.value, t * u * root.value);
  return {x * d, with_sign_of<Constants::signs>(u, y) * d3, d};
}

}  // namespace pointmill::kernels::inline PM_TARGET
