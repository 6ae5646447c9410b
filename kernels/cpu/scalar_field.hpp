// A prime field in 64-bit words, one element at a time, always fully reduced.
#pragma once

#include "kernels/cpu/features.hpp"
#include "kernels/field/lanes.hpp"

namespace pointmill::kernels::inline PM_TARGET {

#ifdef PM_X86
#define PM_MULX_STEP(offset, low, high) \
  "mulx " #offset                       \
  "(%[a]), %[lo], %[hi]\n\t"            \
  "adox %[lo], %[" #low                 \
  "]\n\t"                               \
  "adcx %[hi], %[" #high "]\n\t"
#define PM_MULX_FIRST_FOUR                                                 \
  "xor %k[lo], %k[lo]\n\t" PM_MULX_STEP(0, t0, t1) PM_MULX_STEP(8, t1, t2) \
      PM_MULX_STEP(16, t2, t3) PM_MULX_STEP(24, t3, t4)

/// t += a m, where that fits. The low and high halves run in two carry chains at once.
template <unsigned N>
PM_INLINE void add_row_adx(u64 (&t)[N + 1], const Integer<N>& a, u64 m) {
  u64 lo = 0;
  u64 hi = 0;
  if constexpr (N == 4) {
    asm(PM_MULX_FIRST_FOUR "mov $0, %k[lo]\n\t adox %[lo], %[t4]"
        : [t0] "+&r"(t[0]), [t1] "+&r"(t[1]), [t2] "+&r"(t[2]), [t3] "+&r"(t[3]), [t4] "+&r"(t[4]),
          [lo] "=&r"(lo), [hi] "=&r"(hi)
        : [a] "r"(&a), "d"(m)
        : "cc", "memory");
  } else {
    static_assert(N == 6);
    asm(PM_MULX_FIRST_FOUR PM_MULX_STEP(32, t4, t5)
            PM_MULX_STEP(40, t5, t6) "mov $0, %k[lo]\n\t adox %[lo], %[t6]"
        : [t0] "+&r"(t[0]), [t1] "+&r"(t[1]), [t2] "+&r"(t[2]), [t3] "+&r"(t[3]), [t4] "+&r"(t[4]),
          [t5] "+&r"(t[5]), [t6] "+&r"(t[6]), [lo] "=&r"(lo), [hi] "=&r"(hi)
        : [a] "r"(&a), "d"(m)
        : "cc", "memory");
  }
}

#undef PM_MULX_FIRST_FOUR
#undef PM_MULX_STEP
#endif

template <class P>
struct ScalarField {
  using Prime = P;
  using Base = ScalarField;
  using Value = typename Modulus<P>::Value;
  static constexpr unsigned width = 1;
  static constexpr unsigned degree = 1;
  static constexpr unsigned words = Modulus<P>::words;
  static constexpr unsigned radix_bits = 64 * words;

  Value value;

  ScalarField() = default;
  ScalarField(const Value& residue) { copy(residue); }
  ScalarField(const ScalarField& other) { copy(other.value); }
  ScalarField& operator=(const ScalarField& other) {  // NOLINT(bugprone-unhandled-self-assignment)
    copy(other.value);
    return *this;
  }

  static ScalarField splat(const Value& residue) { return {residue}; }

  template <class At>
  static ScalarField gather(const At& at) {
    return {*at(0)};
  }

  template <class At>
  void scatter(const At& at, LaneMask<1> mask) const {
    if (any(mask)) *at(0) = value;
  }

  friend PM_NOINLINE ScalarField operator+(const ScalarField& a, const ScalarField& b) {
    if constexpr (Modulus<P>::spare_bits == 0) return {add_modulo(a.value, b.value, P::modulus)};
    return {lifted(a.value + b.value, P::modulus)};
  }
  friend PM_NOINLINE ScalarField operator-(const ScalarField& a, const ScalarField& b) {
    return {lifted(a.value, b.value)};
  }
  friend ScalarField operator-(const ScalarField& a) { return ScalarField{} - a; }

  friend PM_NOINLINE ScalarField operator*(const ScalarField& a, const ScalarField& b) {
    return {products<1>({&a.value}, {&b.value})};
  }
  friend ScalarField square(const ScalarField& a) { return a * a; }
  friend PM_NOINLINE ScalarField sum_of_products(const ScalarField& a, const ScalarField& b,
                                                 const ScalarField& c, const ScalarField& d) {
    if constexpr (Modulus<P>::spare_bits < 2) return (a * b) + (c * d);
    return {products<2>({&a.value, &c.value}, {&b.value, &d.value})};
  }

  friend ScalarField reduced(const ScalarField& a) { return a; }
  friend ScalarField select(LaneMask<1> mask, const ScalarField& a, const ScalarField& b) {
    return {choose(mask.bits, a.value, b.value)};
  }
  friend LaneMask<1> is_zero(const ScalarField& a) { return {u32{is_zero(a.value)}}; }
  friend LaneMask<1> is_zero_var(const ScalarField& a) { return is_zero(a); }

 private:
  /// Word by word. A wider load of words that were just stored one by one would stall.
  PM_INLINE void copy(const Value& from) {
    PM_UNROLL
    for (unsigned i = 0; i < words; ++i) value.word[i] = opaque(from.word[i]);
  }

  /// a - b, plus p if that is negative.
  PM_INLINE static Value lifted(Value a, const Value& b) {
    const u64 mask = opaque(0 - u64{subtract_from(a, b)});
    Value addend;
    // Masks are applied first and kept from vectorising, so that the carry chain stays in one
    // piece.
    PM_UNROLL
    for (unsigned i = 0; i < words; ++i) addend.word[i] = opaque(P::modulus.word[i] & mask);
    return a + addend;
  }

  /// The sum of left[k] right[k], divided by the radix.
  template <unsigned Terms>
  PM_INLINE static Value products(const Value* const (&left)[Terms],
                                  const Value* const (&right)[Terms]) {
#ifdef PM_X86
    if constexpr ((words == 4 || words == 6) && Modulus<P>::spare_bits > 0) {
      if (cpu_features.adx) [[likely]] {
        u64 t[words + 1] = {};  // below 2^64 (Terms + 1) p
        PM_UNROLL
        for (unsigned i = 0; i < words; ++i) {
          PM_UNROLL
          for (unsigned k = 0; k < Terms; ++k) add_row_adx(t, *left[k], right[k]->word[i]);
          add_row_adx(t, P::modulus, t[0] * Modulus<P>::factor);
          PM_UNROLL
          for (unsigned j = 0; j < words; ++j) t[j] = t[j + 1];
          t[words] = 0;
        }
        Value result;
        PM_UNROLL
        for (unsigned j = 0; j < words; ++j) result.word[j] = t[j];
        return lifted(result, P::modulus);
      }
    }
#endif
    return portable_products(left[0], right[0], Terms == 2 ? left[Terms - 1] : nullptr,
                             right[Terms - 1]);
  }

  PM_NOINLINE static Value portable_products(const Value* a, const Value* b, const Value* c,
                                             const Value* d) {
    Integer<2 * words> sum = *a * *b;
    if (c != nullptr) add_to(sum, *c * *d);
    return montgomery_reduce(sum, P::modulus, Modulus<P>::factor);
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
