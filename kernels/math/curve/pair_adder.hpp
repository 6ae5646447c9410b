// Independent additions of public affine points, which share one inversion.
//
// `new (&x) F(...)` stands for `x = ...` here, and saves copying as much as a kilobyte.
#pragma once

#include "kernels/math/curve/points.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// Lanes of affine points that stay unreduced from one addition to the next. The alignment lets a
/// GPU move 16 bytes at a time.
template <class F>
struct alignas(alignof(F) < 16 ? 16 : alignof(F)) Summand {
  F x;
  F y;
  Mask<F> infinity;
  int magnitude;  ///< Bounds those of x and y.
};

template <FieldLanes F, class Point>
PM_INLINE void load_summand(Summand<F>& to, const Point* const* from) {
  new (&to.x) F(load<F>([&](unsigned lane) { return &from[lane]->x; }));
  new (&to.y) F(load<F>([&](unsigned lane) { return &from[lane]->y; }));
  to.infinity = Mask<F>::where([&](unsigned lane) { return from[lane]->is_infinity_var(); });
  to.magnitude = 1;
}

/// What one addition keeps between its two halves, beside its points.
template <class F>
struct PendingPair {
  /// Only an element of the prime field is inverted: in Fp2, the norm of the denominator.
  struct alignas(Summand<F>) Norms {
    typename F::Base own;
    typename F::Base earlier;  ///< The product of those before it.
  };
  struct Nothing {};

  [[no_unique_address]] std::conditional_t<F::degree == 1, Nothing, Norms> norms;
  u32 number;        ///< For the caller.
  Mask<F> opposite;  ///< If `special`. It includes a point of order 2 and itself.
  bool special;      ///< Whether some lane has an infinity, or equal x coordinates.
};

/// `begin` each addition, invert the product, and `finish` them in the reverse order. In between,
/// p.y holds the slope's numerator, which spares the cache an element. Cost: 5M + 1S. Right for
/// points of any order.
template <class Curve, FieldLanes F>
class PairAdder {
 public:
  using Base = typename F::Base;

  /// Multiplies `product` by a denominator, which is never zero.
  PM_INLINE static void begin(Summand<F>& p, const Summand<F>& q, PendingPair<F>& pending,
                              Base& product) {
    const F run = q.x - p.x;
    pending.special = any(p.infinity | q.infinity) || any(is_zero_var(run));
    if (pending.special) [[unlikely]] {
      begin_special(p, q, pending, product);
    } else {
      queue_slope(p, q.y - p.y, run, pending, product);
    }
  }

  /// p += q. `inverted` is the inverse of the product as `begin` left it, and becomes that of the
  /// one before. `soon` is null, or a stored point for each lane, to be fetched meanwhile.
  PM_INLINE static void finish(Summand<F>& p, const Summand<F>& q, const PendingPair<F>& pending,
                               Base& inverted, const StoredAffine<Curve>* const* soon = nullptr) {
    if (pending.special) [[unlikely]] {
      finish_special(p, q, pending, inverted);
    } else {
      follow_line(p, q, q.x - p.x, pending, inverted, soon);
    }
    p.magnitude += q.magnitude + 1;
    if (p.magnitude > largest_kept) {
      p.x = reduced(p.x);
      p.y = reduced(p.y);
      p.magnitude = 1;
    }
  }

 private:
  /// A factor then has magnitude 76 at most, which a product in Fp2 may multiply by 6.
  static constexpr int largest_kept = 25;

  PM_INLINE static void queue_slope(Summand<F>& p, const F& rise, const F& run,
                                    PendingPair<F>& pending, Base& product) {
    if constexpr (F::degree == 1) {
      new (&p.y) F(rise * product);
      product *= run;
    } else {
      new (&p.y) F(rise * conjugate(run));
      new (&pending.norms.own) Base(norm(run));
      pending.norms.earlier = product;
      new (&product) Base(pending.norms.earlier * pending.norms.own);
    }
  }

  /// Asked for all at once, the lanes' points would stall the processor.
  PM_INLINE static void fetch_quarter(const StoredAffine<Curve>* const* points, unsigned which) {
    constexpr unsigned quarter = divide_up(F::width, 4);
    if (points == nullptr || which * quarter >= F::width) return;
    for (unsigned i = 0; i < quarter; ++i) prefetch(points[(which * quarter) + i]);
  }

  PM_INLINE static void follow_line(Summand<F>& p, const Summand<F>& q,
                                    [[maybe_unused]] const F& run, const PendingPair<F>& pending,
                                    Base& inverted, const StoredAffine<Curve>* const* soon) {
    fetch_quarter(soon, 0);
    F slope;
    if constexpr (F::degree == 1) {
      new (&slope) F(p.y * inverted);
      fetch_quarter(soon, 1);
      inverted *= run;
    } else {
      new (&slope) F(p.y * (pending.norms.earlier * inverted));
      fetch_quarter(soon, 1);
      inverted *= pending.norms.own;
    }
    fetch_quarter(soon, 2);
    const F x_sum = p.x + q.x;
    new (&p.x) F(square(slope) - x_sum);
    fetch_quarter(soon, 3);
    new (&p.y) F((slope * (q.x - p.x)) - q.y);
  }

  /// The denominator of a chord's or a tangent's slope, and 1 in the lanes that have neither.
  PM_NOINLINE static F special_run(const Summand<F>& p, const Summand<F>& q, Mask<F> opposite) {
    const F run = q.x - p.x;
    return select(p.infinity | q.infinity | opposite, one<F>(),
                  select(is_zero_var(run), q.y + q.y, run));
  }

  PM_NOINLINE static void begin_special(Summand<F>& p, const Summand<F>& q, PendingPair<F>& pending,
                                        Base& product) {
    const F y = p.y;
    F rise = q.y - y;
    pending.opposite = {};
    if (const Mask<F> same_x = is_zero_var(q.x - p.x) & ~(p.infinity | q.infinity); any(same_x)) {
      pending.opposite = same_x & is_zero_var(y + q.y);
      F tangent = times<3>(square(p.x));
      if constexpr (HasLinearTerm<Curve>) tangent = tangent + constant<F, Curve::a>();
      rise = select(same_x, tangent, rise);
    }
    queue_slope(p, rise, special_run(p, q, pending.opposite), pending, product);
    p.y = select(q.infinity, y, p.y);
  }

  PM_NOINLINE static void finish_special(Summand<F>& p, const Summand<F>& q,
                                         const PendingPair<F>& pending, Base& inverted) {
    const Mask<F> infinite = p.infinity | q.infinity;
    const F x = select(q.infinity, p.x, q.x);
    const F y = select(q.infinity, p.y, q.y);
    follow_line(p, q, special_run(p, q, pending.opposite), pending, inverted, nullptr);
    p.x = select(infinite, x, p.x);
    p.y = select(infinite, y, p.y);
    p.infinity = (p.infinity & q.infinity) | pending.opposite;
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
