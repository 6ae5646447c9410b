// Solving x^3 - x = u: section 5 of Barreto and Kim, "Fast hashing onto pairing-friendly elliptic
// curves over ternary fields". There is a root only if u has trace 0, and then there are three,
// which differ in the constant term. For any other u the results have no meaning.
#pragma once

#include "kernels/small_characteristic/ternary/field.hpp"
#include "kernels/small_characteristic/ternary/matrices.hpp"

namespace pointmill::kernels::inline PM_TARGET::ternary {

/// `matrix` is a copy of a `ternary_matrix` that the target can read.
template <TernaryLanes F>
PM_NOINLINE F transform(const u64* matrix, const F& a) {
  using Word = typename F::Word;
  F image{};
  PM_NO_UNROLL
  for (unsigned j = 0; j < F::Curve::m; ++j) {
    const Trits<Word> digit = repeat_digit(a.limb[j / 64], j % 64);
    PM_UNROLL
    for (unsigned i = 0; i < F::limbs; ++i, matrix += 2) {
      image.limb[i] = image.limb[i] + (Trits<Word>{Word{} + matrix[0], Word{} + matrix[1]} * digit);
    }
  }
  return image;
}

/// `term` is an element of GF(3).
template <TernaryLanes F>
PM_INLINE F with_constant_term(F a, const F& term) {
  a.limb[0] = masked(a.limb[0], ~u64{1}) | term.limb[0];
  return a;
}

/// The root with this constant term, in the polynomial basis throughout. Cost: one matrix.
template <TernaryLanes F>
PM_FN F solve_cubic(const F& u, const F& constant_term, const u64* solver) {
  return with_constant_term(transform(solver, u), constant_term);
}

/// Algorithm 3, x[i] = x[i - 1] - u[i], as a parallel prefix sum. It gives one of the roots, and
/// both that and `u` are coordinates in the normal basis.
template <TernaryLanes F>
PM_NOINLINE F solve_cubic_on_normal_coordinates(const F& u) {
  F x;
  Trits<typename F::Word> carried{};
  PM_UNROLL
  for (unsigned i = 0; i < F::limbs; ++i) {
    auto sums = -u.limb[i];
    PM_NO_UNROLL
    for (unsigned shift = 1; shift < 64; shift *= 2) sums = sums + (sums << shift);
    x.limb[i] = masked(sums + carried, F::used_bits(i));
    carried = repeat_digit(x.limb[i], 63);
  }
  return x;
}

/// The same root as `solve_cubic`, by way of the normal basis. The constant term depends on the
/// basis, so it is set last. Cost: two matrices, which is why the steps use the other.
template <TernaryLanes F>
PM_FN F solve_cubic_by_normal_basis(const F& u, const F& constant_term, const u64* to_normal,
                                    const u64* from_normal) {
  const F x = solve_cubic_on_normal_coordinates(transform(to_normal, u));
  return with_constant_term(transform(from_normal, x), constant_term);
}

}  // namespace pointmill::kernels::inline PM_TARGET::ternary
