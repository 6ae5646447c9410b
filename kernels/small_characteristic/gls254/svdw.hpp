// The Shallue-van de Woestijne map in characteristic 2 and its preimages, after Algorithms 4 and 5
// of Aranha, Fouque, Qian, Tibouchi and Zapalowicz, "Binary Elligator Squared". No branch or
// address depends on a value, except in a solver that uses a table.
#pragma once

#include "kernels/small_characteristic/gls254/lambda.hpp"
#include "kernels/small_characteristic/gls254/quadratic.hpp"

namespace pointmill::kernels::inline PM_TARGET::binary {

/// A point with coordinates, and the x of its sum with T.
template <class B>
struct Image {
  LambdaAffine<B> point;
  Element<B> shifted_x;
};

/// Adds T where the mask is set: (x, lambda) + T = (sqrt(b) / x, lambda + 1).
template <class B>
PM_INLINE LambdaAffine<B> shifted(const Image<B>& image, Mask<B> mask) {
  return {select(mask, image.shifted_x, image.point.x), image.point.lambda + mask};
}

/// The one of P and P + T that is in the subgroup, where Tr(x) = 1.
template <class B>
PM_INLINE LambdaAffine<B> in_subgroup(const Image<B>& image) {
  return shifted(image, ~trace(image.point.x));
}

/// c = w^2 + w + a, which is all that the map sees of w. It has trace 1, so it is never 0.
template <class B>
PM_INLINE Element<B> map_argument(const Element<B>& w) {
  return plus_u(square(w) + w);
}

/// Whether `Candidate`'s x is on the curve: Tr(x + a + b / x^2) = 0, and Tr(v^2) = Tr(v).
template <class Candidate, class B>
PM_INLINE Mask<B> lifts(const Element<B>& c, const Element<B>& over_c) {
  return trace((c.c1 * B::splat(Candidate::t)) + (over_c.c1 * B::splat(Candidate::root_b_over_t)));
}

/// f(w), from c and its inverse. Its sign, bit 0 of (lambda + x)_0, is clear.
template <class Curve, class B, class Sum>
PM_FN Image<B> svdw_map(const Element<B>& c, const Element<B>& over_c, const Sum& solver) {
  using First = typename Curve::template Candidate<1>;
  using Second = typename Curve::template Candidate<2>;
  using Third = typename Curve::template Candidate<3>;
  const Mask<B> first = lifts<First>(c, over_c);
  const Mask<B> second = lifts<Second>(c, over_c);
  const auto chosen = [&](u128 one, u128 two, u128 three) {
    return select(first, B::splat(one), select(second, B::splat(two), B::splat(three)));
  };
  const Element<B> x = c * chosen(First::t, Second::t, Third::t);
  const Element<B> shifted_x =
      over_c * chosen(First::root_b_over_t, Second::root_b_over_t, Third::root_b_over_t);
  return {{x, solve_quadratic(plus_u(square(shifted_x) + x), solver) + x}, shifted_x};
}

/// The preimages w and w + 1 of a point, as w^2 + w.
template <class B>
struct PreimagePair {
  Element<B> alpha;
  Mask<B> found;
};

/// Whether the c that gives this later candidate the abscissa x has a first candidate off the
/// curve.
template <class Candidate, class B>
PM_INLINE Mask<B> first_fails(const B& x1, const B& b_over_xx1) {
  return ~trace((x1 * B::splat(Candidate::to_first)) +
                (b_over_xx1 * B::splat(Candidate::from_first_squared)));
}

/// The first pair of preimages of `q`, or where `second` is set the second. There is never a third:
/// 1 / t_1 + 1 / t_2 = 1 / t_3, so at most two of the three equations have roots. O and T have
/// none.
template <class Curve, class B>
PM_FN PreimagePair<B> preimage_pair(const LambdaAffine<B>& q, Mask<B> second) {
  using First = typename Curve::template Candidate<1>;
  using Second = typename Curve::template Candidate<2>;
  using Third = typename Curve::template Candidate<3>;
  const Element<B> slope = q.lambda + q.x;
  const B b_over_xx1 = plus_u(square(slope) + slope + q.x).c1;
  const Mask<B> has_1 = trace(q.x.c1 * B::splat(First::over_t));
  const Mask<B> solvable_2 = trace(q.x.c1 * B::splat(Second::over_t));
  const Mask<B> has_2 = solvable_2 & first_fails<Second>(q.x.c1, b_over_xx1);
  const Mask<B> has_3 = (has_1 ^ solvable_2) & first_fails<Third>(q.x.c1, b_over_xx1);

  const Mask<B> take_1 = has_1 & ~second;
  const Mask<B> take_2 = has_2 & ~(has_1 ^ second);
  const Mask<B> take_3 = has_3 & ~((has_1 | has_2) ^ second);
  const B over_t = select(take_1, B::splat(First::over_t),
                          select(take_2, B::splat(Second::over_t), B::splat(Third::over_t)));
  return {plus_u(q.x * over_t), (take_1 | take_2 | take_3) & ~trace(slope.c0)};
}

}  // namespace pointmill::kernels::inline PM_TARGET::binary
