// Montgomery arithmetic on four integers at once, in signed limbs of 30 bits.
//
// Limbs are centred on zero, which makes their products four times smaller. That is what lets the
// columns of a 381-bit product fit in 64 bits with no carry on the way.
#pragma once

#include "kernels/math/field/montgomery.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// Four signed numbers, in two's complement.
using Vector = u64 __attribute__((vector_size(32)));

inline constexpr unsigned limb_bits = 30;
inline constexpr u64 limb_mask = (u64{1} << limb_bits) - 1;
inline constexpr u64 half_limb = u64{1} << (limb_bits - 1);
/// A *centred* limb is at most this, in absolute value.
inline constexpr u64 centred_limit = half_limb + 2048;

// AVX2 has no signed shift of 64 bits. So `shift_bias` is added before one, and comes out of it as
// `carry_bias`.
inline constexpr u64 shift_bias = u64{1} << 63;
inline constexpr u64 carry_bias = shift_bias >> limb_bits;

PM_INLINE Vector broadcast(u64 value) { return Vector{} + value; }

/// Only the low 32 bits of a and b count, as signed numbers.
PM_INLINE Vector signed_product(Vector a, Vector b) {
  return Vector(_mm256_mul_epi32(__m256i(a), __m256i(b)));
}

/// A signed shift of the low 32 bits. The others become meaningless.
template <int Bits>
PM_INLINE Vector shift_low_half(Vector a) {
  return Vector(_mm256_srai_epi32(__m256i(a), Bits));
}

PM_INLINE u32 lanes_where_zero(Vector a) { return _mm256_movemask_pd(__m256d(a == 0)); }

/// `a` in the lanes of `mask`, and `b` in the others.
PM_INLINE Vector blend(u32 mask, Vector a, Vector b) {
  const Vector chosen = -((broadcast(mask) >> Vector{0, 1, 2, 3}) & 1);
  return b ^ ((a ^ b) & chosen);
}

/// Four signed integers, each the sum of limb[j] 2^(30 j).
template <class Prime>
struct Limbs {
  using Value = typename Modulus<Prime>::Value;
  static constexpr unsigned count = divide_up(Modulus<Prime>::bits + 9, limb_bits);
  static constexpr unsigned top = count - 1;
  static_assert(Modulus<Prime>::bits >= (limb_bits * top) + 12, "see `subtract_quotient`");

  Vector limb[count];

  /// Centred: a limb whose top bit is set borrows from the next.
  static constexpr u64 limb_of(const Value& value, unsigned j) {
    const u64 own = ((bits_from(value, limb_bits * j) + half_limb) & limb_mask) - half_limb;
    return own + (j > 0 ? bits_from(value, (limb_bits * j) - 1) & 1 : 0);
  }

  PM_INLINE static const Vector* modulus() { return Table<std::make_index_sequence<count>>::limb; }

  /// Moves each limb's excess into the next, all at once. Needs limbs below 2^40.
  PM_INLINE void centre() {
    Vector carry = broadcast(carry_bias);
    PM_UNROLL
    for (unsigned j = 0; j < top; ++j) {
      const Vector biased = limb[j] + (shift_bias + half_limb);
      limb[j] = (biased & limb_mask) + (carry - (carry_bias + half_limb));
      carry = biased >> limb_bits;
    }
    limb[top] += carry - carry_bias;
  }

  /// Brings all limbs but the top one into [0, 2^30).
  PM_INLINE void carry() {
    PM_UNROLL
    for (unsigned j = 0; j < top; ++j) {
      limb[j + 1] = (limb[j + 1] - carry_bias) + ((limb[j] ^ shift_bias) >> limb_bits);
      limb[j] &= limb_mask;
    }
  }

  /// Subtracts about the nearest multiple of p, which leaves less than 0.7 p either way. Needs a
  /// magnitude of at most 512: then the other limbs are worth at most 257 units of the top one,
  /// where p is at least 2048.
  PM_INLINE void subtract_quotient() {
    constexpr u64 scale = (u64{1} << 60) / bits_from(Prime::modulus, (limb_bits * top) - 20);
    const Vector scaled = signed_product(limb[top], broadcast(scale)) + (u64{1} << 39);
    const Vector quotient = shift_low_half<8>(scaled >> 32);
    PM_UNROLL
    for (unsigned j = 0; j < count; ++j) limb[j] -= signed_product(quotient, modulus()[j]);
  }

