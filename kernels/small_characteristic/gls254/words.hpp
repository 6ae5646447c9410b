// Lanes of 64-bit polynomials over GF(2), one item at a time: all that the field asks of a target.
// No branch or address depends on a value.
#pragma once

#include "kernels/math/codec/bytes.hpp"
#include "kernels/math/field/lanes.hpp"

namespace pointmill::kernels::inline PM_TARGET::binary {

/// A polynomial of up to 128 bits in memory.
using Bits = Integer<2>;

template <class Word>
struct Wide {
  Word low;
  Word high;
};

/// For GPUs and for processors without a carry-less multiplier.
struct PortableWords {
  using Word = u64;
  using RandomWord = u32;
  using Mask = LaneMask<1>;
  static constexpr unsigned width = 1;

  PM_INLINE static Wide<u64> product(u64 a, u64 b) {
    const auto half = [](u64 value) { return static_cast<u32>(value); };
    const u64 low = half_product(half(a), half(b));
    const u64 high = half_product(half(a >> 32), half(b >> 32));
    const u64 middle = half_product(half(a ^ (a >> 32)), half(b ^ (b >> 32))) ^ low ^ high;
    return {low ^ (middle << 32), high ^ (middle >> 32)};
  }

  PM_INLINE static Wide<u64> square(u64 a) { return {spread(a & 0xffffffff), spread(a >> 32)}; }

  PM_INLINE static Mask is_zero(u64 a) { return {static_cast<u32>(a == 0)}; }

  PM_INLINE static u64 select(Mask mask, u64 if_set, u64 if_clear) {
    return choose<1>(mask.bits, {if_set}, {if_clear}).word[0];
  }

  PM_INLINE static u64 widen(u32 word) { return word; }
  PM_INLINE static u64 lane(u64 word, unsigned /*lane*/) { return word; }

  /// `at(lane)` points to `Bits`, or to 16 bytes at any alignment.
  template <class At>
  PM_INLINE static Wide<u64> gather(const At& at) {
    const Bits bits = fetch(at(0));
    return {bits.word[0], bits.word[1]};
  }

  template <class At>
  PM_INLINE static void scatter(const Wide<u64>& value, const At& at) {
    *at(0) = {value.low, value.high};
  }

 private:
  PM_INLINE static Bits fetch(const Bits* bits) { return *bits; }
  PM_INLINE static Bits fetch(const u8* bytes) { return read_integer<2>(bytes, Endian::little); }

  /// Integer products of every fourth bit. At most eight terms meet in a place, so their carries
  /// stay in the three places above it, which are masked away.
  PM_INLINE static u64 half_product(u32 a, u32 b) {
    constexpr u32 comb = 0x11111111;
    u64 result = 0;
    PM_UNROLL
    for (unsigned place = 0; place < 4; ++place) {
      u64 sum = 0;
      PM_UNROLL
      for (unsigned i = 0; i < 4; ++i) {
        sum ^= u64{a & (comb << i)} * (b & (comb << ((place - i) % 4)));
      }
      result |= sum & (u64{0x1111111111111111} << place);
    }
    return result;
  }

  /// Moves bit i of a 32-bit value to bit 2 i.
  PM_INLINE static u64 spread(u64 a) {
    a = (a | (a << 16)) & 0x0000ffff0000ffff;
    a = (a | (a << 8)) & 0x00ff00ff00ff00ff;
    a = (a | (a << 4)) & 0x0f0f0f0f0f0f0f0f;
    a = (a | (a << 2)) & 0x3333333333333333;
    return (a | (a << 1)) & 0x5555555555555555;
  }
};

#ifdef PM_X86
/// PCLMULQDQ, with products by `Fallback` on a processor that lacks it.
struct SingleWords : PortableWords {
  using Fallback = PortableWords;

  PM_INLINE static bool available() { return __builtin_cpu_supports("pclmul"); }

  PM_INLINE static Wide<u64> product(u64 a, u64 b) {
    using Register = u64 __attribute__((vector_size(16)));
    Register result{a, 0};
    asm volatile("pclmulqdq $0, %1, %0" : "+x"(result) : "x"(Register{b, 0}));
    return {result[0], result[1]};
  }

  PM_INLINE static Wide<u64> square(u64 a) { return product(a, a); }
};
#else
using SingleWords = PortableWords;
#endif

}  // namespace pointmill::kernels::inline PM_TARGET::binary
