// One running sum of public affine points, for a target without lanes.
#pragma once

#include "kernels/math/curve/points.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// As `AffineAdder`, but it branches where that one masks, and never negates its operand. In Fp2 it
/// inverts the norm, so the shared product is in the prime field: the norm and five products there
/// replace three of the five in Fp2. It does not watch magnitudes.
template <class Curve, FieldLanes F>
class SingleAdder {
 public:
  using Product = typename F::Base;

  void clear(Mask<F> lanes) {
    if (any(lanes)) state_ = State::empty;
  }

  /// Starts adding q or -q, and multiplies `product` by what needs inverting, which is never zero.
  /// Returns whether it did.
  PM_INLINE bool begin(const StoredAffine<Curve>& q, bool negative, Product& product) {
    if (q.is_infinity_var()) return false;
    const F qx = splat<F>(q.x);
    const F qy = splat<F>(q.y);
    if (state_ == State::empty) {
      x_ = qx;
      y_ = negative ? -qy : qy;
      state_ = State::holding;
      return false;
    }

    x_sum_ = x_ + qx;
    F run = qx - x_;
    F rise = negative ? qy + y_ : qy - y_;
    if (any(is_zero_var(run))) [[unlikely]] {
      if (!take_tangent(negative, run, rise)) return false;
    }
    if constexpr (F::degree == 1) {
      numerator_ = rise;
      denominator_ = run;
    } else {
      numerator_ = rise * conjugate(run);
      denominator_ = norm(run);
    }
    earlier_ = product;
    product = earlier_ * denominator_;
    state_ = State::adding;
    negative_ = negative;
    return true;
  }

  /// `inverse` is that of the product as `begin` left it, and becomes that of the one before.
  PM_INLINE void finish(Product& inverse) {
    if (state_ != State::adding) return;
    const Product reciprocal = earlier_ * inverse;
    inverse = inverse * denominator_;
    const F slope = numerator_ * reciprocal;
    const F x = square(slope) - x_sum_;
    const F* const ends[] = {&x_, &x};
    const F run = *ends[negative_] - *ends[!negative_];
    x_ = x;
    y_ = (slope * run) - y_;
    state_ = State::holding;
  }

  /// Stores the sum, unless it is infinity.
  template <class At>
  void store_finite(Mask<F> lanes, const At& at) const {
    if (!any(lanes) || state_ == State::empty) return;
    store(x_, [&](unsigned lane) { return &at(lane)->x; });
    store(y_, [&](unsigned lane) { return &at(lane)->y; });
  }

 private:
  enum class State : u8 { empty, holding, adding };

  /// For a point with the same x. Equal points double. Opposite ones cancel, which covers a point
  /// of order 2 added to itself, and then this returns false.
  PM_NOINLINE bool take_tangent(bool negative, F& run, F& rise) {
    if (!any(is_zero_var(rise)) || any(is_zero_var(y_))) {
      state_ = State::empty;
      return false;
    }
    run = negative ? -(y_ + y_) : y_ + y_;
    rise = times<3>(square(x_));
    if constexpr (HasLinearTerm<Curve>) rise = rise + constant<F, Curve::a>();
    return true;
  }

  F x_;
  F y_;
  F x_sum_;
  F numerator_;  ///< Of the slope, or of its negative if `negative_`.
  Product denominator_;
  Product earlier_;  ///< The product of the denominators before this one.
  State state_ = State::empty;
  bool negative_ = false;
};

}  // namespace pointmill::kernels::inline PM_TARGET
