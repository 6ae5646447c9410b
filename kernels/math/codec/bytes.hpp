// Integers as bytes, at any alignment.
#pragma once

#include "kernels/math/field/integer.hpp"

namespace pointmill::kernels::inline PM_TARGET {

enum class Endian : u8 { big, little };

PM_INLINE u32 reverse_bytes(u32 word) {
#ifdef __CUDA_ARCH__
  return __byte_perm(word, 0, 0x0123);
#else
  return __builtin_bswap32(word);
#endif
}

PM_INLINE u64 reverse_bytes(u64 word) {
#ifdef __CUDA_ARCH__
  return (u64{reverse_bytes(static_cast<u32>(word))} << 32) |
         reverse_bytes(static_cast<u32>(word >> 32));
#else
  return __builtin_bswap64(word);
#endif
}

template <std::unsigned_integral Word>
PM_INLINE Word read_word(const u8* bytes, Endian endian) {
  Word word = 0;
#ifdef __CUDA_ARCH__
  if (reinterpret_cast<std::uintptr_t>(bytes) % sizeof(Word) == 0) {
    word = *reinterpret_cast<const Word*>(bytes);
  } else {
    memcpy(&word, bytes, sizeof word);
  }
#else
  std::memcpy(&word, bytes, sizeof word);
#endif
  return endian == Endian::big ? reverse_bytes(word) : word;
}

template <std::unsigned_integral Word>
PM_INLINE void write_word(Word word, u8* bytes, Endian endian) {
  if (endian == Endian::big) word = reverse_bytes(word);
  memcpy(bytes, &word, sizeof word);
}

template <unsigned N>
PM_FN Integer<N> read_integer(const u8* bytes, Endian endian) {
  Integer<N> value;
  PM_UNROLL
  for (unsigned i = 0; i < N; ++i) {
    value.word[i] =
        read_word<u64>(bytes + (size_t{8} * (endian == Endian::big ? N - 1 - i : i)), endian);
  }
  return value;
}

template <unsigned N>
PM_FN void write_integer(const Integer<N>& value, u8* bytes, Endian endian) {
  PM_UNROLL
  for (unsigned i = 0; i < N; ++i) {
    write_word(value.word[i], bytes + (size_t{8} * (endian == Endian::big ? N - 1 - i : i)),
               endian);
  }
}

}  // namespace pointmill::kernels::inline PM_TARGET
