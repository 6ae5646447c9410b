// What a group's parameters hold, and the types that follow from them.
//
// tools/derive_constants.py writes one struct for each group, into parameters/. The curve is
// y^2 = x^3 + a x + b over the extension of `Prime` of `degree` 1 or 2, and `a` is left out where
// it is 0. A curve that is only passed through, on the way to a group, has just those members.
#pragma once

#include "kernels/math/field/addition_chain.hpp"
#include "kernels/math/field/elements.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// A `plain` curve has no pairing. A `montgomery` one is kept in Weierstrass
/// form, and its x is shifted only in records and in Elligator 2.
enum class Family : u8 { bls12, bn, plain, montgomery };

/// The orders of the Tate pairings in step 1 of Algorithm 1.
enum class TateFilter : u8 { none, orders_2_3, orders_3_11 };

/// A curve's coordinates in a target's lanes.
template <class Target, class Curve>
using FieldOf = Extension<typename Target::template Fp<typename Curve::Prime>, Curve::degree>;

template <class Curve>
using Coordinate = Element<Modulus<typename Curve::Prime>::words, Curve::degree>;

template <class Curve>
concept HasPairing = Curve::family == Family::bls12 || Curve::family == Family::bn;

/// Whether MSMs may split their scalars by the endomorphism (beta x, y).
template <class Curve>
concept HasGlv = requires { Curve::glv_basis; };

template <class Curve>
concept HasLinearTerm = requires { Curve::a; };

/// x^3 + a x + b. Magnitude 2.
template <class Curve, FieldLanes F>
PM_FN F right_side(const F& x) {
  F factor = square(x);
  if constexpr (HasLinearTerm<Curve>) factor = factor + constant<F, Curve::a>();
  return (factor * x) + constant<F, Curve::b>();
}

}  // namespace pointmill::kernels::inline PM_TARGET