 private:
  template <class Places>
  struct Table;
  template <size_t... J>
  struct Table<std::index_sequence<J...>> {
    static constexpr u64 word[] = {limb_of(Prime::modulus, J)...};
    static constexpr Vector limb[] = {{word[J], word[J], word[J], word[J]}...};
  };
};

/// The columns of a product that are still open. Each row adds to them, and then the lowest is
/// cleared by a multiple of p and dropped. So they fit in the 16 registers.
template <class Prime>
class Columns {
 public:
  using Factor = Limbs<Prime>;
  static constexpr unsigned count = Factor::count;

  /// How many products of centred operands the columns can hold. An operand whose limbs are twice
  /// as large counts twice. The top limbs are short, and together count as one.
  static constexpr int capacity = [] {
    u64 room = (u64{1} << 63) - (u64{1} << 35);
    for (unsigned j = 0; j < count; ++j) {
      const u64 limb = Factor::limb_of(Prime::modulus, j);
      room -= std::min(limb, 0 - limb) * half_limb;
    }
    // Four centred limbs would not fit in the multiplier's 32 bits.
    return std::min<int>(3, room / (Factor::top * centred_limit * centred_limit));
  }();
  static_assert(capacity >= 2);

  PM_INLINE Columns() {
    column_[0] = broadcast(shift_bias);
    PM_UNROLL
    for (unsigned j = 1; j < count; ++j) column_[j] = broadcast(shift_bias - carry_bias);
  }

  /// Adds `factor` times limbs `first` to `end - 1`.
  PM_INLINE void add_row(const Vector* limbs, Vector factor, unsigned first = 0,
                         unsigned end = count) {
    limbs = unknown(limbs);
    PM_UNROLL
    for (unsigned j = first; j < end; ++j) {
      column_[j] = in_order(column_[j] + signed_product(factor, limbs[j]));
    }
  }

  /// The centred multiple of p that clears the lowest column. Each row waits for the one before
  /// through this, so ask for it as soon as that column is complete.
  PM_INLINE Vector clearing_multiple() const {
    static constexpr u64 word = (Modulus<Prime>::factor & limb_mask) << 2;
    static constexpr Vector factor{word, word, word, word};
    return in_order(shift_low_half<2>(signed_product(column_[0], *unknown(&factor))));
  }

  PM_INLINE void drop_column(Vector m) {
    const Vector* const p = unknown(Factor::modulus());
    const Vector carry = in_order((column_[0] + signed_product(m, p[0])) >> limb_bits);
    column_[0] = in_order(in_order(column_[1] + signed_product(m, p[1])) + carry);
    PM_UNROLL
    for (unsigned j = 2; j < count; ++j) {
      column_[j - 1] = in_order(column_[j] + signed_product(m, p[j]));
    }
    column_[count - 1] = broadcast(shift_bias - carry_bias + half_limb);
  }

  /// After `count` rows. The result is centred, and at most p / 2 + (the products) / radix.
  PM_INLINE void write(Factor& out) {
    PM_UNROLL
    for (unsigned j = 0; j + 1 < count; ++j) {
      out.limb[j] = (column_[j] & limb_mask) - half_limb;
      column_[j + 1] += column_[j] >> limb_bits;
    }
    out.limb[count - 1] = column_[count - 1] - (shift_bias + half_limb);
  }

 private:
  // Without these two, the compiler computes and loads far ahead, and runs out of registers.
  PM_INLINE static Vector in_order(Vector sum) {
#ifndef PM_NO_ASSEMBLY
    asm volatile("" : "+x"(sum));
#endif
    return sum;
  }
  PM_INLINE static const Vector* unknown(const Vector* address) {
#ifndef PM_NO_ASSEMBLY
    asm volatile("" : "+r"(address));
#endif
    return address;
  }

  Vector column_[count];
};

}  // namespace pointmill::kernels::inline PM_TARGET
