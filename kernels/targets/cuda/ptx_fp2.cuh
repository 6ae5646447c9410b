// A GPU thread's product in Fp2: the operands travel in registers, and it takes fewer
// multiplications than the tower's own.
#pragma once

#include "kernels/math/field/tower.hpp"
#include "kernels/targets/cuda/ptx_field.cuh"

namespace pointmill::kernels::inline PM_TARGET {

template <class P, Products How>
struct OwnProduct<PtxField<P, How>> {
  using Base = PtxField<P, How>;
  using Pair = Fp2<Base>;

  PM_INLINE static Pair of(const Pair& a, const Pair& b) {
    if constexpr (P::non_square == -1) {
      return karatsuba(a, b);
    } else {
      return schoolbook(a, b);
    }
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

  PM_NOINLINE static Pair schoolbook(Pair a, Pair b) { return Pair::product(a, b); }

  /// For i^2 = -1: three products and two reductions.
  PM_NOINLINE static Pair karatsuba(Pair a, Pair b) {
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
