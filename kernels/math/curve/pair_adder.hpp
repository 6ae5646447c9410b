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

/// One addition, between its two halves. Only an element of the prime field is inverted: the
/// difference of the x coordinates or, in Fp2, its norm.
template <class F>
struct alignas(Summand<F>) PendingPair {
  using Base = typename F::Base;
  struct Nothing {};

  Base earlier;  ///< The product of the denominators before this one.
  [[no_unique_address]] std::conditional_t<F::degree == 1, Nothing, Base> norm;
  u32 number;    ///< For the caller.
  bool special;  ///< Whether some lane has an infinity, or equal x coordinates.
};

/// `begin` each addition, invert the product, and `finish` them in the reverse order. Cost: 5M +
/// 1S. Right for points of any order.
template <class Curve, FieldLanes F>
class PairAdder {
 public:
  using Base = typename F::Base;

  /// Multiplies `product` by a denominator, which is never zero.
  PM_INLINE static void begin(const Summand<F>& p, const Summand<F>& q, PendingPair<F>& pending,
                              Base& product) {
    F run = q.x - p.x;
    pending.special = any(p.infinity | q.infinity) || any(is_zero_var(run));
    if (pending.special) run = line_through(p, q).run;
    pending.earlier = product;
    if constexpr (F::degree == 1) {
      new (&product) Base(pending.earlier * run);
    } else {
      new (&pending.norm) Base(norm(run));
      new (&product) Base(pending.earlier * pending.norm);
    }
  }

  /// p += q. `inverted` is the inverse of the product as `begin` left it, and becomes that of the
  /// one before. `soon` is null, or a stored point for each lane, to be fetched meanwhile.
  PM_INLINE static void finish(Summand<F>& p, const Summand<F>& q, const PendingPair<F>& pending,
                               Base& inverted, const StoredAffine<Curve>* const* soon = nullptr) {
    if (pending.special) [[unlikely]] {
      finish_special(p, q, pending, inverted);
    } else {
      follow_line(p, q, q.x - p.x, q.y - p.y, pending, inverted, soon);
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

  struct Line {
    F run;  ///< 1 in the lanes that have no line.
    F rise;
    Mask<F> opposite;  ///< That includes a point of order 2 and itself.
  };

  PM_NOINLINE static Line line_through(const Summand<F>& p, const Summand<F>& q) {
    const Mask<F> infinite = p.infinity | q.infinity;
    Line line{q.x - p.x, q.y - p.y, {}};
    if (const Mask<F> same_x = is_zero_var(line.run) & ~infinite; any(same_x)) {
      const F y_sum = p.y + q.y;
      line.opposite = same_x & is_zero_var(y_sum);
      F tangent = times<3>(square(p.x));
      if constexpr (HasLinearTerm<Curve>) tangent = tangent + constant<F, Curve::a>();
      line.run = select(same_x, y_sum, line.run);
      line.rise = select(same_x, tangent, line.rise);
    }
    line.run = select(infinite | line.opposite, one<F>(), line.run);
    return line;
  }

  /// Asked for all at once, the lanes' points would stall the processor.
  PM_INLINE static void fetch_quarter(const StoredAffine<Curve>* const* points, unsigned which) {
    constexpr unsigned quarter = divide_up(F::width, 4);
    if (points == nullptr || which * quarter >= F::width) return;
    for (unsigned i = 0; i < quarter; ++i) prefetch(points[(which * quarter) + i]);
  }

  PM_INLINE static void follow_line(Summand<F>& p, const Summand<F>& q, const F& run, const F& rise,
                                    const PendingPair<F>& pending, Base& inverted,
                                    const StoredAffine<Curve>* const* soon) {
    fetch_quarter(soon, 0);
    const Base reciprocal = pending.earlier * inverted;
    fetch_quarter(soon, 1);
    F slope;
    if constexpr (F::degree == 1) {
      inverted = inverted * run;
      new (&slope) F(rise * reciprocal);
    } else {
      inverted = inverted * pending.norm;
      new (&slope) F(rise * (conjugate(run) * reciprocal));
    }
    fetch_quarter(soon, 2);
    const F x_sum = p.x + q.x;
    new (&p.x) F(square(slope) - x_sum);
    fetch_quarter(soon, 3);
    new (&p.y) F((slope * (q.x - p.x)) - q.y);
  }

  PM_NOINLINE static void finish_special(Summand<F>& p, const Summand<F>& q,
                                         const PendingPair<F>& pending, Base& inverted) {
    const Line line = line_through(p, q);
    const Mask<F> infinite = p.infinity | q.infinity;
    const F x = select(q.infinity, p.x, q.x);
    const F y = select(q.infinity, p.y, q.y);
    follow_line(p, q, line.run, line.rise, pending, inverted, nullptr);
    p.x = select(infinite, x, p.x);
    p.y = select(infinite, y, p.y);
    p.infinity = (p.infinity & q.infinity) | line.opposite;
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
