// RFC 9380's clear_cofactor. No branch or address depends on the point.
#pragma once

#include "kernels/math/curve/endomorphisms.hpp"

namespace pointmill::kernels::inline PM_TARGET {

template <class Curve, FieldLanes F>
PM_FN Jacobian<F> clear_cofactor(const Jacobian<F>& p) {
  constexpr Timing fixed = Timing::constant;
  [[maybe_unused]] const auto plus = [](const Jacobian<F>& a, const Jacobian<F>& b) {
    return add<Curve, fixed>(a, b);
  };
  if constexpr (Curve::cofactor_is_one) {
    return p;
  } else if constexpr (Curve::family == Family::montgomery) {
    return doubled<Curve>(doubled<Curve>(doubled<Curve>(p)));
  } else if constexpr (Curve::family == Family::bn) {
    // [z]P + psi([3 z]P) + psi^2([z]P) + psi^3(P): Fuentes-Castaneda, Knapp and
    // Rodriguez-Henriquez, "Faster hashing to G2".
    const Jacobian<F> q = times_seed<Curve, fixed>(p);
    const Jacobian<F> inner = psi<Curve>(plus(q, psi<Curve>(p)));
    return plus(q, psi<Curve>(plus(plus(doubled<Curve>(q), q), inner)));
  } else if constexpr (Curve::degree == 1) {
    return plus(p, -times_seed<Curve, fixed>(p));  // [1 - z]P
  } else {
    // [z^2 - z - 1]P + [z - 1]psi(P) + psi^2(2 P): Budroni and Pintore, "Efficient hash maps to G2
    // on BLS curves".
    const Jacobian<F> q = plus(times_seed<Curve, fixed>(p), -p);
    const Jacobian<F> ends = plus(psi<Curve>(psi<Curve>(doubled<Curve>(p))), -p);
    return plus(plus(ends, times_seed<Curve, fixed>(q)), psi<Curve>(q));
  }
}

}  // namespace pointmill::kernels::inline PM_TARGET
