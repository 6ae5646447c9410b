// The quadratic extension in one GPU thread. It has the contract of field/fp2.hpp, and differs in
// its products: their operands travel in registers, and they take fewer multiplications.
#pragma once

#include "kernels/math/field/fp2.hpp"
#include "kernels/targets/cuda/ptx_field.cuh"

namespace pointmill::kernels::inline PM_TARGET {

template <class P, Products How>
struct Fp2<PtxField<P, How>> {
  using Base = PtxField<P, How>;
  using Prime = P;
  static constexpr unsigned width = 1;
  static constexpr unsigned degree = 2;
  static constexpr int i_squared = P::non_square;

  Base c0;
  Base c1;

  friend PM_INLINE Fp2 operator+(const Fp2& a, const Fp2& b) { return {a.c0 + b.c0, a.c1 + b.c1}; }
  friend PM_INLINE Fp2 operator-(const Fp2& a, const Fp2& b) { return {a.c0 - b.c0, a.c1 - b.c1}; }
  friend PM_INLINE Fp2 operator-(const Fp2& a) { return {-a.c0, -a.c1}; }

  friend PM_INLINE Fp2 operator*(const Fp2& a, const Fp2& b) {
    if constexpr (i_squared == -1) {
      return karatsuba(a, b);
    } else {
      return schoolbook(a, b);
    }
  }

  friend PM_INLINE Fp2 operator*(const Fp2& a, const Base& b) { return {a.c0 * b, a.c1 * b}; }

  friend PM_INLINE Fp2 square(const Fp2& a) {
    if constexpr (i_squared == -1) {
      return {(a.c0 + a.c1) * (a.c0 - a.c1), (a.c0 + a.c0) * a.c1};
    } else {
      return {sum_of_products(a.c0, a.c0, times<i_squared>(a.c1), a.c1), (a.c0 + a.c0) * a.c1};
    }
  }

  friend PM_INLINE Fp2 sum_of_products(const Fp2& a, const Fp2& b, const Fp2& c, const Fp2& d) {
    return (a * b) + (c * d);
  }

  friend PM_INLINE Fp2 reduced(const Fp2& a) { return a; }

  friend PM_INLINE Fp2 select(LaneMask<1> mask, const Fp2& a, const Fp2& b) {
    return {select(mask, a.c0, b.c0), select(mask, a.c1, b.c1)};
  }

  friend PM_INLINE LaneMask<1> is_zero(const Fp2& a) { return is_zero(a.c0) & is_zero(a.c1); }

  friend PM_INLINE LaneMask<1> is_zero_var(const Fp2& a) {
    return any(is_zero_var(a.c0)) ? is_zero_var(a.c1) : LaneMask<1>{};
  }

  friend PM_INLINE Fp2 conjugate(const Fp2& a) { return {a.c0, -a.c1}; }

  friend PM_INLINE Base norm(const Fp2& a) {
    return sum_of_products(a.c0, a.c0, times<-i_squared>(a.c1), a.c1);
  }

 private:
  static constexpr unsigned N = Base::N;
  using Wide = Limbs<2 * N>;

  /// `a` is below 4 p.
  PM_INLINE static Wide wide_product(const Limbs<N>& a, const Limbs<N>& b) {
    ProductChains<P> t;
    Wide product;
    PM_UNROLL
    for (unsigned i = 0; i < N; ++i) product.limb[i] = t.plain_round(a, b.limb[i]);
    const Limbs<N> high = t.result();
    PM_UNROLL
    for (unsigned i = 0; i < N; ++i) product.limb[N + i] = high.limb[i];
    return product;
  }

  /// a / radix modulo p, at most p above the upper half of `a`. Wraps around.
  PM_INLINE static Limbs<N> over_radix(const Wide& a) {
    Limbs<N> low;
    Limbs<N> high;
    PM_UNROLL
    for (unsigned i = 0; i < N; ++i) {
      low.limb[i] = a.limb[i];
      high.limb[i] = a.limb[N + i];
    }
    ProductChains<P> t(low);
    PM_UNROLL
    for (unsigned i = 0; i < N; ++i) t.end_round(i);
    return t.result() + high;
  }

  PM_NOINLINE static Fp2 schoolbook(Fp2 a, Fp2 b) {
    return {sum_of_products(a.c0, b.c0, times<i_squared>(a.c1), b.c1),
            sum_of_products(a.c0, b.c1, a.c1, b.c0)};
  }

  /// For i^2 = -1: three products and two reductions.
  PM_NOINLINE static Fp2 karatsuba(Fp2 a, Fp2 b) {
    Wide real = wide_product(a.c0.value, b.c0.value);
    const Limbs<N> a_sum = a.c0.value + a.c1.value;
    const Limbs<N> b_sum = b.c0.value + b.c1.value;
    const Wide second = wide_product(a.c1.value, b.c1.value);
    const Wide both = real + second;
    // The difference is within 4 p^2 of zero. Adding p where it is negative leaves c0 in [0, 2 p).
    const bool negative = real.subtract(second) != 0;
    const Limbs<N> c0 =
        over_radix(real) + choose(negative, Base::template multiple_of_p<1>(), Limbs<N>{});
    Wide imaginary = wide_product(a_sum, b_sum);
    imaginary.subtract(both);
    return {{c0}, {Base::lowered_sum(over_radix(imaginary))}};
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
