// Digits of GF(3), bit-sliced: 64 to a pair of words, in each lane.
#pragma once

#include "kernels/math/field/lanes.hpp"

namespace pointmill::kernels::inline PM_TARGET::ternary {

/// The lanes of 64 bits of a target whose `RandomWord` has this size: a u64, or a vector of them.
template <size_t Size>
struct PlaneWord;

template <>
struct PlaneWord<sizeof(u32)> {
  using Type = u64;
};

#if defined(PM_X86) || defined(POINTMILL_EMULATE_IFMA)
/// The compiler merges the logic below into AVX-512's three-input instructions.
template <>
struct PlaneWord<64> {
  using Type = u64 __attribute__((vector_size(64)));
};
#endif

template <class Word>
inline constexpr unsigned lanes_in = sizeof(Word) / 8;

template <class Word>
PM_INLINE u64 lane_of(const Word& word, unsigned lane) {
  if constexpr (lanes_in<Word> == 1) {
    return word;
  } else {
    return word[lane];
  }
}

template <class Word>
PM_INLINE void set_lane(Word& word, unsigned lane, u64 value) {
  if constexpr (lanes_in<Word> == 1) {
    word = value;
  } else {
    word[lane] = value;
  }
}

/// All ones in the lanes where bit `position` is set.
template <class Word>
PM_INLINE Word repeat_bit(const Word& word, unsigned position) {
  return -((word >> position) & 1);
}

/// All ones in the mask's lanes.
template <class Word>
PM_INLINE Word fill_lanes(LaneMask<lanes_in<Word>> mask) {
  Word positions{};
  PM_UNROLL
  for (unsigned lane = 0; lane < lanes_in<Word>; ++lane) set_lane(positions, lane, lane);
  return -(((Word{} + u64{mask.bits}) >> positions) & 1);
}

template <class Word>
PM_INLINE LaneMask<lanes_in<Word>> nonzero_lanes(const Word& word) {
  return LaneMask<lanes_in<Word>>::where([&](unsigned lane) { return lane_of(word, lane) != 0; });
}

/// Digit i is 1 where bit i of `plus` is set, and -1 where that of `minus` is. Never both.
template <class Word>
struct Trits {
  Word plus;
  Word minus;
};

template <class Word>
PM_INLINE Trits<Word> operator+(const Trits<Word>& a, const Trits<Word>& b) {
  const Word differ = (a.plus | b.minus) ^ (a.minus | b.plus);
  return {(a.minus | b.minus) ^ differ, (a.plus | b.plus) ^ differ};
}

template <class Word>
PM_INLINE Trits<Word> operator-(const Trits<Word>& a) {
  return {a.minus, a.plus};
}

/// Digit by digit.
template <class Word>
PM_INLINE Trits<Word> operator*(const Trits<Word>& a, const Trits<Word>& b) {
  const Word kept = b.plus | b.minus;
  const Word swapped = (a.plus ^ a.minus) & b.minus;
  return {(a.plus & kept) ^ swapped, (a.minus & kept) ^ swapped};
}

template <class Word>
PM_INLINE Trits<Word> operator<<(const Trits<Word>& a, unsigned shift) {
  return {a.plus << shift, a.minus << shift};
}

template <class Word>
PM_INLINE Trits<Word> operator>>(const Trits<Word>& a, unsigned shift) {
  return {a.plus >> shift, a.minus >> shift};
}

/// The digits where `bits`, a word or a u64, is set.
template <class Word, class Bits>
PM_INLINE Trits<Word> masked(const Trits<Word>& a, const Bits& bits) {
  return {a.plus & bits, a.minus & bits};
}

/// The sum, where no digit is non-zero in both.
template <class Word>
PM_INLINE Trits<Word> operator|(const Trits<Word>& a, const Trits<Word>& b) {
  return {a.plus | b.plus, a.minus | b.minus};
}

/// One digit, in all 64 places.
template <class Word>
PM_INLINE Trits<Word> repeat_digit(const Trits<Word>& a, unsigned position) {
  return {repeat_bit(a.plus, position), repeat_bit(a.minus, position)};
}

/// The 64 digits from `position` up, which may be negative; zeros beyond both ends.
template <class Word, size_t N>
PM_INLINE Trits<Word> digits_from(const Trits<Word> (&limbs)[N], int position) {
  const auto index = static_cast<unsigned>(position >> 6);
  const auto shift = static_cast<unsigned>(position & 63);
  Trits<Word> digits{};
  if (index < N) digits = limbs[index] >> shift;
  if (index + 1 < N && shift != 0) digits = digits | (limbs[index + 1] << (64 - shift));
  return digits;
}

/// Moves bit i to bit 3 i for i < 21, and drops the others.
template <class Word>
PM_INLINE Word spread_by_three(const Word& word) {
  Word bits = word & 0x1fffff;
  bits = (bits | (bits << 32)) & 0x001f00000000ffff;
  bits = (bits | (bits << 16)) & 0x001f0000ff0000ff;
  bits = (bits | (bits << 8)) & 0x100f00f00f00f00f;
  bits = (bits | (bits << 4)) & 0x10c30c30c30c30c3;
  return (bits | (bits << 2)) & 0x1249249249249249;
}

}  // namespace pointmill::kernels::inline PM_TARGET::ternary
