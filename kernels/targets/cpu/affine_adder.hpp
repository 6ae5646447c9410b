// Running sums of public affine points, whose additions share one inversion.
#pragma once

#include "kernels/math/curve/points.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// One pack of running sums. An addition has two halves, around the inversion; the adders of a
/// batch begin in one order and finish in the reverse. Cost: 5M + 1S. Right for points of any
/// order.
template <class Curve, FieldLanes F>
class AffineAdder {
 public:
  using Product = F;

  AffineAdder() : x_(zero<F>()), y_(zero<F>()) {}

  /// Empties these lanes.
  void clear(Mask<F> lanes) { empty_ = empty_ | lanes; }

  /// Starts adding `q`, and multiplies `product` by what needs inverting, which is never zero.
  /// Returns whether it did.
  bool begin(const Affine<F>& q, F& product) {
    adding_ = ~(empty_ | q.infinity);
    const Mask<F> starting = empty_ & ~q.infinity;
    if (any(starting)) {
      x_ = select(starting, q.x, x_);
      y_ = select(starting, q.y, y_);
      empty_ = empty_ & ~starting;
    }
    if (!any(adding_)) return false;

    x_sum_ = x_ + q.x;
    run_ = all(adding_) ? q.x - x_ : select(adding_, q.x - x_, one<F>());
    F rise = q.y - y_;
    if (const Mask<F> same_x = is_zero_var(run_); any(same_x)) [[unlikely]] {
      take_tangents(same_x, q, rise);
      if (!any(adding_)) return false;
    }
    rise_ = rise * product;
    product = product * run_;
    return true;
  }

  /// `inverse` is that of the product as `begin` left it, and becomes that of the one before.
  void finish(F& inverse) {
    if (!any(adding_)) return;
    const F slope = rise_ * inverse;
    inverse = inverse * run_;
    const F x = square(slope) - x_sum_;
    const F y = (slope * (x_ - x)) - y_;
    if (all(adding_)) {
      x_ = x;
      y_ = y;
    } else {
      x_ = select(adding_, x, x_);
      y_ = select(adding_, y, y_);
    }
    adding_ = {};
    // Each addition raises the magnitude of x by 2, and that of y by 1.
    if (++unreduced_ == 16) {
      x_ = reduced(x_);
      y_ = reduced(y_);
      unreduced_ = 0;
    }
  }

  /// Stores the sums of these lanes, unless they are infinity.
  template <class At>
  void store_finite(Mask<F> lanes, const At& at) const {
    const Mask<F> finite = lanes & ~empty_;
    if (!any(finite)) return;
    store(x_, [&](unsigned lane) { return &at(lane)->x; }, finite);
    store(y_, [&](unsigned lane) { return &at(lane)->y; }, finite);
  }

 private:
  /// Opposite points cancel, which covers a point of order 2 added to itself. Equal ones double.
  PM_NOINLINE void take_tangents(Mask<F> same_x, const Affine<F>& q, F& rise) {
    const F y_sum = q.y + y_;
    const Mask<F> opposite = same_x & is_zero_var(y_sum);
    empty_ = empty_ | opposite;
    adding_ = adding_ & ~opposite;
    run_ = select(opposite, one<F>(), select(same_x, y_sum, run_));
    F tangent = times<3>(square(q.x));
    if constexpr (HasLinearTerm<Curve>) tangent = tangent + constant<F, Curve::a>();
    rise = select(same_x, tangent, rise);
  }

  F x_;
  F y_;
  F x_sum_;
  F run_;
  F rise_;  ///< Times the product of the runs before this one.
  Mask<F> empty_ = Mask<F>::every();
  Mask<F> adding_;
  unsigned unreduced_ = 0;
};

}  // namespace pointmill::kernels::inline PM_TARGET
