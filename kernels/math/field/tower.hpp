// Extension fields over lanes, built in steps of degree 2 and 3.
#pragma once

#include "kernels/math/field/lanes.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// A target specialises this to multiply in `Quadratic<Sub>` its own way, by a static `of(a, b)`.
template <class Sub>
struct OwnProduct {};

/// c0 + c1 i. Over a prime field, i^2 is its `non_square`, and a product or a square multiplies an
/// operand's magnitude by up to 1 + |i^2|. Over a `Cubic`, i^2 is its v.
template <FieldLanes Sub>
struct Quadratic {
  using Base = typename Sub::Base;
  using Prime = typename Sub::Prime;
  static constexpr unsigned width = Sub::width;
  static constexpr unsigned degree = 2 * Sub::degree;

  Sub c0;
  Sub c1;

  PM_INLINE static Sub times_i_squared(const Sub& a) {
    if constexpr (Sub::degree == 1) {
      return times<Prime::non_square>(a);
    } else {
      return times_v(a);
    }
  }

  friend PM_INLINE Quadratic operator+(const Quadratic& a, const Quadratic& b) {
    return {a.c0 + b.c0, a.c1 + b.c1};
  }
  friend PM_INLINE Quadratic operator-(const Quadratic& a, const Quadratic& b) {
    return {a.c0 - b.c0, a.c1 - b.c1};
  }
  friend PM_INLINE Quadratic operator-(const Quadratic& a) { return {-a.c0, -a.c1}; }

  template <int K>
  PM_INLINE Quadratic scaled() const {
    return {times<K>(c0), times<K>(c1)};
  }

  /// Over a prime field: two reductions, and Gauss's three products where additions are cheap
  /// enough, or else four. Higher up: Karatsuba's three.
  PM_INLINE static Quadratic product(const Quadratic& a, const Quadratic& b) {
    if constexpr (Sub::degree > 1) {
      const Sub low = a.c0 * b.c0;
      const Sub high = a.c1 * b.c1;
      return bounded(low + times_i_squared(high), ((a.c0 + a.c1) * (b.c0 + b.c1)) - (low + high));
    } else if constexpr (requires { typename Sub::SharedProduct; }) {
      const typename Sub::SharedProduct shared(a.c0 + a.c1, b.c0);
      return {shared.plus(a.c1, times_i_squared(b.c1) - b.c0), shared.plus(a.c0, b.c1 - b.c0)};
    } else {
      return {sum_of_products(a.c0, b.c0, times_i_squared(a.c1), b.c1),
              sum_of_products(a.c0, b.c1, a.c1, b.c0)};
    }
  }

  friend PM_INLINE Quadratic operator*(const Quadratic& a, const Quadratic& b) {
    if constexpr (requires { OwnProduct<Sub>::of(a, b); }) {
      return OwnProduct<Sub>::of(a, b);
    } else {
      return called_product(a, b);
    }
  }

  friend PM_INLINE Quadratic operator*(const Quadratic& a, const Sub& b) {
    return {a.c0 * b, a.c1 * b};
  }

  /// Inlined where the target has its own product, since it then chooses how operands are passed.
  friend PM_INLINE Quadratic square(const Quadratic& a) {
    if constexpr (requires { OwnProduct<Sub>::of(a, a); }) {
      return squared(a);
    } else {
      return called_square(a);
    }
  }

  /// Magnitude 2.
  friend PM_INLINE Quadratic sum_of_products(const Quadratic& a, const Quadratic& b,
                                             const Quadratic& c, const Quadratic& d) {
    return (a * b) + (c * d);
  }

  friend PM_INLINE Quadratic reduced(const Quadratic& a) { return {reduced(a.c0), reduced(a.c1)}; }

  friend PM_INLINE Quadratic select(Mask<Sub> mask, const Quadratic& a, const Quadratic& b) {
    return {select(mask, a.c0, b.c0), select(mask, a.c1, b.c1)};
  }

  friend PM_INLINE Mask<Sub> is_zero(const Quadratic& a) { return is_zero(a.c0) & is_zero(a.c1); }

  friend PM_INLINE Mask<Sub> is_zero_var(const Quadratic& a) {
    const Mask<Sub> first = is_zero_var(a.c0);
    return any(first) ? first & is_zero_var(a.c1) : first;
  }

  friend PM_INLINE Quadratic conjugate(const Quadratic& a) { return {a.c0, -a.c1}; }

  friend PM_INLINE Sub norm(const Quadratic& a) {
    if constexpr (Sub::degree == 1) {
      return sum_of_products(a.c0, a.c0, times<-Prime::non_square>(a.c1), a.c1);
    } else {
      return reduced(square(a.c0) - times_i_squared(square(a.c1)));
    }
  }

 private:
  PM_INLINE static Quadratic squared(const Quadratic& a) {
    if constexpr (Sub::degree > 1) {
      const Sub cross = a.c0 * a.c1;
      return bounded(
          ((a.c0 + a.c1) * (a.c0 + times_i_squared(a.c1))) - (cross + times_i_squared(cross)),
          cross + cross);
    } else if constexpr (Prime::non_square == -1) {
      return {(a.c0 + a.c1) * (a.c0 - a.c1), (a.c0 + a.c0) * a.c1};
    } else {
      return {sum_of_products(a.c0, a.c0, times_i_squared(a.c1), a.c1), (a.c0 + a.c0) * a.c1};
    }
  }

