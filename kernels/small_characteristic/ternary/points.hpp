// The group law on y^2 = x^3 - x + b, right on every point of the curve.
#pragma once

#include "kernels/small_characteristic/ternary/radix.hpp"

namespace pointmill::kernels::inline PM_TARGET::ternary {

/// The group's order is odd, so no point has y = 0, and (0, 0) stands for infinity.
template <TernaryLanes F>
struct Affine {
  F x;
  F y;
};

/// (x / z, y / z), or infinity where z = 0.
template <TernaryLanes F>
struct Projective {
  F x;
  F y;
  F z;
};

template <class Curve>
using StoredPoint = Affine<Element<Curve>>;

/// `places[lane]` is each lane's index.
template <TernaryLanes F, class Places>
PM_NOINLINE Affine<F> load(const StoredPoint<typename F::Curve>* points, const Places& places) {
  Affine<F> p{};
  PM_NO_UNROLL
  for (unsigned lane = 0; lane < F::width; ++lane) {
    put_lane(p.x, lane, points[places[lane]].x);
    put_lane(p.y, lane, points[places[lane]].y);
  }
  return p;
}

template <TernaryLanes F, class Places>
PM_NOINLINE void store(const Affine<F>& p, StoredPoint<typename F::Curve>* points,
                       const Places& places) {
  PM_NO_UNROLL
  for (unsigned lane = 0; lane < F::width; ++lane) {
    points[places[lane]] = {get_lane(p.x, lane), get_lane(p.y, lane)};
  }
}

/// What x^3 - x is at a point with this y.
template <TernaryLanes F>
PM_FN F cubic_at(const F& y) {
  return square(y) - F::constant(F::Curve::b);
}

template <TernaryLanes F>
PM_FN Projective<F> to_projective(const Affine<F>& p) {
  return {p.x, p.y, select(is_zero(p.y), F{}, F::constant(1))};
}

template <TernaryLanes F>
PM_FN Affine<F> to_affine(const Projective<F>& p) {
  const F scale = inverse(p.z);
  return {p.x * scale, p.y * scale};
}

template <TernaryLanes F>
PM_INLINE Projective<F> operator-(const Projective<F>& p) {
  return {p.x, -p.y, p.z};
}

template <TernaryLanes F>
PM_FN Projective<F> select(Mask<F> mask, const Projective<F>& p, const Projective<F>& q) {
  return {select(mask, p.x, q.x), select(mask, p.y, q.y), select(mask, p.z, q.z)};
}

/// With slope s, the sum is (s^2 - x1 - x2, y1 + y2 - s^3). A tangent's slope is 1 / y, so doubling
/// is one more choice. Cost: 12 products and 2 cubings.
template <TernaryLanes F>
PM_NOINLINE Projective<F> operator+(const Projective<F>& p, const Projective<F>& q) {
  const F x1 = p.x * q.z;
  const F y1 = p.y * q.z;
  const F x2 = q.x * p.z;
  const F y2 = q.y * p.z;
  const F z = p.z * q.z;
  const F dx = x2 - x1;
  const F dy = y2 - y1;
  const Mask<F> tangent = is_zero(dx) & is_zero(dy);
  const F rise = select(tangent, p.z, dy);
  const F run = select(tangent, p.y, dx);
  const F run_cubed = cube(run);
  const Projective<F> sum{(square(rise) * run * z) - (run_cubed * (x1 + x2)),
                          (run_cubed * (y1 + y2)) - (cube(rise) * z), run_cubed * z};
  return select(is_zero(p.z), q, select(is_zero(q.z), p, sum));
}

/// The Frobenius map.
template <TernaryLanes F>
PM_NOINLINE Projective<F> cube(const Projective<F>& p) {
  return {cube(p.x), cube(p.y), cube(p.z)};
}

/// [3](x, y) = (x^9 - b, -y^9): no product at all.
template <TernaryLanes F>
PM_NOINLINE Projective<F> triple(const Projective<F>& p) {
  const Projective<F> q = cube(cube(p));
  return {F::Curve::b > 0 ? q.x - q.z : q.x + q.z, -q.y, q.z};
}

/// Each lane's point times its own integer, which is below 256^size and is used up.
template <TernaryLanes F>
PM_FN Affine<F> multiple(const Affine<F>& p, Natural* integers, size_t size) {
  const size_t digits = divide_up(81 * size, 16);  // 256^16 < 3^81
  Projective<F> power = to_projective(p);
  Projective<F> sum{};
  PM_NO_UNROLL
  for (size_t i = 0; i <= digits; ++i) {
    // Digits are taken from -1, 0 and 1, which may need one more.
    u32 digit[F::width];
    for (unsigned lane = 0; lane < F::width; ++lane) {
      digit[lane] = integers[lane].divide<3>();
      integers[lane].multiply_add(1, digit[lane] / 2);
    }
    const auto lanes_with = [&](u32 value) {
      return Mask<F>::where([&](unsigned lane) { return digit[lane] == value; });
    };
    const Mask<F> skipped = lanes_with(0);
    if (!all(skipped)) sum = select(skipped, sum, sum + select(lanes_with(2), -power, power));
    power = triple(power);
  }
  return to_affine(sum);
}

template <TernaryLanes F>
PM_FN Affine<F> clear_cofactor(const Affine<F>& p) {
  if constexpr (F::Curve::cofactor == 1) {
    return p;
  } else {
    static_assert(F::Curve::cofactor == 9 - 3 + 1);
    const Projective<F> once = to_projective(p);
    const Projective<F> thrice = triple(once);
    return to_affine(triple(thrice) + -thrice + once);
  }
}

struct PointSum {
  template <TernaryLanes F>
  PM_INLINE Projective<F> operator()(const Projective<F>& p, const Projective<F>& q) const {
    return p + q;
  }
};

/// The cofactor part is the curve over GF(3), and the sum of a point's m conjugates lies there. So
/// that sum sends the subgroup to infinity, and multiplies the cofactor part by m, which is coprime
/// to its order. This agrees with [r]P = O, at 8 additions for m = 97.
template <TernaryLanes F>
PM_FN Mask<F> in_subgroup(const Affine<F>& p) {
  if constexpr (F::Curve::cofactor == 1) {
    return Mask<F>::every();
  } else {
    return is_zero(combine_conjugates(to_projective(p), 1, F::Curve::m, PointSum{}).z);
  }
}

}  // namespace pointmill::kernels::inline PM_TARGET::ternary
