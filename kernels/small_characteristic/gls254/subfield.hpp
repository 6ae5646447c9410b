// GF(2^127) = GF(2)[X] / (X^127 + X^63 + 1), over any lanes of words.
#pragma once

#include "kernels/small_characteristic/gls254/parameters.hpp"
#include "kernels/small_characteristic/gls254/words.hpp"

namespace pointmill::kernels::inline PM_TARGET::binary {

/// Values keep 128 bits: they are reduced modulo X times the modulus, X^128 + X^64 + X, which is
/// cheaper. `canonical` clears bit 127. No branch or address depends on a value.
template <class W>
struct alignas(std::max(sizeof(Bits), sizeof(typename W::Word))) Subfield {
  using Words = W;
  using Word = typename W::Word;
  using Field = Gf127;
  static constexpr unsigned width = W::width;

  Word low;
  Word high;

  PM_INLINE static Subfield splat(u128 value) {
    return {Word{} + static_cast<u64>(value), Word{} + static_cast<u64>(value >> 64)};
  }

  /// All 128 bits at `at(lane)`, which points to `Bits` or to bytes.
  template <class At>
  PM_INLINE static Subfield gather(const At& at) {
    const auto words = W::gather(at);
    return {words.low, words.high};
  }

  /// Stores all 128 bits as they are.
  template <class At>
  PM_INLINE void scatter(const At& at) const {
    W::scatter({low, high}, at);
  }
};

/// `high` X^128 + `low`, where `high` has 127 bits.
template <class Word>
PM_INLINE Wide<Word> folded(const Wide<Word>& low, const Wide<Word>& high) {
  const Word both = high.low ^ high.high;
  return {low.low ^ (both << 1), low.high ^ both ^ (both >> 63) ^ (high.high << 1)};
}

/// Karatsuba: three products of words. With `Squaring`, two, and `b` is unused.
template <class W, bool Squaring, class Word>
PM_INLINE Wide<Word> field_product(const Wide<Word>& a, const Wide<Word>& b) {
  if constexpr (Squaring) {
    return folded(W::square(a.low), W::square(a.high));
  } else {
    const Wide<Word> low = W::product(a.low, b.low);
    const Wide<Word> high = W::product(a.high, b.high);
    const Wide<Word> mixed = W::product(a.low ^ a.high, b.low ^ b.high);
    const Word shared = low.high ^ high.low;
    return folded<Word>({low.low, shared ^ low.low ^ mixed.low},
                        {shared ^ high.high ^ mixed.high, high.high});
  }
}

/// The products of a single lane are too long to inline.
template <class W, bool Squaring>
PM_NOINLINE Wide<u64> called_product(Wide<u64> a, Wide<u64> b) {
  if constexpr (requires { typename W::Fallback; }) {
    if (!W::available()) [[unlikely]] {
      return called_product<typename W::Fallback, Squaring>(a, b);
    }
  }
  return field_product<W, Squaring>(a, b);
}

template <bool Squaring, class W>
PM_INLINE Subfield<W> product(const Subfield<W>& a, const Subfield<W>& b) {
  Wide<typename W::Word> result{a.low, a.high};
  if constexpr (W::width == 1) {
    result = called_product<W, Squaring>(result, {b.low, b.high});
  } else {
    result = field_product<W, Squaring>(result, {b.low, b.high});
  }
  return {result.low, result.high};
}

template <class W>
PM_INLINE Subfield<W> operator*(const Subfield<W>& a, const Subfield<W>& b) {
  return product<false>(a, b);
}

template <class W>
PM_INLINE Subfield<W> square(const Subfield<W>& a) {
  return product<true>(a, a);
}

template <class W>
PM_INLINE Subfield<W> operator+(const Subfield<W>& a, const Subfield<W>& b) {
  return {a.low ^ b.low, a.high ^ b.high};
}

template <class W>
PM_INLINE Subfield<W> select(typename W::Mask mask, const Subfield<W>& if_set,
                             const Subfield<W>& if_clear) {
  return {W::select(mask, if_set.low, if_clear.low), W::select(mask, if_set.high, if_clear.high)};
}

template <class W>
PM_INLINE typename W::Mask bit_of(typename W::Word word, unsigned position) {
  return ~W::is_zero(word & (u64{1} << position));
}

template <class W>
PM_INLINE typename W::Mask top_bit(const Subfield<W>& a) {
  return bit_of<W>(a.high, 63);
}

/// Drops bit 127, which a record uses for something else. This changes the value.
template <class W>
PM_INLINE Subfield<W> without_top_bit(const Subfield<W>& a) {
  return {a.low, a.high & (~u64{0} >> 1)};
}

template <class W>
PM_INLINE Subfield<W> canonical(const Subfield<W>& a) {
  const auto top = a.high >> 63;
  return without_top_bit<W>({a.low ^ top ^ (top << 63), a.high});
}

template <class W>
PM_INLINE typename W::Mask is_zero(const Subfield<W>& a) {
  const Subfield<W> reduced = canonical(a);
  return W::is_zero(reduced.low | reduced.high);
}

/// Bit 0 of the canonical value.
template <class W>
PM_INLINE typename W::Mask trace(const Subfield<W>& a) {
  return bit_of<W>(a.low ^ (a.high >> 63), 0);
}

}  // namespace pointmill::kernels::inline PM_TARGET::binary
