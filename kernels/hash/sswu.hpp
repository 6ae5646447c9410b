// The simplified SWU map of Wahby and Boneh, "Fast and simple constant-time hashing to the
// BLS12-381 elliptic curve", with RFC 9380's constants and signs. No branch or address depends on the
// input.
#pragma once

#include "kernels/curve/endomorphisms.hpp"
#include "kernels/field/sqrt.hpp"
#include "kernels/hash/isogeny.hpp"
#include "kernels/hash/suite.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// A root of u / v or, where there is none, of Z u / v. v is not 0. One exponentiation in a prime
/// field, and two half-size ones in its extension.
template <class Curve, FieldLanes F>
PM_NOINLINE Root<F> sqrt_ratio(const F& u, const F& v) {
  using Fp = typename F::Base;
  const Fp z_root = constant<Fp, Suite<Curve>::z_root>();
  if constexpr (F::degree == 1) {
    const Root<F> root = root_of_ratio(u, v);
    return {select(root.found, root.value, root.value * z_root), root.found};
  } else {
    const F w = u * conjugate(v);  // u / v = w / norm(v)
    const Root<Fp> s = sqrt(norm(w));
    return {root_through_norm(select(s.found, w, w * constant<F, Suite<Curve>::z>()), norm(v),
                              select(s.found, s.value, s.value * z_root)),
            s.found};
  }
}

/// Onto the isogenous curve. Never infinity.
template <class Curve, FieldLanes F>
PM_NOINLINE Jacobian<F> sswu(const F& u) {
  using Isogenous = typename Suite<Curve>::Isogenous;
  const F a = constant<F, Isogenous::a>();
  const F b = constant<F, Isogenous::b>();
  const F z = constant<F, Suite<Curve>::z>();

  // The candidates are x = n / d and t x, and g(t x) = t^3 g(x).
  const F t = z * square(u);
  const F sum = square(t) + t;
  const F n = b * (sum + one<F>());
  const F d = a * select(is_zero(sum), z, -sum);
  const F d2 = square(d);
  const F d3 = d2 * d;
  const Root<F> root = sqrt_ratio<Curve>(sum_of_products(square(n) + (a * d2), n, b, d3), d3);

  const F x = select(root.found, n, t * n);
  const F y = select(root.found, root.value, t * u * root.value);
  return {x * d, negate_where(sgn0(u) ^ sgn0(y), y) * d3, d};
}

/// RFC 9380's `clear_cofactor`: [1 - z]P on G1, and on G2 the map of Budroni and Pintore,
/// [z^2 - z - 1]P + [z - 1]psi(P) + psi^2(2 P).
template <class Curve, FieldLanes F>
PM_FN Jacobian<F> clear_cofactor(const Jacobian<F>& p) {
  static_assert(Curve::family == Family::bls12);
  const auto minus = [](const Jacobian<F>& a, const Jacobian<F>& b) { return add<Curve, Timing::constant>(a, -b); };
  const Jacobian<F> q = minus(p, times_seed<Curve, Timing::constant>(p));  // [1 - z]P
  if constexpr (Curve::degree == 1) {
    return q;
  } else {
    const Jacobian<F> ends = minus(psi<Curve>(psi<Curve>(doubled<Curve>(p))), p);
    return minus(minus(ends, times_seed<Curve, Timing::constant>(q)), psi<Curve>(q));
  }
}

}  // namespace pointmill::kernels::inline PM_TARGET
