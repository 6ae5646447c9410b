// The first step of Elligator Squared: from a point P of the subgroup to a uniform one of the
// points on the isogenous curve that decode to P. Without this torsion the strings are easy to tell
// from random. Not constant-time.
#pragma once

#include "kernels/math/curve/fixed_base.hpp"
#include "kernels/math/hash/maps.hpp"
#include "kernels/math/random/draws.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// A curve of prime order: P itself, or V([1 / 3]P) with V the dual isogeny.
template <class F, class Curve>
struct LiftPrimeOrderTask {
  const StoredAffine<Curve>* points;
  size_t count;
  StoredJacobian<Curve>* out;

  PM_FN void operator()(size_t number) const {
    const Pack<F> pack(number, count);
    const Affine<F> p = load_point(points, pack);
    if constexpr (Suite<Curve>::lift == Lift::identity) {
      store_point(to_jacobian(p), out, pack);
    } else {
      const Jacobian<F> third = multiple_var<Curve, Suite<Curve>::lift_multiplier>(p);
      store_point(apply_isogeny<typename Suite<Curve>::DualIsogeny>(third), out, pack);
    }
  }
};

/// BLS12-381 G1: V([n]P) + [a]T1 + [b]T2, with V the dual isogeny and n = 1 / (11 (1 - z)) modulo
/// r. T1 and T2 generate the torsion of the isogenous curve, of which the image of V is only an
/// eleventh.
template <class F, class Curve>
struct LiftG1Task {
  const StoredAffine<Curve>* points;
  size_t count;
  Draws draws;
  const StoredAffine<Curve>* tables[2];
  StoredJacobian<Curve>* out;

  PM_FN void operator()(size_t number) const {
    constexpr Timing var = Timing::variable;
    const Pack<F> pack(number, count);
    // n = (1 - z) / 11 * z^4 (z + 1)^2, and on the subgroup z^2 = -phi.
    constexpr SignedBits factor(Suite<Curve>::lift_factor);
    const Jacobian<F> q = multiple<Curve, var>(load_point(points, pack), factor);
    const Jacobian<F> squared = add<Curve, var>(
        add<Curve, var>(doubled<Curve>(times_seed<Curve, var>(q)), q), -phi<Curve>(q));
    Jacobian<F> sum =
        apply_isogeny<typename Suite<Curve>::DualIsogeny>(phi<Curve>(phi<Curve>(squared)));

    constexpr auto orders = Suite<Curve>::torsion_orders;
    PM_UNROLL
    for (unsigned k = 0; k < 2; ++k) {
      Integer<2> coefficient[F::width];
      for (unsigned lane = 0; lane < F::width; ++lane)
        coefficient[lane] = draws.below(orders[k], pack[lane], k);
      sum = add_fixed_multiple<typename Suite<Curve>::Isogenous, var>(
          sum, tables[k], bit_length(orders[k]), coefficient);
    }
    store_point(sum, out, pack);
  }
};

/// One round of drawing uniform points of the whole curve: a random x, kept if it has a y.
template <class F, class Curve>
struct RandomPointTask {
  Round round;
  StoredAffine<Curve>* out;

  PM_FN void operator()(size_t number) const {
    const RoundPack<F> pack(round, number);
    Chunks<F::degree + 1> random[F::width];
    for (unsigned lane = 0; lane < F::width; ++lane)
      random[lane] = round.chunks<F::degree + 1>(pack[lane], 0);
    const F x = chunks_to_field<F>([&](unsigned lane) { return random[lane].bytes(0); },
                                   {Suite<Curve>::chunk_size});
    const Root<F> y = sqrt(right_side<Curve>(x));
    const auto sign =
        Mask<F>::where([&](unsigned lane) { return *random[lane].bytes(F::degree) & 1; });
    store_point(
        Affine<F>{x, negate_where(sign, y.value), {}},
        [&](unsigned lane) { return out + pack[lane]; }, y.found);
    pack.retire(y.found);
  }
};

/// BLS12-381 G2: V([n]P + psi(R) - [z]R) for a uniform R, with n = 1 / (-3 (4 z^2 - 2 z - 1))
/// modulo r. psi - z has the kernel G2, so it takes R to a uniform point of the cofactor part.
template <class F, class Curve>
struct LiftG2Task {
  const StoredAffine<Curve>* points;
  const StoredAffine<Curve>* random_points;
  size_t count;
  StoredJacobian<Curve>* out;

  PM_FN void operator()(size_t number) const {
    static_assert(Curve::z_is_negative);
    constexpr Timing var = Timing::variable;
    constexpr auto n = Suite<Curve>::lift_digits;
    static constexpr SignedBits multiplier[] = {SignedBits(n[0]), SignedBits(n[1]),
                                                SignedBits(n[2]), SignedBits(n[3]),
                                                SignedBits(Curve::z_magnitude)};
    const Pack<F> pack(number, count);
    // [|z|] = -psi holds for P, which is in the subgroup. It does not for R.
    Affine<F> term[5];
    term[0] = load_point(points, pack);
    PM_NO_UNROLL
    for (unsigned k = 1; k < 4; ++k) term[k] = -psi<Curve>(term[k - 1]);
    term[4] = load_point(random_points, pack);

    Jacobian<F> sum = infinity<F>();
    PM_NO_UNROLL
    for (unsigned bit = 64; bit-- > 0;) {
      sum = doubled<Curve>(sum);
      PM_NO_UNROLL
      for (unsigned k = 0; k < 5; ++k) add_digit<Curve, var>(sum, term[k], multiplier[k], bit);
    }
    sum = add<Curve, var>(sum, psi<Curve>(term[4]));
    store_point(apply_isogeny<typename Suite<Curve>::DualIsogeny>(sum), out, pack);
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
