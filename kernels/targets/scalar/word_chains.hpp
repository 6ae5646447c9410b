// Carry chains over words in registers. Compilers break such chains up, so on x86-64 each is one
// assembly statement. None branches or forms an address from a value, and none needs more than
// twelve registers, which leaves room for a frame pointer and a sanitizer.
#pragma once

#include "kernels/math/field/integer.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// Word by word. A wider load of words that were just stored one by one would stall.
template <unsigned N>
PM_INLINE void copy_words(u64* to, const u64* from) {
  PM_UNROLL
  for (unsigned i = 0; i < N; ++i) to[i] = opaque(from[i]);
}

#ifdef PM_X86
/// Whether integers of N words have assembly.
template <unsigned N>
inline constexpr bool has_assembly = N == 4 || N == 6;

// PM_AFTER_n(f) is f(1, 2) f(2, 3) ... f(n - 1, n): each word after the first, and its neighbour.
#define PM_AFTER_1(f)
#define PM_AFTER_2(f) f(1, 2)
#define PM_AFTER_3(f) PM_AFTER_2(f) f(2, 3)
#define PM_AFTER_4(f) PM_AFTER_3(f) f(3, 4)
#define PM_AFTER_5(f) PM_AFTER_4(f) f(4, 5)
#define PM_AFTER_6(f) PM_AFTER_5(f) f(5, 6)
#define PM_ALL(n, f) f(0, 1) PM_AFTER_##n(f)

#define PM_UPDATED(j, k) [t##j] "+&r"(t[j]),
#define PM_WRITTEN(j, k) [t##j] "=&r"(t[j]),
#define PM_READ(n) [a] "r"(a), "m"(*reinterpret_cast<const u64(*)[n]>(a))

#define PM_ADC(j, k) "adc 8*" #j "(%[a]), %[t" #j "]\n\t"
#define PM_SBB(j, k) "sbb 8*" #j "(%[a]), %[t" #j "]\n\t"
#define PM_CHAIN(n, first, step)                                             \
  if constexpr (N == (n)) {                                                  \
    asm(first " (%[a]), %[t0]\n\t" PM_AFTER_##n(step) "sbb %[mask], %[mask]" \
        : PM_ALL(n, PM_UPDATED)[mask] "=r"(mask)                             \
        : PM_READ(n)                                                         \
        : "cc");                                                             \
  }
#else
template <unsigned N>
inline constexpr bool has_assembly = false;

#define PM_CHAIN(n, first, step)
#endif

/// t += a. Returns all ones if that carries, and else 0.
template <unsigned N>
PM_INLINE u64 add_words(u64* t, const u64* a) {
  u64 mask = 0;
  PM_CHAIN(4, "add", PM_ADC)
  PM_CHAIN(6, "add", PM_ADC)
  if constexpr (!has_assembly<N>) {
    u8 carry = 0;
    PM_UNROLL
    for (unsigned i = 0; i < N; ++i) t[i] = add_word(t[i], a[i], carry);
    mask -= carry;
  }
  return mask;
}

/// t -= a. Returns all ones if that borrows, and else 0.
template <unsigned N>
PM_INLINE u64 subtract_words(u64* t, const u64* a) {
  u64 mask = 0;
  PM_CHAIN(4, "sub", PM_SBB)
  PM_CHAIN(6, "sub", PM_SBB)
  if constexpr (!has_assembly<N>) {
    u8 borrow = 0;
    PM_UNROLL
    for (unsigned i = 0; i < N; ++i) t[i] = subtract_word(t[i], a[i], borrow);
    mask -= borrow;
  }
  return mask;
}

/// t = a if `mask` is all ones. It is that or 0.
template <unsigned N>
PM_INLINE void replace_words(u64 mask, u64* t, const u64* a) {
#ifdef PM_X86
  if constexpr (has_assembly<N>) {
    PM_UNROLL
    for (unsigned i = 0; i < N; i += 2) {
      asm("test %[mask], %[mask]\n\t cmovnz %[a0], %[t0]\n\t cmovnz %[a1], %[t1]"
          : [t0] "+&r"(t[i]), [t1] "+r"(t[i + 1])
          : [a0] "r"(a[i]), [a1] "r"(a[i + 1]), [mask] "r"(mask)
          : "cc");
    }
  }
#endif
  if constexpr (!has_assembly<N>) {
    mask = opaque(mask);
    PM_UNROLL
    for (unsigned i = 0; i < N; ++i) t[i] ^= (t[i] ^ a[i]) & mask;
  }
}

