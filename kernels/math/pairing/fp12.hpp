// The field in which pairings take their values, and the final exponentiation.
//
// `Pairing` is a struct of parameters/. Fp12 is Fp6 with w^2 = v, so c0 holds the coefficients of
// 1, w^2 and w^4, and c1 those of w, w^3 and w^5.
#pragma once

#include "kernels/math/curve/jacobian.hpp"
#include "kernels/math/field/power.hpp"

namespace pointmill::kernels::inline PM_TARGET {

template <class Pairing, class Fp>
using Fp6 = Cubic<Fp2<Fp>, Pairing::xi_real>;

template <class Pairing, class Fp>
using Fp12 = Quadratic<Fp6<Pairing, Fp>>;

/// Out of line, as each is twelve times the code of a prime field's.
template <class F>
PM_NOINLINE F load_value(const Stored<F>* values, const u32 (&index)[F::width]) {
  return load<F>([&](unsigned lane) { return values + index[lane]; });
}

template <class F>
PM_NOINLINE void store_value(const F& f, Stored<F>* values, const Pack<F>& pack) {
  store(f, [&](unsigned lane) { return values + pack[lane]; });
}

template <class F>
PM_NOINLINE F unit_value() {
  return one<F>();
}

/// (a w^k)^p over w^k, for k from 1 to 5.
template <class Pairing, class F>
PM_NOINLINE F frobenius_term(const F& a, unsigned k) {
  return conjugate(a) * constant<F, Pairing::frobenius>(k - 1);
}

/// f^p.
template <class Pairing, class F>
PM_NOINLINE F frobenius(const F& f) {
  const auto term = [](const auto& a, unsigned k) { return frobenius_term<Pairing>(a, k); };
  return {{conjugate(f.c0.c0), term(f.c0.c1, 2), term(f.c0.c2, 4)},
          {term(f.c1.c0, 1), term(f.c1.c1, 3), term(f.c1.c2, 5)}};
}

/// 3 a + 2 b, reduced.
template <class F>
PM_NOINLINE F thrice_plus_twice(const F& a, const F& b) {
  return reduced(times<2>(a + b) + a);
}

/// (a + b s)^2 as its two coefficients, where s^2 = xi. Cost: 3S.
template <class Six, class F>
PM_NOINLINE Quadratic<F> square_in_fp4(const F& a, const F& b) {
  const F aa = square(a);
  const F bb = square(b);
  return {aa + Six::times_xi(bb), square(a + b) - aa - bb};
}

/// f^2, if f^(p^4 - p^2 + 1) = 1: Granger and Scott, "Faster squaring in the cyclotomic subgroup
/// of sixth degree extensions", over Fp4 with s = w^3. Cost: 9S in Fp2. Magnitude 1.
template <class F>
PM_NOINLINE F cyclotomic_square(const F& f) {
  using Six = decltype(F::c0);
  const auto a = square_in_fp4<Six>(f.c0.c0, f.c1.c1);
  const auto b = square_in_fp4<Six>(f.c1.c0, f.c0.c2);
  const auto c = square_in_fp4<Six>(f.c0.c1, f.c1.c2);
  const Six negated = -f.c0;
  return {{thrice_plus_twice(a.c0, negated.c0), thrice_plus_twice(b.c0, negated.c1),
           thrice_plus_twice(c.c0, negated.c2)},
          {thrice_plus_twice(Six::times_xi(c.c1), f.c1.c0), thrice_plus_twice(a.c1, f.c1.c1),
           thrice_plus_twice(b.c1, f.c1.c2)}};
}

/// a / b for such a b, whose inverse is its conjugate.
template <class F>
PM_NOINLINE F cyclotomic_quotient(const F& a, const F& b) {
  return a * conjugate(b);
}

/// f^z for such an f, and the curve's seed z.
template <class Pairing, class F>
PM_NOINLINE F power_of_seed(const F& f) {
  constexpr SignedBits z(Pairing::G1::z_magnitude);
  F result = f;
  PM_NO_UNROLL
  for (unsigned bit = bit_length(z.plus) - 1; bit-- > 0;) {
    result = cyclotomic_square(result);
    if (((z.plus >> bit) & 1) != 0) result = result * f;
    if (((z.minus >> bit) & 1) != 0) result = cyclotomic_quotient(result, f);
  }
  if constexpr (Pairing::G1::z_is_negative) result.c1 = -result.c1;
  return result;
}

/// f^((p^6 - 1) (p^2 + 1)), which is cyclotomic.
template <class Pairing, class F>
PM_NOINLINE F easy_power(const F& f) {
  const F unitary = conjugate(f) * inverse(f);
  return frobenius<Pairing>(frobenius<Pairing>(unitary)) * unitary;
}

/// f^(m (p^12 - 1) / r), where m is coprime to r and the same as snarkjs's: 3 on BLS12 curves, and
/// 2 z (6 z^2 + 3 z + 1) on BN curves. 0 gives 0.
template <class Pairing, class F>
PM_FN F final_exponentiation(const F& miller_value) {
  const auto to_z = [](const F& a) { return power_of_seed<Pairing>(a); };
  const auto to_p = [](const F& a) { return frobenius<Pairing>(a); };
  const F f = easy_power<Pairing>(miller_value);
  if constexpr (Pairing::G1::family == Family::bls12) {
    // 3 (p^4 - p^2 + 1) / r = (z - 1)^2 (z + p) (z^2 + p^2 - 1) + 3.
    F a = cyclotomic_quotient(to_z(f), f);
    a = cyclotomic_quotient(to_z(a), a);
    a = to_z(a) * to_p(a);
    a = cyclotomic_quotient(to_z(to_z(a)) * to_p(to_p(a)), a);
    return a * cyclotomic_square(f) * f;
  } else {
    // With A = 12 z^3 + 6 z^2 + 6 z and B = A - 2 z, the exponent that is left is
    // (B - 1) p^3 + A p^2 + B p + A + 6 z^2 + 1.
    const F f_2z = cyclotomic_square(to_z(f));
    const F f_6z = cyclotomic_square(f_2z) * f_2z;
    const F f_6zz = to_z(f_6z);
    const F a = to_z(cyclotomic_square(f_6zz)) * f_6zz * f_6z;
    const F b = cyclotomic_quotient(a, f_2z);
    return to_p(to_p(to_p(cyclotomic_quotient(b, f)) * a) * b) * a * f_6zz * f;
  }
}

}  // namespace pointmill::kernels::inline PM_TARGET
