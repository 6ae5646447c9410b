// Legendre symbols and inverses of public values, by a binary GCD that works on 64-bit summaries of
// its operands: Pornin, "Optimized Binary GCD for Modular Inversion".
#pragma once

#include "kernels/math/field/montgomery.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// Runs (a, b) from (x, p) down to (0, gcd), keeping the sign that relates (a / b) to (x / p).
template <unsigned N>
class BinaryGcd {
 public:
  /// Halvings in a round. A summary keeps 31 exact low bits, and the symbol reads 3 of them.
  static constexpr unsigned round_bits = 29;

  /// A new operand is (f a + g b) / 2^round_bits, with |f| + |g| <= 2^round_bits.
  struct Factors {
    i64 f;
    i64 g;
  };

  PM_FN BinaryGcd(const Integer<N>& x, const Integer<N>& p) : a_(x), b_(p) {}

  PM_FN bool finished() const { return is_zero(a_); }
  PM_FN bool sign_flipped() const { return (flips_ & 2) != 0; }

  PM_FN void run_round(Factors& for_a, Factors& for_b) {
    steer(for_a, for_b);
    bool a_negative = false;
    bool b_negative = false;
    const Integer<N> a = magnitude(for_a, a_negative);
    b_ = magnitude(for_b, b_negative);
    a_ = a;
    if (a_negative) flips_ ^= b_.word[0];  // (-1 / b)
  }

  /// f u + g v, in two's complement.
  PM_FN static Integer<N + 1> combine(Factors by, const Integer<N>& u, const Integer<N>& v) {
    // As unsigned words, negative factors are 2^64 too large.
    const auto f = static_cast<u64>(by.f);
    const auto g = static_cast<u64>(by.g);
    const Integer<N> excess = choose(f >> 63, u, {}) + choose(g >> 63, v, {});
    Integer<N + 1> sum = (u * Integer<1>{{f}}) + (v * Integer<1>{{g}});
    u8 borrow = 0;
    PM_UNROLL
    for (unsigned i = 0; i < N; ++i)
      sum.word[i + 1] = subtract_word(sum.word[i + 1], excess.word[i], borrow);
    return sum;
  }

 private:
  /// The top 33 bits, counted from `length`, above the low 31; the value itself if it fits.
  PM_FN static u64 summary(const Integer<N>& x, unsigned length) {
    constexpr u64 low = (u64{1} << 31) - 1;
    return (bits_from(x, length > 64 ? length - 64 : 0) & ~low) | (x.word[0] & low);
  }

  /// A summary may misjudge which operand is larger. Then one operand turns negative, never both,
  /// so quadratic reciprocity still holds.
  PM_FN void steer(Factors& for_a, Factors& for_b) {
    const unsigned length = std::max(bit_length(a_), bit_length(b_));
    u64 a = summary(a_, length);
    u64 b = summary(b_, length);
    // Each pair of factors shares a word: f + g 2^32.
    u64 pair_a = 1;
    u64 pair_b = u64{1} << 32;
    for (unsigned left = round_bits;;) {
      const unsigned zeros = trailing_zeros(a | (u64{1} << left));
      a >>= zeros;
      pair_b <<= zeros;
      flips_ ^= (b ^ (b >> 1)) & (zeros << 1);  // (2 / b)^zeros
      left -= zeros;
      if (left == 0) break;
      const u64 swap = 0 - u64{a < b};
      flips_ ^= a & b & swap;
      const u64 difference = a - b;
      const u64 pair_difference = pair_a - pair_b;
      b += difference & swap;
      pair_b += pair_difference & swap;
      a = (difference ^ swap) - swap;
      pair_a = (pair_difference ^ swap) - swap;
    }
    for_a = unpack(pair_a);
    for_b = unpack(pair_b);
  }

  PM_FN static Factors unpack(u64 pair) {
    const i64 f = static_cast<std::int32_t>(pair);
    return {f, (static_cast<i64>(pair) - f) >> 32};
  }

  /// Negates the factors too if their result is negative.
  PM_FN Integer<N> magnitude(Factors& by, bool& negative) const {
    Integer<N + 1> sum = combine(by, a_, b_);
    negative = (sum.word[N] >> 63) != 0;
    if (negative) {
      sum = Integer<N + 1>{} - sum;
      by = {-by.f, -by.g};
    }
    return resized<N>(sum >> round_bits);
  }

  Integer<N> a_;
  Integer<N> b_;
  u64 flips_ = 0;  ///< Only bit 1 counts.
};

/// Whether x, below p, is a square other than 0. An even power of two as a factor changes nothing,
/// so x may be a Montgomery residue.
template <class Prime, unsigned N>
PM_NOINLINE bool is_nonzero_square_var(const Integer<N>& x) {
  constexpr Integer<N> p = Prime::modulus;
  BinaryGcd<N> gcd(x, p);
  typename BinaryGcd<N>::Factors unused[2];
  while (!gcd.finished()) gcd.run_round(unused[0], unused[1]);
  return !is_zero(x) && !gcd.sign_flipped();
}

/// numerator / x modulo p, for plain integers below p; 0 if x is 0.
template <class Prime, unsigned N>
PM_NOINLINE Integer<N> quotient_var(const Integer<N>& numerator, const Integer<N>& x) {
  using Gcd = BinaryGcd<N>;
  constexpr Integer<N> p = Prime::modulus;
  // u x = a numerator and v x = b numerator throughout.
  Integer<N> u = numerator;
  Integer<N> v{};
  const auto follow = [&](typename Gcd::Factors by) {
    constexpr u64 unit = u64{1} << Gcd::round_bits;
    Integer<N + 1> sum = Gcd::combine(by, u, v);
    const u64 clearing = (sum.word[0] * Modulus<Prime>::factor) % unit;
    add_to(sum, p * Integer<1>{{clearing + unit}});  // now in (0, 3 p) units
    constexpr Integer<N + 1> wide_p = resized<N + 1>(Prime::modulus);
    return resized<N>(reduce_once(reduce_once(sum >> Gcd::round_bits, wide_p), wide_p));
  };
  for (Gcd gcd(x, p); !gcd.finished();) {
    typename Gcd::Factors for_a{};
    typename Gcd::Factors for_b{};
    gcd.run_round(for_a, for_b);
    const Integer<N> next_u = follow(for_a);
    v = follow(for_b);
    u = next_u;
  }
  return v;
}

}  // namespace pointmill::kernels::inline PM_TARGET
