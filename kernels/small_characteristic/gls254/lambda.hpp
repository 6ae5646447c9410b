// The group law in lambda coordinates, lambda = x + y / x. No branch or address depends on a point.
//
// Two points have no such coordinates. Here O is (0, 0), and T, the point of order 2, is (0, 1).
#pragma once

#include "kernels/small_characteristic/gls254/element.hpp"

namespace pointmill::kernels::inline PM_TARGET::binary {

template <class B>
struct LambdaAffine {
  Element<B> x;
  Element<B> lambda;
};

/// (x / z, lambda / z), or O if z is 0.
template <class B>
struct LambdaProjective {
  Element<B> x;
  Element<B> lambda;
  Element<B> z;
};

template <class B>
PM_INLINE One z_of(const LambdaAffine<B>& /*p*/) {
  return {};
}

template <class B>
PM_INLINE const Element<B>& z_of(const LambdaProjective<B>& p) {
  return p.z;
}

template <class B>
PM_INLINE LambdaProjective<B> projective(const LambdaAffine<B>& p) {
  return {p.x, p.lambda, Element<B>{} + ~(is_zero(p.x) & is_zero(p.lambda))};
}

template <class B>
PM_INLINE LambdaProjective<B> projective(const LambdaProjective<B>& p) {
  return p;
}

/// `over_z` is 1 / z, or 0 for O.
template <class B>
PM_INLINE LambdaAffine<B> affine(const LambdaProjective<B>& p, const Element<B>& over_z) {
  return {p.x * over_z, p.lambda * over_z};
}

template <class B>
PM_INLINE LambdaProjective<B> select(Mask<B> mask, const LambdaProjective<B>& if_set,
                                     const LambdaProjective<B>& if_clear) {
  return {select(mask, if_set.x, if_clear.x), select(mask, if_set.lambda, if_clear.lambda),
          select(mask, if_set.z, if_clear.z)};
}

/// Whether (lambda^2 + lambda + a) x^2 = x^4 + b, which is false of O and T.
template <class Curve, class B>
PM_FN Mask<B> satisfies_equation(const LambdaAffine<B>& p) {
  const Element<B> xx = square(p.x);
  return is_zero((plus_u(square(p.lambda) + p.lambda + xx) * xx) +
                 Element<B>{B::splat(Curve::b), B{}});
}

/// Right on every point. 4M + 4S, or 1M + 3S from affine coordinates.
template <class B, template <class> class Point>
PM_FN LambdaProjective<B> twice(const Point<B>& p) {
  const auto& z = z_of(p);
  const auto zz = square(z);
  const Element<B> lz = p.lambda * z;
  const Element<B> t = square(p.lambda) + lz + times_u(Element<B>{} + zz);
  const Element<B> x = square(t);
  const Element<B> new_z = t * zz;
  return {x, square(p.x * z) + x + (t * lz) + new_z, select(is_zero(p.x), Element<B>{}, new_z)};
}

enum class Operands : u8 {
  any,
  unrelated,  ///< Both in the subgroup, and equal only if both are O.
};

/// If one operand is T, the other must be O. 8M + 2S, or 5M + 2S if `p` is affine; `Operands::any`
/// adds a doubling.
template <Operands Which = Operands::any, class B, template <class> class Point>
PM_FN LambdaProjective<B> sum_of(const Point<B>& p, const LambdaAffine<B>& q) {
  const auto& z = z_of(p);
  const Element<B> qx = q.x * z;
  const Element<B> l = p.lambda + (q.lambda * z);
  const Element<B> d = square(p.x + qx);
  const Element<B> lqx = l * qx;
  const Element<B> dl = d * l;
  LambdaProjective<B> sum{lqx * (l * p.x), square(lqx + d) + (dl * (p.lambda + z)), dl * z};
  if constexpr (Which == Operands::any) {
    const Element<B> one = Element<B>{} + One{};
    const LambdaProjective<B> order_two{Element<B>{}, one, one};
    sum = select(is_zero(l), select(is_zero(d), twice(q), order_two), sum);
  }
  const LambdaProjective<B> first = projective(p);
  return select(is_zero(first.z), projective(q), select(is_zero(q.x), first, sum));
}

}  // namespace pointmill::kernels::inline PM_TARGET::binary
