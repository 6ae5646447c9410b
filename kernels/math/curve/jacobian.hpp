// The group law in Jacobian coordinates. Right for all points of the curve, of any order: equal,
// opposite and infinite operands included. Coordinates have magnitude 13 or less, in and out.
#pragma once

#include "kernels/math/curve/points.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// 3 x^2 + a z^4, which over 2 y z is the slope of the tangent.
template <class Curve, FieldLanes F>
PM_INLINE F tangent_rise(const F& x_squared, [[maybe_unused]] const F& z) {
  if constexpr (HasLinearTerm<Curve>) {
    return times<3>(x_squared) + (square(square(z)) * constant<F, Curve::a>());
  } else {
    return times<3>(x_squared);
  }
}

/// Cost: 2M + 3S and a sum of products; in Fp2, whose squares are cheaper, 2M + 5S. A point of
/// order 2 has y = 0, and so gives z = 0.
template <class Curve, FieldLanes F>
PM_NOINLINE Jacobian<F> doubled(const Jacobian<F>& p) {
  const F xx = square(p.x);
  const F yy = square(p.y);
  const F slope = tangent_rise<Curve>(xx, p.z);
  if constexpr (F::degree == 1) {
    const F yy4 = times<4>(yy);
    const F scaled_x = p.x * yy4;
    const F x = square(slope) - times<2>(scaled_x);  // magnitude 3
    return {x, sum_of_products(slope, scaled_x - x, yy4, times<-2>(yy)), times<2>(p.y) * p.z};
  } else {
    const F yyyy = square(yy);
    const F scaled_x = times<2>(square(p.x + yy) - xx - yyyy);
    const F x = square(slope) - times<2>(scaled_x);  // magnitude 13
    return {x, (slope * (scaled_x - x)) - times<8>(yyyy), times<2>(p.y) * p.z};
  }
}

/// p + q, where p has been scaled to (x, y), q differs from it by (dx, dy), and both have the
/// denominator z. Opposite points give z = 0; equal ones are the caller's to handle. In constant
/// time it does so by naming their lanes in `tangent`, and passing the tangent's slope as dy / dx.
template <Timing T, FieldLanes F>
PM_INLINE Jacobian<F> along_line(const F& x, const F& y, const F& z, const F& dx, const F& dy,
                                 [[maybe_unused]] Mask<F> tangent) {
  const F dx2 = square(dx);
  const F dx3 = dx2 * dx;
  const F scaled_x = x * dx2;
  F sum_x = square(dy) - dx3 - times<2>(scaled_x);  // magnitude 4, or 5 on a tangent
  if constexpr (T == Timing::constant) sum_x = select(tangent, sum_x + dx3, sum_x);
  return {sum_x, sum_of_products(dy, scaled_x - sum_x, -y, dx3), z * dx};
}

/// `q` is `Affine` (cost: 6M + 3S and a sum of products) or `Jacobian` (10M + 4S and one).
/// In constant time it also costs the rise of a tangent.
template <class Curve, Timing T, FieldLanes F, PointLanes Point>
PM_NOINLINE Jacobian<F> add(const Jacobian<F>& p, const Point& q) {
  const F pz2 = square(p.z);
  F x = p.x;
  F y = p.y;
  F z = p.z;
  Mask<F> q_infinite;
  if constexpr (std::same_as<Point, Affine<F>>) {
    q_infinite = q.infinity;
  } else {
    q_infinite = zero_lanes<T>(q.z);
    const F qz2 = square(q.z);
    x = x * qz2;
    y = y * (qz2 * q.z);
    z = z * q.z;
  }
  F dx = (q.x * pz2) - x;
  F dy = (q.y * (pz2 * p.z)) - y;
  Mask<F> tangent;
  if constexpr (T == Timing::constant) {
    tangent = is_zero(dx) & is_zero(dy);
    dx = select(tangent, times<2>(y), dx);
    dy = select(tangent, tangent_rise<Curve>(square(x), z), dy);
  }
  Jacobian<F> sum = along_line<T>(x, y, z, dx, dy, tangent);

  const Mask<F> p_infinite = zero_lanes<T>(p.z);
  if constexpr (T == Timing::variable) {
    const Mask<F> same_x = is_zero_var(dx) & ~(p_infinite | q_infinite);
    if (any(same_x)) sum = select(same_x & is_zero_var(dy), doubled<Curve>(p), sum);
  }
  if (may_occur<T>(p_infinite | q_infinite)) {
    sum = select(q_infinite, p, select(p_infinite, to_jacobian(q), sum));
  }
  return sum;
}

