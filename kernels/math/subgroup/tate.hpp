// Step 1 of Algorithm 1 in Koshelev, El Housni and Fotiadis, "Batch subgroup membership testing on
// pairing-friendly curves": Tate pairings of small order, which reveal small torsion.
#pragma once

#include "kernels/math/curve/points.hpp"
#include "kernels/math/field/legendre.hpp"
#include "kernels/math/field/power.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// Whether a is a K-th power other than 0. The zeros and poles of a Miller function are bad points,
/// and are refused here because they give 0.
template <u64 K, FieldLanes F>
PM_FN Mask<F> is_nonzero_power(const F& a) {
  return is_zero(power_of_p<1, K>(a) - one<F>());
}

template <FieldLanes F>
PM_FN F tenth_power(const F& a) {
  return square(square(square(a)) * a);
}

/// The Miller function of Q (`which` = 0) or Q' (1), of order 11, up to 11th powers:
/// l11^4 (l22 l41)^2 l55 / (v2^4 (v4 v5)^2). For each of them `Curve::miller_lines` has the slope
/// and intercept of l11, l22, l41 and l55, then the x of [2]Q, [4]Q and [5]Q.
template <class Curve, FieldLanes F>
PM_NOINLINE F miller_11(const Affine<F>& p, unsigned which) {
  const auto entry = [&](unsigned i) { return constant<F, Curve::miller_lines>((11 * which) + i); };
  const auto line = [&](unsigned k) { return p.y - (entry(2 * k) * p.x) - entry((2 * k) + 1); };
  const auto vertical = [&](unsigned k) { return p.x - entry(8 + k); };
  const F numerator = square(line(0)) * line(1) * line(2);
  const F denominator = square(vertical(0)) * vertical(1) * vertical(2);
  return square(numerator * tenth_power(denominator)) * line(3);
}

/// Passes every point of the subgroup, and no point with torsion of the filter's orders. Symbols of
/// coprime orders share an exponentiation; two of the same order cannot. `p` must be on the curve.
template <class Curve, FieldLanes F>
PM_FN Mask<F> passes_tate_filter_var(const Affine<F>& p) {
  if constexpr (Curve::tate_filter == TateFilter::orders_3_11) {
    static_assert(Curve::b.c[0].word[0] == 4);
    const F order_3 = p.y - times<2>(one<F>());
    const F f = miller_11<Curve>(p, 0);
    const F merged = tenth_power(order_3) * order_3 * square(f) * f;
    return p.infinity |
           (is_nonzero_power<33>(merged) & is_nonzero_power<11>(miller_11<Curve>(p, 1)));
  } else if constexpr (Curve::tate_filter == TateFilter::orders_2_3) {
    static_assert(Curve::b.c[0].word[0] == 1);
    // The points of order 2 have x = -1, -beta and -beta^2; any two of them will do.
    const F order_2 = p.x + one<F>();
    const F merged = square((p.y - one<F>()) * order_2) * order_2;
    return p.infinity |
           (is_nonzero_power<6>(merged) & is_nonzero_square_var(p.x + constant<F, Curve::beta>()));
  } else {
    return Mask<F>::every();
  }
}

}  // namespace pointmill::kernels::inline PM_TARGET
