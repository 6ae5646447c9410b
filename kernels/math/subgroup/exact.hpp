// Exact subgroup tests by endomorphism: Scott, "A note on group membership tests for G1, G2 and GT
// on BLS pairing-friendly curves", and on BN curves Dai, Lin, Zhao and Zhou, "Fast subgroup
// membership testings for G1, G2 and GT on pairing-friendly curves".
#pragma once

#include "kernels/math/curve/endomorphisms.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// `p` must be on the curve.
template <class Curve, FieldLanes F>
PM_FN Mask<F> in_subgroup_var(const Affine<F>& p) {
  [[maybe_unused]] constexpr Timing var = Timing::variable;
  if constexpr (Curve::cofactor_is_one) {
    return Mask<F>::every();
  } else if constexpr (!HasPairing<Curve>) {
    return is_zero(multiple_var<Curve, Curve::order>(p).z);
  } else {
    const Jacobian<F> zp = times_seed<Curve, var>(p);
    if constexpr (Curve::degree == 1) {  // phi(P) = [-z^2]P
      return equal_var(to_jacobian(phi<Curve>(p)), -times_seed<Curve, var>(zp));
    } else if constexpr (Curve::family == Family::bls12) {  // psi(P) = [z]P
      return equal_var(psi<Curve>(to_jacobian(p)), zp);
    } else {  // [z + 1]P + psi([z]P) + psi^2([z]P) = psi^3([2 z]P)
      const Jacobian<F> once = psi<Curve>(zp);
      const Jacobian<F> twice = psi<Curve>(once);
      const Jacobian<F> left =
          add<Curve, var>(add<Curve, var>(add<Curve, var>(zp, p), once), twice);
      return equal_var(left, doubled<Curve>(psi<Curve>(twice)));
    }
  }
}

/// Roughly how many field multiplications that takes.
template <class Curve>
constexpr double exact_test_products() {
  if constexpr (HasPairing<Curve>) {
    constexpr SignedBits seed(Curve::z_magnitude);
    const double times_seed =
        (6.2 * bit_length(seed.plus)) + (12.0 * std::popcount(seed.plus | seed.minus));
    return times_seed * (Curve::degree == 1 ? 2 : 0.95);
  } else {
    return 12.0 * bit_length(Curve::order);
  }
}

}  // namespace pointmill::kernels::inline PM_TARGET
