// Montgomery products with mulx and adx, a row of multiplications at a time.
#pragma once

#include "kernels/math/field/montgomery.hpp"
#include "kernels/targets/scalar/word_chains.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// Defined on x86-64 only.
template <class P>
class AdxProducts;

#ifdef PM_X86
/// A sum of products that stays in N + 1 registers: after each row, its lowest word is cleared by a
/// multiple of p and dropped. With R = 2^(64 N), each function leaves N words in `t` that equal
/// T / R modulo p and are below T / R + p, for its product T. Needs `cpu_features.adx`.
template <class P>
class AdxProducts {
  static constexpr unsigned N = Modulus<P>::words;

 public:
  u64 t[N + 1];

  /// T = a b, where a + p < R.
  PM_INLINE void product(const u64* a, const u64* b) {
    set_row<N>(t, a, b[0]);
    reduce_word();
    PM_UNROLL
    for (unsigned i = 1; i < N; ++i) {
      add_row<N>(t, a, b[i]);
      reduce_word();
    }
  }

  /// T = a b + c d, where a + c + p < R.
  PM_INLINE void sum_of_products(const u64* a, const u64* b, const u64* c, const u64* d) {
    set_row<N>(t, a, b[0]);
    PM_UNROLL
    for (unsigned i = 0; i < N; ++i) {
      if (i > 0) add_row<N>(t, a, b[i]);
      add_row<N>(t, c, d[i]);
      reduce_word();
    }
  }

  /// T = a^2, where a is in `t` and 2 a + p < R. Row i multiplies word i by itself and by twice the
  /// words above it.
  PM_INLINE void square() {
    u64 a[N];
    u64 twice[N];
    copy_words<N>(a, t);
    u8 carry = 0;
    PM_UNROLL
    for (unsigned j = 1; j < N; ++j) t[j] = add_word(t[j], t[j], carry);
    copy_words<N - 2>(twice + 2, t + 2);
    asm("" : "+m"(a), "+m"(twice));  // Only t deserves registers.
    scale_row<N>(t, t[0]);
    reduce_word();
    square_from<1>(a, twice);
  }

  /// T = low, for any p. The result is at most p.
  PM_INLINE void reduce(const u64* low) {
    copy_words<N>(t, low);
    t[N] = 0;
    PM_UNROLL
    for (unsigned i = 0; i < N; ++i) reduce_word();
  }

  /// The 2 N words of a b, not reduced.
  PM_INLINE void write_whole_product(u64* out, const u64* a, const u64* b) {
    set_row<N>(t, a, b[0]);
    PM_UNROLL
    for (unsigned i = 0; i < N; ++i) {
      if (i > 0) add_row<N>(t, a, b[i]);
      out[i] = t[0];
      drop_word();
    }
    copy_words<N>(out + N, t);
  }

 private:
  PM_INLINE void drop_word() {
    PM_UNROLL
    for (unsigned j = 0; j < N; ++j) t[j] = t[j + 1];
    t[N] = 0;
  }

  PM_INLINE void reduce_word() {
    add_row<N>(t, P::modulus.word, t[0] * Modulus<P>::factor);
    drop_word();
  }

  template <unsigned I>
  PM_INLINE void square_from(const u64* a, u64* twice) {
    twice[I] = a[I];
    if constexpr (I + 1 < N) twice[I + 1] = a[I + 1] << 1;  // without the bit from word I
    add_row<N - I>(t + I, twice + I, a[I]);
    reduce_word();
    if constexpr (I + 1 < N) square_from<I + 1>(a, twice);
  }
};
#endif

}  // namespace pointmill::kernels::inline PM_TARGET