  /// A result over a `Cubic`, at a magnitude that the next product allows: 1, or at most 22 where
  /// magnitudes grow slowly.
  PM_INLINE static Quadratic bounded(const Sub& low, const Sub& high) {
    if constexpr (Sub::grows_slowly) {
      return {low, high};
    } else {
      return {reduced(low), reduced(high)};
    }
  }

  PM_NOINLINE static Quadratic called_product(const Quadratic& a, const Quadratic& b) {
    return product(a, b);
  }
  PM_NOINLINE static Quadratic called_square(const Quadratic& a) { return squared(a); }
};

template <class Fp>
using Fp2 = Quadratic<Fp>;

template <class Fp, unsigned Degree>
using Extension = std::conditional_t<Degree == 1, Fp, Fp2<Fp>>;

/// c0 + c1 v + c2 v^2 over a `Quadratic`, where v^3 = xi = Xi + i. A product doubles its operands'
/// magnitudes on the way in, and has 1 + 3 m, where `times_xi` multiplies magnitudes by m.
template <FieldLanes Sub, int Xi>
struct Cubic {
  using Base = typename Sub::Base;
  using Prime = typename Sub::Prime;
  static constexpr unsigned width = Sub::width;
  static constexpr unsigned degree = 3 * Sub::degree;
  static constexpr bool grows_slowly = Xi <= 1 && Prime::non_square == -1;

  Sub c0;
  Sub c1;
  Sub c2;

  /// Multiplies the magnitude by Xi + |i^2|.
  PM_NOINLINE static Sub times_xi(const Sub& a) {
    if constexpr (Xi == 0) {
      return {Sub::times_i_squared(a.c1), a.c0};
    } else {
      return {times<Xi>(a.c0) + Sub::times_i_squared(a.c1), times<Xi>(a.c1) + a.c0};
    }
  }

  friend PM_INLINE Cubic times_v(const Cubic& a) { return {times_xi(a.c2), a.c0, a.c1}; }

  friend PM_NOINLINE Cubic operator+(const Cubic& a, const Cubic& b) {
    return {a.c0 + b.c0, a.c1 + b.c1, a.c2 + b.c2};
  }
  friend PM_NOINLINE Cubic operator-(const Cubic& a, const Cubic& b) {
    return {a.c0 - b.c0, a.c1 - b.c1, a.c2 - b.c2};
  }
  friend PM_NOINLINE Cubic operator-(const Cubic& a) { return {-a.c0, -a.c1, -a.c2}; }

  /// a0 b1 + a1 b0, given a0 b0 and a1 b1. Magnitude 3.
  PM_NOINLINE static Sub cross_terms(const Sub& a0, const Sub& a1, const Sub& b0, const Sub& b1,
                                     const Sub& a0_b0, const Sub& a1_b1) {
    return ((a0 + a1) * (b0 + b1)) - a0_b0 - a1_b1;
  }

  /// Karatsuba's six products.
  friend PM_NOINLINE Cubic operator*(const Cubic& a, const Cubic& b) {
    const Sub t0 = a.c0 * b.c0;
    const Sub t1 = a.c1 * b.c1;
    const Sub t2 = a.c2 * b.c2;
    return {t0 + times_xi(cross_terms(a.c1, a.c2, b.c1, b.c2, t1, t2)),
            cross_terms(a.c0, a.c1, b.c0, b.c1, t0, t1) + times_xi(t2),
            cross_terms(a.c0, a.c2, b.c0, b.c2, t0, t2) + t1};
  }

  friend PM_INLINE Cubic operator*(const Cubic& a, const Sub& b) {
    return {a.c0 * b, a.c1 * b, a.c2 * b};
  }

  friend PM_INLINE Cubic square(const Cubic& a) { return a * a; }

  friend PM_INLINE Cubic sum_of_products(const Cubic& a, const Cubic& b, const Cubic& c,
                                         const Cubic& d) {
    return (a * b) + (c * d);
  }

  friend PM_INLINE Cubic reduced(const Cubic& a) {
    return {reduced(a.c0), reduced(a.c1), reduced(a.c2)};
  }

  friend PM_NOINLINE Cubic select(Mask<Sub> mask, const Cubic& a, const Cubic& b) {
    return {select(mask, a.c0, b.c0), select(mask, a.c1, b.c1), select(mask, a.c2, b.c2)};
  }

  friend PM_INLINE Mask<Sub> is_zero(const Cubic& a) {
    return is_zero(a.c0) & is_zero(a.c1) & is_zero(a.c2);
  }
  friend PM_INLINE Mask<Sub> is_zero_var(const Cubic& a) { return is_zero(a); }

  /// The product of the two other conjugates, which times `a` is its norm.
  friend PM_NOINLINE Cubic conjugate(const Cubic& a) {
    return {square(a.c0) - times_xi(a.c1 * a.c2), times_xi(square(a.c2)) - (a.c0 * a.c1),
            square(a.c1) - (a.c0 * a.c2)};
  }

  friend PM_INLINE Sub norm(const Cubic& a) { return (a * conjugate(a)).c0; }
};

}  // namespace pointmill::kernels::inline PM_TARGET
