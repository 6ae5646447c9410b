// The quadratic extension by u^2 = u + 1 of a subfield `B`: `Subfield`, or a small one in tests.
// No branch or address depends on a value.
#pragma once

#include "kernels/small_characteristic/gls254/subfield.hpp"

namespace pointmill::kernels::inline PM_TARGET::binary {

/// c0 + c1 u.
template <class B>
struct Element {
  B c0;
  B c1;
};

/// Stands for 1 in a formula, and costs nothing as a factor.
struct One {};

template <class B>
PM_INLINE Element<B> operator+(const Element<B>& a, const Element<B>& b) {
  return {a.c0 + b.c0, a.c1 + b.c1};
}

template <class B>
PM_INLINE Element<B> operator+(const Element<B>& a, One /*one*/) {
  return {a.c0 + B::splat(1), a.c1};
}

/// Adds 1 where the mask is set.
template <class B>
PM_INLINE Element<B> operator+(const Element<B>& a, Mask<B> bit) {
  return {a.c0 + select(bit, B::splat(1), B{}), a.c1};
}

/// Adds u, which is the curve's a.
template <class B>
PM_INLINE Element<B> plus_u(const Element<B>& a) {
  return {a.c0, a.c1 + B::splat(1)};
}

template <class B>
PM_INLINE Element<B> times_u(const Element<B>& a) {
  return {a.c1, a.c0 + a.c1};
}

/// Three products in the subfield.
template <class B>
PM_FN Element<B> operator*(const Element<B>& a, const Element<B>& b) {
  const B low = a.c0 * b.c0;
  return {low + (a.c1 * b.c1), low + ((a.c0 + a.c1) * (b.c0 + b.c1))};
}

template <class B>
PM_FN Element<B> operator*(const Element<B>& a, const B& b) {
  return {a.c0 * b, a.c1 * b};
}

template <class B>
PM_INLINE Element<B> operator*(const Element<B>& a, One /*one*/) {
  return a;
}

template <class B>
PM_FN Element<B> square(const Element<B>& a) {
  return {square(a.c0 + a.c1), square(a.c1)};
}

PM_INLINE One square(One one) { return one; }

template <class B>
PM_INLINE Element<B> select(Mask<B> mask, const Element<B>& if_set, const Element<B>& if_clear) {
  return {select(mask, if_set.c0, if_clear.c0), select(mask, if_set.c1, if_clear.c1)};
}

template <class B>
PM_INLINE Mask<B> is_zero(const Element<B>& a) {
  return is_zero(a.c0) & is_zero(a.c1);
}

template <class B>
PM_INLINE Mask<B> trace(const Element<B>& a) {
  return trace(a.c1);
}

template <class B>
PM_INLINE Element<B> conjugate(const Element<B>& a) {
  return {a.c0 + a.c1, a.c1};
}

/// An element times its conjugate.
template <class B>
PM_INLINE B norm(const Element<B>& a) {
  return (a.c0 * (a.c0 + a.c1)) + square(a.c1);
}

template <class B>
PM_INLINE B squared_times(B a, unsigned count) {
  PM_NO_UNROLL
  for (unsigned i = 0; i < count; ++i) a = square(a);
  return a;
}

/// In the subfield, by Itoh and Tsujii's chain: 126 squarings and 11 products. Takes 0 to 0.
template <class B>
PM_FN B subfield_inverse(const B& a) {
  constexpr unsigned ones = B::Field::degree - 1;
  constexpr unsigned length = bit_length(u64{ones});
  B power = a;  // to the exponent 2^(ones >> bit) - 1
  PM_NO_UNROLL
  for (unsigned bit = length - 1; bit > 0; --bit) {
    power = squared_times(power, ones >> bit) * power;
    if (((ones >> (bit - 1)) & 1) != 0) power = square(power) * a;
  }
  return square(power);
}

}  // namespace pointmill::kernels::inline PM_TARGET::binary