/// For public points.
template <FieldLanes F>
PM_FN Mask<F> equal_var(const Jacobian<F>& p, const Jacobian<F>& q) {
  const F pz2 = square(p.z);
  const F qz2 = square(q.z);
  const Mask<F> same =
      is_zero((p.x * qz2) - (q.x * pz2)) & is_zero((p.y * qz2 * q.z) - (q.y * pz2 * p.z));
  const Mask<F> p_infinite = is_zero_var(p.z);
  const Mask<F> q_infinite = is_zero_var(q.z);
  return (p_infinite & q_infinite) | (same & ~(p_infinite | q_infinite));
}

/// A public multiplier as plus - minus, in whichever of binary and the non-adjacent form has fewer
/// digits.
struct SignedBits {
  u64 plus;
  u64 minus = 0;

  constexpr explicit SignedBits(u64 k) : plus(k) {
    const u128 triple = u128{k} * 3;
    const auto added = static_cast<u64>((triple & ~u128{k}) >> 1);
    const auto taken = static_cast<u64>((~triple & k) >> 1);
    if (triple >> 65 == 0 && std::popcount(added | taken) < std::popcount(k)) {
      plus = added;
      minus = taken;
    }
  }
};

/// sum + [digit]p, for the digit of `k` at `bit`.
template <class Curve, Timing T, FieldLanes F, PointLanes Point>
PM_INLINE void add_digit(Jacobian<F>& sum, const Point& p, SignedBits k, unsigned bit) {
  if (((k.plus >> bit) & 1) != 0) sum = add<Curve, T>(sum, p);
  if (((k.minus >> bit) & 1) != 0) sum = add<Curve, T>(sum, -p);
}

/// [k]p for a public k that is not 0.
template <class Curve, Timing T, PointLanes Point>
PM_NOINLINE Jacobian<decltype(Point::y)> multiple(const Point& p, SignedBits k) {
  auto sum = to_jacobian(p);
  PM_NO_UNROLL
  for (unsigned bit = bit_length(k.plus) - 1; bit-- > 0;) {
    sum = doubled<Curve>(sum);
    add_digit<Curve, T>(sum, p, k, bit);
  }
  return sum;
}

/// [k]p, where `bit_of(lane, i)` is bit i of that lane's k < 2^bits.
template <class Curve, FieldLanes F, class BitOf>
PM_FN Jacobian<F> multiple_var(const Affine<F>& p, unsigned bits, const BitOf& bit_of) {
  Jacobian<F> sum = infinity<F>();
  Affine<F> term = p;
  bool started = false;
  PM_NO_UNROLL
  for (unsigned bit = bits; bit-- > 0;) {
    if (started) sum = doubled<Curve>(sum);
    term.infinity = p.infinity | ~Mask<F>::where([&](unsigned lane) { return bit_of(lane, bit); });
    if (all(term.infinity)) continue;
    sum = add<Curve, Timing::variable>(sum, term);
    started = true;
  }
  return sum;
}

/// [K]p for a constant integer of any length.
template <class Curve, const auto& K, FieldLanes F>
PM_FN Jacobian<F> multiple_var(const Affine<F>& p) {
  static constexpr auto k = K;
  return multiple_var<Curve>(p, bit_length(k),
                             [](unsigned, unsigned bit) { return bit_at(k, bit); });
}

}  // namespace pointmill::kernels::inline PM_TARGET
