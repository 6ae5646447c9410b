// Unsigned integers of a fixed number of words, for constants and for one item at a time.
// Arithmetic and comparisons take the same time for all values; functions of a bit position do not.
#pragma once

#include "kernels/common/prelude.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// Lowest word first. The alignment lets a GPU move 16 bytes at a time.
template <unsigned N>
struct alignas(N % 2 == 0 ? 16 : 8) Integer {
  static constexpr unsigned words = N;
  u64 word[N];
};

template <unsigned N>
constexpr Integer<N> hex(std::string_view digits) {
  Integer<N> value{};
  size_t position = digits.size();
  for (const char digit : digits) {
    --position;
    const u64 nibble = digit <= '9' ? digit - '0' : digit - 'a' + 10;
    value.word[position / 16] |= nibble << (4 * (position % 16));
  }
  return value;
}

// Device code must never add or subtract 128-bit integers. nvcc does that through the carry flag,
// and may put it in the middle of a chain of cuda/ptx_chains.cuh. A test searches the PTX for it.

/// a + b + carry. `carry` is 0 or 1, before and after.
constexpr u64 add_word(u64 a, u64 b, u8& carry) {
#ifdef PM_X86
  if (!std::is_constant_evaluated()) {
    unsigned long long sum = 0;
    carry = _addcarry_u64(carry, a, b, &sum);
    return sum;
  }
#endif
  const u64 sum = a + b + carry;
  carry = static_cast<u8>(((a & b) | ((a | b) & ~sum)) >> 63);
  return sum;
}

constexpr u64 subtract_word(u64 a, u64 b, u8& borrow) {
#ifdef PM_X86
  if (!std::is_constant_evaluated()) {
    unsigned long long difference = 0;
    borrow = _subborrow_u64(borrow, a, b, &difference);
    return difference;
  }
#endif
  const u64 difference = a - b - borrow;
  borrow = static_cast<u8>(((~a & b) | ((~a | b) & difference)) >> 63);
  return difference;
}

/// The low word of a b + c + carry. `carry` becomes the high word.
constexpr u64 multiply_word(u64 a, u64 b, u64 c, u64& carry) {
#ifdef __CUDA_ARCH__
  if (!std::is_constant_evaluated()) {
    u8 first = 0;
    u8 second = 0;
    const u64 low = add_word(add_word(a * b, c, first), carry, second);
    carry = __umul64hi(a, b) + first + second;
    return low;
  }
#endif
  const u128 sum = (u128{a} * b) + c + carry;
  carry = static_cast<u64>(sum >> 64);
  return static_cast<u64>(sum);
}

/// a += b. Returns the carry.
template <unsigned N>
constexpr u8 add_to(Integer<N>& a, const Integer<N>& b) {
  u8 carry = 0;
  PM_UNROLL
  for (unsigned i = 0; i < N; ++i) a.word[i] = add_word(a.word[i], b.word[i], carry);
  return carry;
}

/// a -= b. Returns the borrow.
template <unsigned N>
constexpr u8 subtract_from(Integer<N>& a, const Integer<N>& b) {
  u8 borrow = 0;
  PM_UNROLL
  for (unsigned i = 0; i < N; ++i) a.word[i] = subtract_word(a.word[i], b.word[i], borrow);
  return borrow;
}

/// These two wrap around.
template <unsigned N>
constexpr Integer<N> operator+(Integer<N> a, const Integer<N>& b) {
  add_to(a, b);
  return a;
}

template <unsigned N>
constexpr Integer<N> operator-(Integer<N> a, const Integer<N>& b) {
  subtract_from(a, b);
  return a;
}

template <unsigned N>
constexpr bool operator<(Integer<N> a, const Integer<N>& b) {
  return subtract_from(a, b) != 0;
}

template <unsigned N>
constexpr bool is_zero(const Integer<N>& a) {
  u64 bits = 0;
  PM_UNROLL
  for (unsigned i = 0; i < N; ++i) bits |= a.word[i];
  return bits == 0;
}

