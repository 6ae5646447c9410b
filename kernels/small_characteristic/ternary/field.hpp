// Lanes of GF(3^m) in the polynomial basis. No operation branches on a value.
#pragma once

#include "kernels/small_characteristic/ternary/curves.hpp"
#include "kernels/small_characteristic/ternary/trits.hpp"

namespace pointmill::kernels::inline PM_TARGET::ternary {

/// Always reduced: the digits from m up are zero.
template <class CurveType, class WordType = u64>
struct Element {
  using Curve = CurveType;
  using Word = WordType;
  static constexpr unsigned width = lanes_in<Word>;
  static constexpr unsigned limbs = limbs_for(Curve::m);

  Trits<Word> limb[limbs];

  /// -1, 0 or 1.
  PM_INLINE static Element constant(int value) {
    Element a{};
    a.limb[0] = {Word{} + u64{value > 0}, Word{} + u64{value < 0}};
    return a;
  }

  /// The bits of limb i that hold digits.
  static constexpr u64 used_bits(unsigned i) {
    return i + 1 < limbs ? ~u64{0} : (u64{1} << (Curve::m % 64)) - 1;
  }
};

template <class F>
concept TernaryLanes = std::same_as<F, Element<typename F::Curve, typename F::Word>>;

template <class Target, class Curve>
using LanesOf = Element<Curve, typename PlaneWord<sizeof(typename Target::RandomWord)>::Type>;

template <TernaryLanes F>
PM_INLINE Element<typename F::Curve> get_lane(const F& a, unsigned lane) {
  Element<typename F::Curve> one;
  PM_UNROLL
  for (unsigned i = 0; i < F::limbs; ++i) {
    one.limb[i] = {lane_of(a.limb[i].plus, lane), lane_of(a.limb[i].minus, lane)};
  }
  return one;
}

template <TernaryLanes F>
PM_INLINE void put_lane(F& a, unsigned lane, const Element<typename F::Curve>& one) {
  PM_UNROLL
  for (unsigned i = 0; i < F::limbs; ++i) {
    set_lane(a.limb[i].plus, lane, one.limb[i].plus);
    set_lane(a.limb[i].minus, lane, one.limb[i].minus);
  }
}

template <TernaryLanes F>
PM_NOINLINE F operator+(const F& a, const F& b) {
  F sum;
  PM_UNROLL
  for (unsigned i = 0; i < F::limbs; ++i) sum.limb[i] = a.limb[i] + b.limb[i];
  return sum;
}

template <TernaryLanes F>
PM_INLINE F operator-(const F& a) {
  F negated;
  PM_UNROLL
  for (unsigned i = 0; i < F::limbs; ++i) negated.limb[i] = -a.limb[i];
  return negated;
}

template <TernaryLanes F>
PM_NOINLINE F operator-(const F& a, const F& b) {
  return a + -b;
}

/// The first where the mask is set.
template <TernaryLanes F>
PM_NOINLINE F select(Mask<F> mask, const F& a, const F& b) {
  const auto first = fill_lanes<typename F::Word>(mask);
  F chosen;
  PM_UNROLL
  for (unsigned i = 0; i < F::limbs; ++i) {
    chosen.limb[i] = masked(a.limb[i], first) | masked(b.limb[i], ~first);
  }
  return chosen;
}

template <TernaryLanes F>
PM_NOINLINE Mask<F> is_zero(const F& a) {
  typename F::Word bits{};
  PM_UNROLL
  for (unsigned i = 0; i < F::limbs; ++i) bits |= a.limb[i].plus | a.limb[i].minus;
  return ~nonzero_lanes(bits);
}

/// Whether the lowest digit that is not zero is -1. Of a and -a, one is negative unless both are 0.
template <TernaryLanes F>
PM_FN Mask<F> is_negative(const F& a) {
  Mask<F> negative;
  PM_NO_UNROLL
  for (unsigned i = F::limbs; i-- > 0;) {
    const typename F::Word set = a.limb[i].plus | a.limb[i].minus;
    negative = (negative & ~nonzero_lanes(set)) | nonzero_lanes(a.limb[i].minus & set & -set);
  }
  return negative;
}

template <TernaryLanes F>
PM_INLINE Mask<F> has_trace_zero(const F& a) {
  using Curve = typename F::Curve;
  const auto other = digits_from(a.limb, Curve::trace_digit);
  const auto trace = a.limb[0] + (Curve::trace_sign > 0 ? other : -other);
  return ~nonzero_lanes((trace.plus | trace.minus) & 1);
}

/// The remainder of a polynomial of `Digits` digits, by X^m = 1 - X^middle.
template <TernaryLanes F, unsigned Digits>
PM_INLINE F reduce(const Trits<typename F::Word> (&wide)[limbs_for(Digits)]) {
  using Limb = Trits<typename F::Word>;
  constexpr int m = F::Curve::m;
  constexpr int middle = F::Curve::middle;
  if constexpr (Digits == m) {
    F a;
    PM_UNROLL
    for (unsigned i = 0; i < F::limbs; ++i) a.limb[i] = wide[i];
    return a;
  } else {
    constexpr unsigned left = Digits + middle > 2 * m ? Digits + middle - m : m;
    constexpr int high_limbs = limbs_for(Digits - m);
    constexpr int left_limbs = limbs_for(left);
    Limb high[high_limbs];
    PM_UNROLL
    for (int i = 0; i < high_limbs; ++i) high[i] = digits_from(wide, m + (64 * i));
    Limb folded[left_limbs];
    PM_UNROLL
    for (int i = 0; i < left_limbs; ++i) {
      folded[i] = -digits_from(high, (64 * i) - middle);
      if (i < high_limbs) folded[i] = folded[i] + high[i];
      if (i < int{F::limbs}) folded[i] = folded[i] + masked(wide[i], F::used_bits(i));
    }
    return reduce<F, left>(folded);
  }
}

/// The left-to-right comb: step j adds a times digit j of each limb of b.
template <TernaryLanes F>
PM_NOINLINE F operator*(const F& a, const F& b) {
  constexpr unsigned digits = (2 * F::Curve::m) - 1;
  constexpr unsigned wide_limbs = limbs_for(digits);
  Trits<typename F::Word> wide[wide_limbs] = {};
  PM_NO_UNROLL
  for (unsigned j = 64; j-- > 0;) {
    PM_UNROLL
    for (unsigned i = wide_limbs - 1; i > 0; --i) wide[i] = (wide[i] << 1) | (wide[i - 1] >> 63);
    wide[0] = wide[0] << 1;
    PM_UNROLL
    for (unsigned k = 0; k < F::limbs; ++k) {
      if (k + 1 == F::limbs && j >= F::Curve::m % 64) continue;
      const auto digit = repeat_digit(b.limb[k], j);
      PM_UNROLL
      for (unsigned i = 0; i < F::limbs; ++i) wide[k + i] = wide[k + i] + (a.limb[i] * digit);
    }
  }
  return reduce<F, digits>(wide);
}

template <TernaryLanes F>
PM_INLINE F square(const F& a) {
  return a * a;
}

/// Cubing is linear: digit i moves to place 3 i. It takes about a tenth of a product's operations.
template <TernaryLanes F>
PM_NOINLINE F cube(const F& a) {
  constexpr unsigned digits = (3 * F::Curve::m) - 2;
  constexpr int pieces = divide_up(F::Curve::m, 21);
  constexpr int wide_limbs = limbs_for(digits);
  Trits<typename F::Word> wide[wide_limbs] = {};
  PM_UNROLL
  for (int i = 0; i < pieces; ++i) {
    const auto piece = digits_from(a.limb, 21 * i);
    const Trits<typename F::Word> spread[] = {
        {spread_by_three(piece.plus), spread_by_three(piece.minus)}};
    // Piece i starts at digit 63 i, so it lies in limbs i - 1 and i.
    if (i > 0) wide[i - 1] = wide[i - 1] | digits_from(spread, i - 64);
    if (i < wide_limbs) wide[i] = digits_from(spread, i);
  }
  return reduce<F, digits>(wide);
}

/// a * a^q * a^(q^2) * ..., `terms` of them, where q = 3^stride: Itoh and Tsujii's chain. `T` is an
/// element or a point. Cost: under `terms stride` cubings and 2 log2(terms) uses of `combine`.
template <class T, class Combine>
PM_FN T combine_conjugates(const T& a, unsigned stride, unsigned terms, const Combine& combine) {
  T result = a;
  PM_NO_UNROLL
  for (unsigned bit = bit_length(terms) - 1; bit-- > 0;) {
    T moved = result;
    PM_NO_UNROLL
    for (unsigned i = 0; i < stride * (terms >> (bit + 1)); ++i) moved = cube(moved);
    result = combine(result, moved);
    if (((terms >> bit) & 1) == 0) continue;
    PM_NO_UNROLL
    for (unsigned i = 0; i < stride; ++i) result = cube(result);
    result = combine(result, a);
  }
  return result;
}

struct Product {
  template <TernaryLanes F>
  PM_INLINE F operator()(const F& a, const F& b) const {
    return a * b;
  }
};

/// The product of the other conjugates, over the norm, which is 1 or -1. Zero gives zero.
template <TernaryLanes F>
PM_NOINLINE F inverse(const F& a) {
  const F others = cube(combine_conjugates(a, 1, F::Curve::m - 1, Product{}));
  return select(is_negative(a * others), -others, others);
}

/// a^((3^m + 1) / 4), a square root of a or of -a. The exponent is 1 + 6 (1 + 9 + 81 + ...).
template <TernaryLanes F>
PM_NOINLINE F root_candidate(const F& a) {
  return a * square(cube(combine_conjugates(a, 2, F::Curve::m / 2, Product{})));
}

}  // namespace pointmill::kernels::inline PM_TARGET::ternary
