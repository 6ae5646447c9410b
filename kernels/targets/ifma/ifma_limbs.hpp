// Montgomery arithmetic on eight integers at once, in limbs of 52 bits.
#pragma once

#include "kernels/math/field/montgomery.hpp"

namespace pointmill::kernels::inline PM_TARGET {

using Vector = i64 __attribute__((vector_size(64)));
using RealVector = double __attribute__((vector_size(64)));

inline constexpr unsigned limb_bits = 52;
inline constexpr i64 limb_mask = (i64{1} << limb_bits) - 1;

PM_INLINE Vector broadcast(i64 value) { return Vector{} + value; }

/// sum plus the low, or the high, 52 bits of a b. Only the low 52 bits of a and b count.
PM_INLINE Vector add_low(Vector sum, Vector a, Vector b) {
  return Vector(_mm512_madd52lo_epu64(__m512i(sum), __m512i(a), __m512i(b)));
}
PM_INLINE Vector add_high(Vector sum, Vector a, Vector b) {
  return Vector(_mm512_madd52hi_epu64(__m512i(sum), __m512i(a), __m512i(b)));
}

/// `a` in the lanes of `mask`, and `b` in the others.
PM_INLINE Vector blend(u8 mask, Vector a, Vector b) {
  return Vector(_mm512_mask_blend_epi64(mask, __m512i(b), __m512i(a)));
}

/// Eight signed integers, each the sum of limb[j] 2^(52 j). Limbs are signed and may be longer than
/// 52 bits. Limbs are *carried* when all but the top one are in [0, 2^52).
template <class Prime>
struct Limbs {
  using Value = typename Modulus<Prime>::Value;
  static constexpr unsigned count =
      std::max<unsigned>(2, divide_up(Modulus<Prime>::bits + 4, limb_bits));
  static constexpr unsigned spare_bits = (count * limb_bits) - Modulus<Prime>::bits;

  Vector limb[count];

  static constexpr i64 limb_of(const Value& value, unsigned j) {
    return static_cast<i64>(bits_from(value, limb_bits * j)) & limb_mask;
  }

  PM_INLINE static Vector modulus(unsigned j) { return broadcast(limb_of(Prime::modulus, j)); }

  /// Moves each limb's excess into the next. Without `Clear` it also stays where it was, which the
  /// multiplier ignores.
  template <bool Clear = true>
  PM_INLINE void carry() {
    PM_UNROLL
    for (unsigned j = 0; j + 1 < count; ++j) {
      limb[j + 1] += limb[j] >> limb_bits;
      if constexpr (Clear) limb[j] &= limb_mask;
    }
  }

  /// Subtracts the multiple of p that leaves a value in (0, 1.01 p). Needs |value| <= 2^10 p and
  /// limbs below 2^62 in magnitude.
  PM_INLINE void subtract_quotient() {
    constexpr double limb_weight = 0x1p-52;
    constexpr double scale =
        1 / (static_cast<double>(limb_of(Prime::modulus, count - 1)) +
             (static_cast<double>(limb_of(Prime::modulus, count - 2)) * limb_weight));
    const RealVector top = __builtin_convertvector(limb[count - 1], RealVector) +
                           (__builtin_convertvector(limb[count - 2], RealVector) * limb_weight);
    // The margin covers the limbs left out and the rounding, both below 2^-30. The offset makes
    // the conversion, which rounds towards zero, round down.
    constexpr double margin = 0x1p-8;
    constexpr i64 offset = 1 << 11;
    const Vector quotient =
        __builtin_convertvector((top * scale) + (offset - margin), Vector) - offset;
    PM_UNROLL
    for (unsigned j = 0; j < count; ++j) limb[j] -= quotient * modulus(j);
  }

  /// Makes these residues fit to be operands of a product: positive, with valid low 52 bits in
  /// every limb, and small enough that a sum of two products comes out below 1.2 p. The input is as
  /// for `subtract_quotient`.
  PM_INLINE void settle() {
    if constexpr (spare_bits >= 28) {
      PM_UNROLL
      for (unsigned j = 0; j < count; ++j) limb[j] += broadcast(limb_of(Prime::modulus, j) << 10);
    } else {
      subtract_quotient();
    }
    carry<false>();
  }

