// The AVX-512 intrinsics that the `ifma` target uses, in plain C++, for POINTMILL_EMULATE_IFMA.
// They lie in the target's namespace, where they hide the compiler's own. Like the instructions,
// they do not branch on a lane's value, so the constant-time check runs over them too.
#pragma once

#include "kernels/common/prelude.hpp"

// Without the vector registers, forced inlining and unrolling make code that takes minutes to
// compile.
#undef PM_INLINE
#undef PM_UNROLL
#define PM_INLINE inline
#define PM_UNROLL

// clang has these as macros.
#undef _mm512_clmulepi64_epi128
#undef _mm512_inserti32x4

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
namespace pointmill::kernels::inline PM_TARGET {

using __m128i = u64 __attribute__((vector_size(16)));
using __m256i = u64 __attribute__((vector_size(32)));
using __m512i = u64 __attribute__((vector_size(64)));
using __mmask8 = u8;

namespace emulation {

inline constexpr u64 low_52 = (u64{1} << 52) - 1;

constexpr bool selects(__mmask8 mask, unsigned lane) { return ((mask >> lane) & 1) != 0; }

template <class Lane>
__m512i by_lane(const Lane& at) {
  return __m512i{at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)};
}

template <class Test>
__mmask8 lanes_where(const Test& test) {
  unsigned mask = 0;
  for (unsigned lane = 0; lane < 8; ++lane) mask |= unsigned{test(lane)} << lane;
  return static_cast<__mmask8>(mask);
}

template <class Value>
Value read(const void* bytes, size_t index = 0) {
  Value value;
  std::memcpy(&value, static_cast<const u8*>(bytes) + (index * sizeof value), sizeof value);
  return value;
}

inline u128 carryless_product(u64 a, u64 b) {
  u128 product = 0;
  for (unsigned bit = 0; bit < 64; ++bit) product ^= u128{a & -((b >> bit) & 1)} << bit;
  return product;
}

}  // namespace emulation

PM_NOINLINE inline __m512i _mm512_madd52lo_epu64(const __m512i& sum, const __m512i& a,
                                                 const __m512i& b) {
  return emulation::by_lane(
      [&](unsigned i) { return sum[i] + ((a[i] * b[i]) & emulation::low_52); });
}

PM_NOINLINE inline __m512i _mm512_madd52hi_epu64(const __m512i& sum, const __m512i& a,
                                                 const __m512i& b) {
  return emulation::by_lane([&](unsigned i) {
    const u128 product = u128{a[i] & emulation::low_52} * (b[i] & emulation::low_52);
    return sum[i] + static_cast<u64>(product >> 52);
  });
}

/// In each pair of lanes, bit 0 of `which` picks the word of a, and bit 4 that of b.
PM_NOINLINE inline __m512i _mm512_clmulepi64_epi128(const __m512i& a, const __m512i& b,
                                                    unsigned which) {
  __m512i result{};
  for (unsigned i = 0; i < 8; i += 2) {
    const u128 product =
        emulation::carryless_product(a[i + (which & 1)], b[i + ((which >> 4) & 1)]);
    result[i] = static_cast<u64>(product);
    result[i + 1] = static_cast<u64>(product >> 64);
  }
  return result;
}

PM_NOINLINE inline __m512i _mm512_mask_blend_epi64(__mmask8 mask, const __m512i& clear,
                                                   const __m512i& set) {
  return emulation::by_lane(
      [&](unsigned i) { return clear[i] ^ ((clear[i] ^ set[i]) & -((u64{mask} >> i) & 1)); });
}

inline __mmask8 _mm512_testn_epi64_mask(const __m512i& a, const __m512i& b) {
  return emulation::lanes_where([&](unsigned i) { return (a[i] & b[i]) == 0; });
}

inline __mmask8 _mm512_movepi64_mask(const __m512i& a) {
  return emulation::lanes_where([&](unsigned i) { return (a[i] >> 63) != 0; });
}

inline __m512i _mm512_zextsi256_si512(const __m256i& a) { return __m512i{a[0], a[1], a[2], a[3]}; }

inline __m512i _mm512_mask_broadcast_i64x2(const __m512i& rest, __mmask8 mask, __m128i pair) {
  return emulation::by_lane(
      [&](unsigned i) { return emulation::selects(mask, i) ? pair[i % 2] : rest[i]; });
}

inline __m512i _mm512_inserti32x4(const __m512i& rest, __m128i pair, unsigned place) {
  return _mm512_mask_broadcast_i64x2(rest, static_cast<__mmask8>(3U << (2 * place)), pair);
}

inline __m128i _mm_loadu_si128(const __m128i* from) { return emulation::read<__m128i>(from); }
inline __m128i _mm_loadu_epi64(const void* from) { return emulation::read<__m128i>(from); }
inline __m256i _mm256_loadu_epi64(const void* from) { return emulation::read<__m256i>(from); }

/// Like the instructions, these two touch no memory outside the mask.
inline __m512i _mm512_maskz_loadu_epi64(__mmask8 mask, const void* from) {
  return emulation::by_lane(
      [&](unsigned i) { return emulation::selects(mask, i) ? emulation::read<u64>(from, i) : 0; });
}

inline void _mm512_mask_storeu_epi64(void* to, __mmask8 mask, const __m512i& a) {
  for (unsigned i = 0; i < 8; ++i) {
    const u64 word = a[i];
    if (emulation::selects(mask, i))
      std::memcpy(static_cast<u8*>(to) + (i * sizeof word), &word, sizeof word);
  }
}

}  // namespace pointmill::kernels::inline PM_TARGET
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