template <unsigned N>
constexpr bool operator==(const Integer<N>& a, const Integer<N>& b) {
  return is_zero(a - b);
}

/// Hides a value from the optimiser, which might otherwise turn masking back into a branch.
constexpr u64 opaque(u64 value) {
  if (std::is_constant_evaluated()) return value;
#ifdef __CUDA_ARCH__
  asm("" : "+l"(value));
#elif !defined(PM_NO_ASSEMBLY)
  asm("" : "+r"(value));
#endif
  return value;
}

/// `bit` is 0 or 1.
template <unsigned N>
constexpr Integer<N> choose(u64 bit, const Integer<N>& if_set, const Integer<N>& if_clear) {
  const u64 mask = opaque(0 - bit);
  Integer<N> result{};
  PM_UNROLL
  for (unsigned i = 0; i < N; ++i) {
    result.word[i] = if_clear.word[i] ^ ((if_set.word[i] ^ if_clear.word[i]) & mask);
  }
  return result;
}

/// Drops high words, or adds zero ones.
template <unsigned M, unsigned N>
constexpr Integer<M> resized(const Integer<N>& a) {
  Integer<M> result{};
  PM_UNROLL
  for (unsigned i = 0; i < (M < N ? M : N); ++i) result.word[i] = a.word[i];
  return result;
}

template <unsigned N, unsigned M>
constexpr Integer<N + M> operator*(const Integer<N>& a, const Integer<M>& b) {
  Integer<N + M> product{};
  PM_UNROLL
  for (unsigned i = 0; i < M; ++i) {
    u64 carry = 0;
    PM_UNROLL
    for (unsigned j = 0; j < N; ++j) {
      product.word[i + j] = multiply_word(a.word[j], b.word[i], product.word[i + j], carry);
    }
    product.word[i + N] = carry;
  }
  return product;
}

/// Rounds down. For constants.
template <unsigned N>
constexpr Integer<N> operator/(Integer<N> a, u64 divisor) {
  u128 remainder = 0;
  for (unsigned i = N; i-- > 0;) {
    remainder = (remainder << 64) | a.word[i];
    a.word[i] = static_cast<u64>(remainder / divisor);
    remainder %= divisor;
  }
  return a;
}

/// The 64 bits from `position` up; zeros beyond the top.
template <unsigned N>
constexpr u64 bits_from(const Integer<N>& a, unsigned position) {
  const unsigned index = position / 64;
  const unsigned shift = position % 64;
  const u64 low = index < N ? a.word[index] : 0;
  const u64 high = index + 1 < N ? a.word[index + 1] : 0;
  return (low >> shift) | ((high << 1) << (63 - shift));
}

template <unsigned N>
constexpr bool bit_at(const Integer<N>& a, unsigned position) {
  return (bits_from(a, position) & 1) != 0;
}

template <unsigned N>
constexpr Integer<N> operator>>(const Integer<N>& a, unsigned shift) {
  Integer<N> result{};
  PM_UNROLL
  for (unsigned i = 0; i < N; ++i) result.word[i] = bits_from(a, shift + (64 * i));
  return result;
}

constexpr unsigned bit_length(u64 a) {
#ifdef __CUDA_ARCH__
  if (!std::is_constant_evaluated()) return 64 - __clzll(static_cast<i64>(a));
#endif
  return a == 0 ? 0 : 64 - __builtin_clzll(a);
}

template <unsigned N>
constexpr unsigned bit_length(const Integer<N>& a) {
  unsigned length = 0;
  PM_UNROLL
  for (unsigned i = 0; i < N; ++i) {
    if (a.word[i] != 0) length = (64 * i) + bit_length(a.word[i]);
  }
  return length;
}

/// `a` is not 0.
constexpr unsigned trailing_zeros(u64 a) {
#ifdef __CUDA_ARCH__
  if (!std::is_constant_evaluated()) return __ffsll(static_cast<i64>(a)) - 1;
#endif
  return __builtin_ctzll(a);
}

}  // namespace pointmill::kernels::inline PM_TARGET
