// Modular arithmetic on single integers, in plain C++: for constants, scalars and portable builds.
#pragma once

#include "kernels/math/field/integer.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// A field element's coefficients, lowest first: plain integers in a curve's parameters, and the
/// target's Montgomery residues in resident memory. Always below p.
template <unsigned N, unsigned Degree>
struct Element {
  static constexpr unsigned words = N;
  static constexpr unsigned degree = Degree;
  Integer<N> c[Degree];
};

template <unsigned N, class... Hex>
constexpr Element<N, sizeof...(Hex)> element(const Hex&... coefficients) {
  return {{hex<N>(coefficients)...}};
}

template <unsigned N, unsigned Degree>
constexpr bool is_zero(const Element<N, Degree>& a) {
  unsigned zeros = 0;
  PM_UNROLL
  for (unsigned k = 0; k < Degree; ++k) zeros += static_cast<unsigned>(is_zero(a.c[k]));
  return zeros == Degree;
}

/// -1 / odd modulo 2^64, by Newton's iteration.
constexpr u64 negated_inverse(u64 odd) {
  u64 inverse = odd;
  for (int i = 0; i < 5; ++i) inverse *= 2 - (odd * inverse);
  return 0 - inverse;
}

/// a + carry 2^(64 N) modulo p, where that is below 2 p.
template <unsigned N>
constexpr Integer<N> reduce_once(const Integer<N>& a, const Integer<N>& p, u8 carry = 0) {
  Integer<N> lowered = a;
  const u8 borrow = subtract_from(lowered, p);
  return choose(borrow ^ carry, a, lowered);
}

template <unsigned N>
constexpr Integer<N> add_modulo(Integer<N> a, const Integer<N>& b, const Integer<N>& p) {
  const u8 carry = add_to(a, b);
  return reduce_once(a, p, carry);
}

/// t / 2^(64 N) modulo p, for t < 2^(64 N) p. `factor` is `negated_inverse` of p.
template <unsigned N>
constexpr Integer<N> montgomery_reduce(Integer<2 * N> t, const Integer<N>& p, u64 factor) {
  u8 overflow = 0;
  PM_UNROLL
  for (unsigned i = 0; i < N; ++i) {
    const u64 m = t.word[i] * factor;
    u64 carry = 0;
    PM_UNROLL
    for (unsigned j = 0; j < N; ++j) {
      t.word[i + j] = multiply_word(p.word[j], m, t.word[i + j], carry);
    }
    t.word[i + N] = add_word(t.word[i + N], carry, overflow);
  }
  return reduce_once(resized<N>(t >> (64 * N)), p, overflow);
}

/// What follows from a field's modulus.
template <class Prime>
struct Modulus {
  static constexpr auto value = Prime::modulus;
  static constexpr unsigned words = value.words;
  static constexpr unsigned bits = bit_length(value);
  static constexpr u64 factor = negated_inverse(value.word[0]);
  using Value = Integer<words>;
  static constexpr unsigned spare_bits = (64 * words) - bits;

  /// a b / 2^(64 words).
  static constexpr Value product(const Value& a, const Value& b) {
    constexpr Value p = value;
    return montgomery_reduce(a * b, p, factor);
  }

  static constexpr Value power_of_two(unsigned exponent) {
    Value power{{1}};
    for (unsigned i = 0; i < exponent; ++i) power = add_modulo(power, power, value);
    return power;
  }
};

/// 2^Exponent modulo p.
template <class Prime, unsigned Exponent>
inline constexpr auto power_of_two = Modulus<Prime>::power_of_two(Exponent);

/// a 2^RadixBits modulo p.
template <class Prime, unsigned RadixBits, unsigned N, unsigned Degree>
constexpr Element<N, Degree> to_residue(Element<N, Degree> a) {
  for (Integer<N>& coefficient : a.c) {
    coefficient = Modulus<Prime>::product(coefficient, power_of_two<Prime, RadixBits + (64 * N)>);
  }
  return a;
}

}  // namespace pointmill::kernels::inline PM_TARGET
