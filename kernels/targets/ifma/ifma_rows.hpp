// Turns eight integers in memory into 52-bit limbs across the lanes, and back.
#pragma once

#include "kernels/targets/ifma/ifma_limbs.hpp"

namespace pointmill::kernels::inline PM_TARGET {

using UnsignedVector = u64 __attribute__((vector_size(64)));

/// Transposes an 8 x 8 matrix by exchanging blocks of 1, 2 and 4 words.
PM_INLINE void transpose(UnsignedVector (&m)[8]) {
  PM_UNROLL
  for (unsigned i = 0; i < 8; i += 2) {
    const UnsignedVector a = m[i];
    m[i] = __builtin_shufflevector(a, m[i + 1], 0, 8, 2, 10, 4, 12, 6, 14);
    m[i + 1] = __builtin_shufflevector(a, m[i + 1], 1, 9, 3, 11, 5, 13, 7, 15);
  }
  PM_UNROLL
  for (unsigned k = 0; k < 4; ++k) {
    const unsigned i = k + (k & 2);
    const UnsignedVector a = m[i];
    m[i] = __builtin_shufflevector(a, m[i + 2], 0, 1, 8, 9, 4, 5, 12, 13);
    m[i + 2] = __builtin_shufflevector(a, m[i + 2], 2, 3, 10, 11, 6, 7, 14, 15);
  }
  PM_UNROLL
  for (unsigned i = 0; i < 4; ++i) {
    const UnsignedVector a = m[i];
    m[i] = __builtin_shufflevector(a, m[i + 4], 0, 1, 2, 3, 8, 9, 10, 11);
    m[i + 4] = __builtin_shufflevector(a, m[i + 4], 4, 5, 6, 7, 12, 13, 14, 15);
  }
}

/// A masked load would also wait for the cache line beyond the integer.
template <unsigned N>
PM_INLINE UnsignedVector load_row(const Integer<N>& row) {
  if constexpr (N == 4 || N == 6) {
    __m512i words = _mm512_zextsi256_si512(_mm256_loadu_epi64(row.word));
    if constexpr (N == 6)
      words = _mm512_mask_broadcast_i64x2(words, 0x30, _mm_loadu_epi64(row.word + 4));
    return UnsignedVector(words);
  } else {
    return UnsignedVector(_mm512_maskz_loadu_epi64((1U << N) - 1, row.word));
  }
}

/// The result is carried.
template <class Prime, unsigned N>
PM_INLINE Limbs<Prime> load_rows(const Integer<N>* const* rows) {
  static_assert(N < 8);
  UnsignedVector word[8];
  PM_UNROLL
  for (unsigned lane = 0; lane < 8; ++lane) {
    word[lane] = load_row(*rows[lane]);
  }
  transpose(word);
  Limbs<Prime> limbs;
  PM_UNROLL
  for (unsigned j = 0; j < Limbs<Prime>::count; ++j) {
    const unsigned index = limb_bits * j / 64;
    const unsigned shift = limb_bits * j % 64;
    UnsignedVector bits = word[index] >> shift;
    if (shift + limb_bits > 64 && index + 1 < N) bits |= word[index + 1] << (64 - shift);
    limbs.limb[j] = Vector(bits) & limb_mask;
  }
  return limbs;
}

/// Takes canonical limbs. Rows that are null are skipped.
template <class Prime, unsigned N>
PM_INLINE void store_rows(const Limbs<Prime>& limbs, Integer<N>* const* rows) {
  UnsignedVector word[8] = {};
  PM_UNROLL
  for (unsigned j = 0; j < Limbs<Prime>::count; ++j) {
    const unsigned index = limb_bits * j / 64;
    const unsigned shift = limb_bits * j % 64;
    word[index] |= UnsignedVector(limbs.limb[j]) << shift;
    if (shift + limb_bits > 64) word[index + 1] |= UnsignedVector(limbs.limb[j]) >> (64 - shift);
  }
  transpose(word);
  // A store to nowhere is cheaper than a branch that cannot be predicted.
  Integer<N> nowhere;
  PM_UNROLL
  for (unsigned lane = 0; lane < 8; ++lane) {
    _mm512_mask_storeu_epi64(rows[lane] != nullptr ? rows[lane] : &nowhere, (1U << N) - 1,
                             __m512i(word[lane]));
  }
}

}  // namespace pointmill::kernels::inline PM_TARGET