#ifdef PM_X86
// These are volatile so that none is moved above the test for its instructions.
#define PM_MULX_SET(j, k) "mulx 8*" #j "(%[a]), %[low], %[t" #k "]\n\t adc %[low], %[t" #j "]\n\t"
#define PM_SET_ROW(n)                                                                   \
  if constexpr (N == (n)) {                                                             \
    asm volatile("xor %k[low], %k[low]\n\t mulx (%[a]), %[t0], %[t1]\n\t" PM_AFTER_##n( \
                     PM_MULX_SET) "adc $0, %[t" #n "]"                                  \
                 : PM_ALL(n, PM_WRITTEN) PM_WRITTEN(n, _)[low] "=&r"(low)               \
                 : PM_READ(n), "d"(m)                                                   \
                 : "cc");                                                               \
  }

/// The N + 1 words of t become a m. Needs `cpu_features.adx`.
template <unsigned N>
PM_INLINE void set_row(u64* t, const u64* a, u64 m) {
  static_assert(has_assembly<N>);
  u64 low = 0;
  PM_SET_ROW(4)
  PM_SET_ROW(6)
}

#define PM_MULX_SCALE(j, k) \
  "mulx %[t" #j "], %[t" #j "], %[high]\n\t adc %[top], %[t" #j "]\n\t mov %[high], %[top]\n\t"
#define PM_SCALE_ROW(n)                                                                   \
  if constexpr (N == (n)) {                                                               \
    asm volatile("xor %k[high], %k[high]\n\t mulx %[t0], %[t0], %[top]\n\t" PM_AFTER_##n( \
                     PM_MULX_SCALE) "adc $0, %[top]"                                      \
                 : PM_ALL(n, PM_UPDATED)[top] "=&r"(t[n]), [high] "=&r"(high)             \
                 : "d"(m)                                                                 \
                 : "cc");                                                                 \
  }

/// The same for an a that is in the first N words of t.
template <unsigned N>
PM_INLINE void scale_row(u64* t, u64 m) {
  static_assert(has_assembly<N>);
  u64 high = 0;
  PM_SCALE_ROW(4)
  PM_SCALE_ROW(6)
}

#define PM_MULX_ADD(j, k)                                                                     \
  "mulx 8*" #j "(%[a]), %[low], %[high]\n\t adcx %[low], %[t" #j "]\n\t adox %[high], %[t" #k \
  "]\n\t"
#define PM_ADD_ROW(n)                                                                         \
  if constexpr (N == (n)) {                                                                   \
    asm volatile("xor %k[low], %k[low]\n\t" PM_ALL(n, PM_MULX_ADD) "adc $0, %[t" #n "]"       \
                 : PM_ALL(n, PM_UPDATED) PM_UPDATED(n, _)[low] "=&r"(low), [high] "=&r"(high) \
                 : PM_READ(n), "d"(m)                                                         \
                 : "cc");                                                                     \
  }

/// t += a m, which must fit in t's N + 1 words. The low and high halves of the products run in two
/// carry chains at once. Needs `cpu_features.adx`.
template <unsigned N>
PM_INLINE void add_row(u64* t, const u64* a, u64 m) {
  static_assert(N >= 1 && N <= 6);
  u64 low = 0;
  u64 high = 0;
  PM_ADD_ROW(1)
  PM_ADD_ROW(2)
  PM_ADD_ROW(3)
  PM_ADD_ROW(4)
  PM_ADD_ROW(5)
  PM_ADD_ROW(6)
}
#endif

#undef PM_AFTER_1
#undef PM_AFTER_2
#undef PM_AFTER_3
#undef PM_AFTER_4
#undef PM_AFTER_5
#undef PM_AFTER_6
#undef PM_ALL
#undef PM_UPDATED
#undef PM_WRITTEN
#undef PM_READ
#undef PM_ADC
#undef PM_SBB
#undef PM_CHAIN
#undef PM_MULX_SET
#undef PM_SET_ROW
#undef PM_MULX_SCALE
#undef PM_SCALE_ROW
#undef PM_MULX_ADD
#undef PM_ADD_ROW

}  // namespace pointmill::kernels::inline PM_TARGET
