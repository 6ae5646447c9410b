// Points over lanes, and as they lie in resident memory.
#pragma once

#include "kernels/math/curve/curve.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// Where `infinity` is set, the coordinates mean nothing.
template <class F>
struct Affine {
  F x;
  F y;
  Mask<F> infinity;
};

/// (x / z^2, y / z^3). Any point with z = 0 is infinity, so (0 : 0 : 0) is no special case.
template <class F>
struct Jacobian {
  F x;
  F y;
  F z;
};

/// In every stored form, all zeros is infinity: no curve here passes through (0, 0).
template <class Curve>
struct StoredAffine {
  Coordinate<Curve> x;
  Coordinate<Curve> y;

  /// Rarely needs more than one word.
  constexpr bool is_infinity_var() const { return x.c[0].word[0] == 0 && is_zero(x) && is_zero(y); }
  constexpr bool is_infinity() const { return (u32{is_zero(x)} & u32{is_zero(y)}) != 0; }
};

template <class Curve>
struct StoredJacobian {
  Coordinate<Curve> x;
  Coordinate<Curve> y;
  Coordinate<Curve> z;
};

/// (x / z, y / zzz), where z^3 = zzz^2: the cheapest form to add an affine point to.
template <class Curve>
struct StoredXyzz {
  Coordinate<Curve> x;
  Coordinate<Curve> y;
  Coordinate<Curve> z;
  Coordinate<Curve> zzz;

  constexpr bool is_infinity_var() const { return is_zero(z); }
};

/// Asks a processor's cache for a stored point, or another small object.
template <class T>
PM_INLINE void prefetch([[maybe_unused]] const T* object) {
#ifndef __CUDACC__
  constexpr size_t cache_line = 64;
  const auto* const bytes = reinterpret_cast<const char*>(object);
  PM_UNROLL
  for (size_t at = 0; at < sizeof(T); at += cache_line) __builtin_prefetch(bytes + at);
#endif
}

template <FieldLanes F>
PM_INLINE Jacobian<F> infinity() {
  return {zero<F>(), zero<F>(), zero<F>()};
}

template <FieldLanes F>
PM_INLINE Jacobian<F> to_jacobian(const Affine<F>& p) {
  return {p.x, p.y, select(p.infinity, zero<F>(), one<F>())};
}

template <FieldLanes F>
PM_INLINE Jacobian<F> to_jacobian(const Jacobian<F>& p) {
  return p;
}

template <FieldLanes F>
PM_INLINE Jacobian<F> select(Mask<F> mask, const Jacobian<F>& a, const Jacobian<F>& b) {
  return {select(mask, a.x, b.x), select(mask, a.y, b.y), select(mask, a.z, b.z)};
}

template <class P>
concept PointLanes = FieldLanes<decltype(P::y)>;

template <PointLanes Point>
PM_INLINE Point operator-(Point p) {
  p.y = -p.y;
  return p;
}

/// A stored affine point as `Affine`, and the other forms as `Jacobian`. `T` matters only to the
/// first.
template <FieldLanes F, Timing T = Timing::variable, class At>
PM_INLINE auto load_point(const At& at) {
  const auto x = [&](unsigned lane) { return &at(lane)->x; };
  const auto y = [&](unsigned lane) { return &at(lane)->y; };
  if constexpr (requires { at(0)->zzz; }) {
    const F z = load<F>([&](unsigned lane) { return &at(lane)->z; });
    const F zzz = load<F>([&](unsigned lane) { return &at(lane)->zzz; });
    return Jacobian<F>{load<F>(x) * z, load<F>(y) * zzz, z};
  } else if constexpr (requires { at(0)->z; }) {
    return Jacobian<F>{load<F>(x), load<F>(y),
                       load<F>([&](unsigned lane) { return &at(lane)->z; })};
  } else {
    return Affine<F>{load<F>(x), load<F>(y), Mask<F>::where([&](unsigned lane) {
                       return T == Timing::variable ? at(lane)->is_infinity_var()
                                                    : at(lane)->is_infinity();
                     })};
  }
}

template <FieldLanes F, class Point>
PM_INLINE auto load_point(const Point* points, const Pack<F>& pack) {
  return load_point<F>([&](unsigned lane) { return points + pack[lane]; });
}

template <FieldLanes F, class At>
PM_INLINE void store_point(const Affine<F>& p, const At& at, Mask<F> mask = Mask<F>::every()) {
  store(select(p.infinity, zero<F>(), p.x), [&](unsigned lane) { return &at(lane)->x; }, mask);
  store(select(p.infinity, zero<F>(), p.y), [&](unsigned lane) { return &at(lane)->y; }, mask);
}

template <FieldLanes F, class At>
PM_INLINE void store_point(const Jacobian<F>& p, const At& at) {
  store(p.x, [&](unsigned lane) { return &at(lane)->x; });
  store(p.y, [&](unsigned lane) { return &at(lane)->y; });
  store(p.z, [&](unsigned lane) { return &at(lane)->z; });
}

template <PointLanes Lanes, class Point, class F>
PM_INLINE void store_point(const Lanes& p, Point* points, const Pack<F>& pack) {
  store_point(p, [&](unsigned lane) { return points + pack[lane]; });
}

}  // namespace pointmill::kernels::inline PM_TARGET
