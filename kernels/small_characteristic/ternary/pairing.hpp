// The Duursma-Lee pairing, with the distortion map (x, y) -> (rho - x, sigma y) built in. Its
// values lie in GF(3^6m) = GF(3^m)[rho, sigma], where rho^3 = rho + b and sigma^2 = -1. For the
// host only.
#pragma once

#include "kernels/small_characteristic/ternary/points.hpp"

namespace pointmill::kernels::inline PM_TARGET::ternary {

/// c0 + c1 rho + c2 rho^2.
template <TernaryLanes F>
struct Cubic {
  F c0;
  F c1;
  F c2;
};

template <class F>
Cubic<F> operator+(const Cubic<F>& a, const Cubic<F>& b) {
  return {a.c0 + b.c0, a.c1 + b.c1, a.c2 + b.c2};
}

template <class F>
Cubic<F> operator-(const Cubic<F>& a, const Cubic<F>& b) {
  return {a.c0 - b.c0, a.c1 - b.c1, a.c2 - b.c2};
}

/// Karatsuba's six products, then rho^3 = rho + b and rho^4 = rho^2 + b rho.
template <class F>
PM_NOINLINE Cubic<F> operator*(const Cubic<F>& a, const Cubic<F>& b) {
  const F low = a.c0 * b.c0;
  const F middle = a.c1 * b.c1;
  const F fourth = a.c2 * b.c2;
  const F first = ((a.c0 + a.c1) * (b.c0 + b.c1)) - low - middle;
  const F second = ((a.c0 + a.c2) * (b.c0 + b.c2)) - low - fourth + middle;
  const F third = ((a.c1 + a.c2) * (b.c1 + b.c2)) - middle - fourth;
  const auto times_b = [](const F& c) { return F::Curve::b > 0 ? c : -c; };
  return {low + times_b(third), first + third + times_b(fourth), second + fourth};
}

/// The other two conjugates, which put rho + 1 and rho + 2 for rho, over the norm.
template <class F>
Cubic<F> inverse(const Cubic<F>& a) {
  const auto next = [](const Cubic<F>& c) {
    return Cubic<F>{c.c0 + c.c1 + c.c2, c.c1 - c.c2, c.c2};
  };
  const Cubic<F> others = next(a) * next(next(a));
  return others * Cubic<F>{inverse((a * others).c0)};
}

/// real + imaginary sigma.
template <TernaryLanes F>
struct Sextic {
  Cubic<F> real;
  Cubic<F> imaginary;

  static Sextic one() { return {{F::constant(1)}}; }
};

template <class F>
PM_NOINLINE Sextic<F> operator*(const Sextic<F>& a, const Sextic<F>& b) {
  const Cubic<F> reals = a.real * b.real;
  const Cubic<F> imaginaries = a.imaginary * b.imaginary;
  return {reals - imaginaries,
          ((a.real + a.imaginary) * (b.real + b.imaginary)) - reals - imaginaries};
}

template <class F>
bool operator==(const Sextic<F>& a, const Sextic<F>& b) {
  const auto vanishes = [](const Cubic<F>& c) {
    return all(is_zero(c.c0) & is_zero(c.c1) & is_zero(c.c2));
  };
  return vanishes(a.real - b.real) && vanishes(a.imaginary - b.imaginary);
}

/// Bilinear, symmetric and not degenerate on the subgroup.
template <class Curve, class F = Element<Curve>>
Sextic<F> pairing(StoredPoint<Curve> p, const StoredPoint<Curve>& q) {
  if (any(is_zero(p.y) | is_zero(q.y))) return Sextic<F>::one();
  // Step i needs the i-th cube root of q, which is its (m - i)-th cube.
  std::vector<Affine<F>> cubes{q};
  while (cubes.size() <= Curve::m) cubes.push_back({cube(cubes.back().x), cube(cubes.back().y)});
  Sextic<F> f = Sextic<F>::one();
  for (unsigned i = 0; i < Curve::m; ++i) {
    p = {cube(p.x), cube(p.y)};
    const Affine<F>& root = cubes[Curve::m - i];
    const F k = p.x + root.x + F::constant(Curve::b);
    f = f * Sextic<F>{{-square(k), -k, F::constant(-1)}, {-(p.y * root.y)}};
  }
  // f^(3^3m - 1) is the conjugate of f, over f.
  const Sextic<F> conjugate{f.real, Cubic<F>{} - f.imaginary};
  return conjugate * conjugate * Sextic<F>{inverse((f * conjugate).real)};
}

}  // namespace pointmill::kernels::inline PM_TARGET::ternary