  /// Carried, and in [0, p). The input is as for `subtract_quotient`.
  PM_INLINE Limbs canonical() const {
    Limbs value = *this;
    value.subtract_quotient();
    Limbs lowered;
    PM_UNROLL
    for (unsigned j = 0; j < count; ++j) lowered.limb[j] = value.limb[j] - modulus(j);
    value.carry();
    lowered.carry();
    const u8 negative = _mm512_movepi64_mask(__m512i(lowered.limb[count - 1]));
    PM_UNROLL
    for (unsigned j = 0; j < count; ++j)
      value.limb[j] = blend(negative, value.limb[j], lowered.limb[j]);
    return value;
  }
};

/// The columns of a double-length product, reduced from the bottom while the top is still being
/// added: the reduction alone is one long chain, and would leave the multipliers idle.
template <class Prime>
class Columns {
 public:
  using Operand = Limbs<Prime>;
  static constexpr unsigned count = Operand::count;

  /// These take settled operands. The results are positive, below 1.2 p, and not carried.
  PM_INLINE static Operand product(const Operand& a, const Operand& b) {
    return Columns().plus_product(a, b);
  }

  /// `*this` is an `unreduced` product.
  PM_INLINE Operand plus_product(const Operand& a, const Operand& b) const {
    Columns t;
    PM_UNROLL
    for (unsigned j = 0; j < 2 * count; ++j) t.column_[j] = column_[j];
    PM_UNROLL
    for (unsigned i = 0; i < count; ++i) {
      t.add_row(i, a, b.limb[i]);
      if (i > 0) t.clear_column(i - 1);
    }
    return t.finish(count - 1);
  }

  PM_INLINE static Operand sum_of_products(const Operand& a, const Operand& b, const Operand& c,
                                           const Operand& d) {
    Columns t;
    PM_UNROLL
    for (unsigned i = 0; i < count; ++i) {
      t.add_row(i, a, b.limb[i]);
      if (i > 0) t.clear_column(i - 1);
      t.add_row(i, c, d.limb[i]);
    }
    return t.finish(count - 1);
  }

  PM_INLINE static Operand square(const Operand& a) {
    Columns t;
    Columns cross;  // the products a[i] a[j] with i < j, which count twice
    PM_UNROLL
    for (unsigned i = 0; i < count; ++i) {
      cross.add_row(i, a, a.limb[i], i + 1);
      Vector* const pair = t.column_ + (2 * i);
      pair[0] += add_low(cross.column_[2 * i] << 1, a.limb[i], a.limb[i]);
      pair[1] += add_high(cross.column_[(2 * i) + 1] << 1, a.limb[i], a.limb[i]);
      t.clear_column(i);
    }
    return t.finish(count);
  }

  /// A product that several sums share. Its operands are settled.
  PM_INLINE static Columns unreduced(const Operand& a, const Operand& b) {
    Columns t;
    PM_UNROLL
    for (unsigned i = 0; i < count; ++i) t.add_row(i, a, b.limb[i]);
    return t;
  }

 private:
  PM_INLINE Columns() {
    PM_UNROLL
    for (Vector& column : column_) column = Vector{};
  }

  PM_INLINE void add_row(unsigned i, const Operand& a, Vector factor, unsigned first = 0) {
    PM_UNROLL
    for (unsigned j = first; j < count; ++j)
      column_[i + j] = add_low(column_[i + j], a.limb[j], factor);
    PM_UNROLL
    for (unsigned j = first; j < count; ++j) {
      column_[i + j + 1] = add_high(column_[i + j + 1], a.limb[j], factor);
    }
  }

  /// Adds the multiple of p that makes column i a multiple of 2^52, and carries it.
  PM_INLINE void clear_column(unsigned i) {
    const Vector m = add_low(Vector{}, column_[i], broadcast(Modulus<Prime>::factor & limb_mask));
    // Rounding up gives the carry without the lowest product.
    const Vector carry = add_high((column_[i] + limb_mask) >> limb_bits, m, Operand::modulus(0));
    PM_UNROLL
    for (unsigned j = 1; j < count; ++j)
      column_[i + j] = add_low(column_[i + j], m, Operand::modulus(j));
    column_[i + 1] += carry;
    PM_UNROLL
    for (unsigned j = 1; j < count; ++j) {
      column_[i + j + 1] = add_high(column_[i + j + 1], m, Operand::modulus(j));
    }
  }

  PM_INLINE Operand finish(unsigned cleared) {
    if (cleared < count) clear_column(cleared);
    Operand result;
    PM_UNROLL
    for (unsigned j = 0; j < count; ++j) result.limb[j] = column_[count + j];
    return result;
  }

  Vector column_[2 * count];
};

}  // namespace pointmill::kernels::inline PM_TARGET
