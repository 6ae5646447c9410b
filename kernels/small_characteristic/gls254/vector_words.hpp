// Eight lanes of 64-bit polynomials in AVX-512, with the interface of `PortableWords`. Goes between
// ifma_begin.hpp and ifma_end.hpp.
#pragma once

#include "kernels/small_characteristic/gls254/words.hpp"

namespace pointmill::kernels::inline PM_TARGET::binary {

/// Needs VPCLMULQDQ as well, which ifma_begin.hpp does not turn on: hence the assembly.
struct VectorWords {
  using Word = u64 __attribute__((vector_size(64)));
  using RandomWord = u32 __attribute__((vector_size(32)));
  using Mask = LaneMask<8>;
  static constexpr unsigned width = 8;

#ifdef POINTMILL_EMULATE_IFMA
  static bool available() { return true; }
#else
  static bool available() { return __builtin_cpu_supports("vpclmulqdq"); }
#endif

  PM_INLINE static Wide<Word> product(Word a, Word b) {
// tests/timing turns the instruction on.
#if defined(PM_NO_ASSEMBLY) || defined(POINTMILL_EMULATE_IFMA)
    const Word even = word(_mm512_clmulepi64_epi128(raw(a), raw(b), 0x00));
    const Word odd = word(_mm512_clmulepi64_epi128(raw(a), raw(b), 0x11));
#else
    Word even;
    Word odd;
    asm("vpclmulqdq $0x00, %2, %1, %0" : "=v"(even) : "v"(a), "v"(b));
    asm("vpclmulqdq $0x11, %2, %1, %0" : "=v"(odd) : "v"(a), "v"(b));
#endif
    return transposed(even, odd);
  }

  PM_INLINE static Wide<Word> square(Word a) { return product(a, a); }

  PM_INLINE static Mask is_zero(Word a) { return {_mm512_testn_epi64_mask(raw(a), raw(a))}; }

  PM_INLINE static Word select(Mask mask, Word if_set, Word if_clear) {
    return word(
        _mm512_mask_blend_epi64(static_cast<__mmask8>(mask.bits), raw(if_clear), raw(if_set)));
  }

  PM_INLINE static Word widen(RandomWord words) { return __builtin_convertvector(words, Word); }
  PM_INLINE static u64 lane(const Word& words, unsigned lane) { return words[lane]; }

  template <class At>
  PM_INLINE static Wide<Word> gather(const At& at) {
    return transposed(every_other(at, 0), every_other(at, 1));
  }

  template <class At>
  PM_INLINE static void scatter(const Wide<Word>& value, const At& at) {
    const auto [even, odd] = transposed(value.low, value.high);
    PM_UNROLL
    for (unsigned lane = 0; lane < width; lane += 2) {
      *at(lane) = {even[lane], even[lane + 1]};
      *at(lane + 1) = {odd[lane], odd[lane + 1]};
    }
  }

 private:
  PM_INLINE static __m512i raw(Word a) { return reinterpret_cast<__m512i>(a); }
  PM_INLINE static Word word(__m512i a) { return reinterpret_cast<Word>(a); }

  /// From whole polynomials of the even and the odd lanes to their low and high words, or back.
  PM_INLINE static Wide<Word> transposed(Word a, Word b) {
    return {__builtin_shufflevector(a, b, 0, 8, 2, 10, 4, 12, 6, 14),
            __builtin_shufflevector(a, b, 1, 9, 3, 11, 5, 13, 7, 15)};
  }

  PM_INLINE static __m128i fetch(const void* bytes) {
    return _mm_loadu_si128(static_cast<const __m128i*>(bytes));
  }

  template <class At>
  PM_INLINE static Word every_other(const At& at, unsigned first) {
    __m512i all = _mm512_inserti32x4(__m512i{}, fetch(at(first)), 0);
    all = _mm512_inserti32x4(all, fetch(at(first + 2)), 1);
    all = _mm512_inserti32x4(all, fetch(at(first + 4)), 2);
    return word(_mm512_inserti32x4(all, fetch(at(first + 6)), 3));
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET::binary
