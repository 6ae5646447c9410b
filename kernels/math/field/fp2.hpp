// The quadratic extension of a prime field, over its lanes.
#pragma once

#include "kernels/math/field/lanes.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// c0 + c1 i, where i^2 is the field's `non_square`. A product or a square multiplies an operand's
/// magnitude by up to 1 + |i^2|.
template <FieldLanes Fp>
struct Fp2 {
  using Base = Fp;
  using Prime = typename Fp::Prime;
  static constexpr unsigned width = Fp::width;
  static constexpr unsigned degree = 2;
  static constexpr int i_squared = Prime::non_square;

  Fp c0;
  Fp c1;

  friend PM_INLINE Fp2 operator+(const Fp2& a, const Fp2& b) { return {a.c0 + b.c0, a.c1 + b.c1}; }
  friend PM_INLINE Fp2 operator-(const Fp2& a, const Fp2& b) { return {a.c0 - b.c0, a.c1 - b.c1}; }
  friend PM_INLINE Fp2 operator-(const Fp2& a) { return {-a.c0, -a.c1}; }

  template <int K>
  PM_INLINE Fp2 scaled() const {
    return {times<K>(c0), times<K>(c1)};
  }

  /// Two reductions, and Gauss's three products where additions are cheap enough. Otherwise four.
  friend PM_NOINLINE Fp2 operator*(const Fp2& a, const Fp2& b) {
    if constexpr (requires { typename Fp::SharedProduct; }) {
      const typename Fp::SharedProduct shared(a.c0 + a.c1, b.c0);
      return {shared.plus(a.c1, times<i_squared>(b.c1) - b.c0), shared.plus(a.c0, b.c1 - b.c0)};
    } else {
      return {sum_of_products(a.c0, b.c0, times<i_squared>(a.c1), b.c1),
              sum_of_products(a.c0, b.c1, a.c1, b.c0)};
    }
  }

  friend PM_INLINE Fp2 operator*(const Fp2& a, const Fp& b) { return {a.c0 * b, a.c1 * b}; }

  friend PM_NOINLINE Fp2 square(const Fp2& a) {
    if constexpr (i_squared == -1) {
      return {(a.c0 + a.c1) * (a.c0 - a.c1), (a.c0 + a.c0) * a.c1};
    } else {
      return {sum_of_products(a.c0, a.c0, times<i_squared>(a.c1), a.c1), (a.c0 + a.c0) * a.c1};
    }
  }

  /// Magnitude 2.
  friend PM_INLINE Fp2 sum_of_products(const Fp2& a, const Fp2& b, const Fp2& c, const Fp2& d) {
    return (a * b) + (c * d);
  }

  friend PM_INLINE Fp2 reduced(const Fp2& a) { return {reduced(a.c0), reduced(a.c1)}; }

  friend PM_INLINE Fp2 select(Mask<Fp> mask, const Fp2& a, const Fp2& b) {
    return {select(mask, a.c0, b.c0), select(mask, a.c1, b.c1)};
  }

  friend PM_INLINE Mask<Fp> is_zero(const Fp2& a) { return is_zero(a.c0) & is_zero(a.c1); }

  friend PM_INLINE Mask<Fp> is_zero_var(const Fp2& a) {
    const Mask<Fp> first = is_zero_var(a.c0);
    return any(first) ? first & is_zero_var(a.c1) : first;
  }

  friend PM_INLINE Fp2 conjugate(const Fp2& a) { return {a.c0, -a.c1}; }

  friend PM_INLINE Fp norm(const Fp2& a) {
    return sum_of_products(a.c0, a.c0, times<-i_squared>(a.c1), a.c1);
  }
};

template <class Fp, unsigned Degree>
using Extension = std::conditional_t<Degree == 1, Fp, Fp2<Fp>>;

}  // namespace pointmill::kernels::inline PM_TARGET
