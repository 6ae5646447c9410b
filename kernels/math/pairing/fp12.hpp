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

// The powers and products below work in place. A GPU reserves the deepest stack for every thread
// that it can hold, and nvcc gives each temporary a place of its own.

template <class Pairing, class F>
PM_NOINLINE void raise_to_p(F& f) {
  const auto term = [](const auto& a, unsigned k) { return frobenius_term<Pairing>(a, k); };
  f = {{conjugate(f.c0.c0), term(f.c0.c1, 2), term(f.c0.c2, 4)},
       {term(f.c1.c0, 1), term(f.c1.c1, 3), term(f.c1.c2, 5)}};
}

template <class F>
PM_NOINLINE void multiply_by(F& a, const F& b) {
  a = a * b;
}

/// f^(p^6): the inverse of a cyclotomic f, one with f^(p^4 - p^2 + 1) = 1.
template <class F>
PM_NOINLINE void conjugate_in_place(F& f) {
  f.c1 = -f.c1;
}

/// For a cyclotomic b.
template <class F>
PM_INLINE void divide_by(F& a, const F& b) {
  conjugate_in_place(a);
  multiply_by(a, b);
  conjugate_in_place(a);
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

/// Granger and Scott, "Faster squaring in the cyclotomic subgroup of sixth degree extensions", over
/// Fp4 with s = w^3. Cost: 9S in Fp2. Magnitude 1.
template <class F>
PM_NOINLINE void square_cyclotomic(F& f) {
  using Six = decltype(F::c0);
  const auto a = square_in_fp4<Six>(f.c0.c0, f.c1.c1);
  const auto b = square_in_fp4<Six>(f.c1.c0, f.c0.c2);
  const auto c = square_in_fp4<Six>(f.c0.c1, f.c1.c2);
  const Six negated = -f.c0;
  f.c0 = {thrice_plus_twice(a.c0, negated.c0), thrice_plus_twice(b.c0, negated.c1),
          thrice_plus_twice(c.c0, negated.c2)};
  f.c1 = {thrice_plus_twice(Six::times_xi(c.c1), f.c1.c0), thrice_plus_twice(a.c1, f.c1.c1),
          thrice_plus_twice(b.c1, f.c1.c2)};
}

/// f^z for a cyclotomic f, and the curve's seed z.
template <class Pairing, class F>
PM_NOINLINE void raise_to_z(F& f) {
  constexpr SignedBits z(Pairing::G1::z_magnitude);
  const F base = f;
  PM_NO_UNROLL
  for (unsigned bit = bit_length(z.plus) - 1; bit-- > 0;) {
    square_cyclotomic(f);
    if (((z.plus >> bit) & 1) != 0) multiply_by(f, base);
    if (((z.minus >> bit) & 1) != 0) divide_by(f, base);
  }
  if constexpr (Pairing::G1::z_is_negative) conjugate_in_place(f);
}

/// f^((p^6 - 1) (p^2 + 1)), which is cyclotomic.
template <class Pairing, class F>
PM_NOINLINE void make_cyclotomic(F& f) {
  F other = inverse(f);
  conjugate_in_place(f);
  multiply_by(f, other);
  other = f;
  raise_to_p<Pairing>(f);
  raise_to_p<Pairing>(f);
  multiply_by(f, other);
}

/// Raises a cyclotomic f to 3 (p^4 - p^2 + 1) / r = (z - 1)^2 (z + p) (z^2 + p^2 - 1) + 3.
template <class Pairing, class F>
PM_NOINLINE void finish_on_bls12(F& f) {
  F a = f;
  F b = f;
  for (int factor = 0; factor < 2; ++factor) {  // z - 1
    raise_to_z<Pairing>(a);
    divide_by(a, b);
    b = a;
  }
  raise_to_z<Pairing>(a);  // z + p
  raise_to_p<Pairing>(b);
  multiply_by(a, b);

  b = f;  // 3
  square_cyclotomic(f);
  multiply_by(f, b);
  divide_by(f, a);  // z^2 + p^2 - 1
  b = a;
  for (int factor = 0; factor < 2; ++factor) {
    raise_to_z<Pairing>(a);
    raise_to_p<Pairing>(b);
  }
  multiply_by(f, a);
  multiply_by(f, b);
}

/// Raises a cyclotomic f to 2 z (6 z^2 + 3 z + 1) (p^4 - p^2 + 1) / r. With A = 12 z^3 + 6 z^2 + 6
/// z and B = A - 2 z, that is (B - 1) p^3 + A p^2 + B p + A + 6 z^2 + 1. The comments give
/// exponents.
template <class Pairing, class F>
PM_NOINLINE void finish_on_bn(F& f) {
  F b = f;
  raise_to_z<Pairing>(b);
  square_cyclotomic(b);  // 2 z
  F a = b;
  square_cyclotomic(a);
  multiply_by(a, b);  // 6 z
  F c = a;
  raise_to_z<Pairing>(c);  // 6 z^2
  multiply_by(a, c);
  F low = f;
  multiply_by(low, c);  // 6 z^2 + 1
  square_cyclotomic(c);
  raise_to_z<Pairing>(c);
  multiply_by(a, c);  // A
  conjugate_in_place(b);
  multiply_by(b, a);  // B

  conjugate_in_place(f);
  multiply_by(f, b);
  raise_to_p<Pairing>(f);
  multiply_by(f, a);
  raise_to_p<Pairing>(f);
  multiply_by(f, b);
  raise_to_p<Pairing>(f);
  multiply_by(f, a);
  multiply_by(f, low);
}

/// Raises f to a multiple of (p^12 - 1) / r by a number coprime to r, the same as snarkjs's. 0
/// stays 0.
template <class Pairing, class F>
PM_FN void final_exponentiation(F& f) {
  make_cyclotomic<Pairing>(f);
  if constexpr (Pairing::G1::family == Family::bls12) {
    finish_on_bls12<Pairing>(f);
  } else {
    finish_on_bn<Pairing>(f);
  }
}

}  // namespace pointmill::kernels::inline PM_TARGET
