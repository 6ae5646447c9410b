// Square roots. No branch or address depends on the operand.
#pragma once

#include "kernels/math/field/power.hpp"

namespace pointmill::kernels::inline PM_TARGET {

template <class F>
struct Root {
  F value;
  Mask<F> found;
};

/// Logarithms in the subgroup of order 2^s, to the base g = non_square^q, by halving: Pornin,
/// "Optimized Discrete Logarithm Computation for Faster Square Roots in Finite Fields".
template <FieldLanes F>
class SylowLogarithm {
 public:
  static constexpr unsigned s = two_adicity<typename F::Prime>;

  PM_FN explicit SylowLogarithm(const F& element) { solve<s>(element, bit_); }

  PM_FN Mask<F> is_odd() const { return bit_[0]; }

  /// a / g^(logarithm / 2), rounding the exponent down.
  PM_FN F divide_by_root(const F& a) const { return divide(a, bit_ + 1, s - 1, 0); }

 private:
  static constexpr Stored<F> plain_product(Stored<F> a, const Stored<F>& b) {
    const auto scaled = to_residue<typename F::Prime, 64 * Stored<F>::words>(a);
    a.c[0] = Modulus<typename F::Prime>::product(scaled.c[0], b.c[0]);
    return a;
  }

  /// Entry i is base^(2^i).
  static constexpr ResidueTable<F, s> squares_of(Stored<F> base) {
    ResidueTable<F, s> table{};
    for (unsigned i = 0; i < s; ++i) {
      table.entry[i] = residue<F>(base);
      base = plain_product(base, base);
    }
    return table;
  }

  /// a / g^(e 2^shift), where e has these `count` bits. One product serves two bits.
  PM_NOINLINE static F divide(F a, const Mask<F>* bits, unsigned count, unsigned shift) {
    constexpr Stored<F> inverse = F::Prime::sylow_inverse;
    static constexpr auto powers = squares_of(inverse);
    static constexpr auto cubes =
        squares_of(plain_product(inverse, plain_product(inverse, inverse)));
    PM_NO_UNROLL
    for (unsigned i = 0; i < count; i += 2) {
      const unsigned at = shift + i;
      F factor = select(bits[i], splat<F>(powers.entry[at]), one<F>());
      if (i + 1 < count) {
        const F upper = select(bits[i], splat<F>(cubes.entry[at]), splat<F>(powers.entry[at + 1]));
        factor = select(bits[i + 1], upper, factor);
      }
      a = a * factor;
    }
    return a;
  }

  /// The bits of e, where h = g^(e 2^(s - Bits)).
  template <unsigned Bits>
  PM_NOINLINE static void solve(const F& h, Mask<F>* bits) {
    if constexpr (Bits == 1) {
      bits[0] = ~is_zero(h - one<F>());
    } else {
      constexpr unsigned low = Bits / 2;
      F raised = h;
      square_repeatedly(raised, Bits - low);
      solve<low>(raised, bits);
      solve<Bits - low>(divide(h, bits, low, s - Bits), bits + low);
    }
  }

  Mask<F> bit_[s];
};

/// In a prime field: t such that t^2 a is 1 if a is a square, and the field's `non_square`
/// otherwise; 0 for 0. One exponentiation.
template <FieldLanes F>
PM_FN F inverse_root(const F& a) {
  using Prime = typename F::Prime;
  const F guess = root_power(a);
  if constexpr (two_adicity<Prime> == 1) {
    static_assert(Prime::non_square == -1);
    return guess;
  } else {
    const SylowLogarithm<F> logarithm(square(guess) * a);
    const F t = logarithm.divide_by_root(guess);
    return select(logarithm.is_odd(), t * constant<F, Prime::sylow_correction>(), t);
  }
}

/// In a prime field: a root of u / v or, where there is none, of non_square u / v. v is not 0.
template <FieldLanes F>
PM_NOINLINE Root<F> root_of_ratio(const F& u, const F& v) {
  const F y = u * inverse_root(u * v);
  return {y, is_zero((square(y) * v) - u)};
}

/// The same for v = 1.
template <FieldLanes F>
PM_NOINLINE Root<F> sqrt(const F& a) {
  const F y = a * inverse_root(a);
  return {y, is_zero(square(y) - a)};
}

/// A root of w / n, where n is not 0 and `norm_root` is a root of w's norm. One exponentiation in
/// the prime field, which also does the division.
template <FieldLanes Fp>
PM_FN Fp2<Fp> root_through_norm(const Fp2<Fp>& w, const Fp& n, const Fp& norm_root) {
  const Fp sum = w.c0 + norm_root;
  const Fp d = select(is_zero(sum), w.c0 - norm_root, sum);
  const Fp m = n + n;
  const Fp dm = d * m;
  const Fp t = inverse_root(dm * square(m));
  // a^2 is d / m, or i^2 d / m. In the second case the root is b + a i / i^2.
  const Fp a = dm * t;
  const Fp b = w.c1 * m * t;
  const Mask<Fp> is_direct = is_zero((square(a) * m) - d);
  if constexpr (Fp::Prime::non_square == -1) {
    return {select(is_direct, a, b), select(is_direct, b, -a)};
  } else {
    return {select(is_direct, a, b),
            select(is_direct, b, a * constant<Fp, Fp::Prime::non_square_inverse>())};
  }
}

/// In the extension: a root of u / v, or a value with no meaning. v is not 0.
template <FieldLanes Fp>
PM_NOINLINE Root<Fp2<Fp>> root_of_ratio(const Fp2<Fp>& u, const Fp2<Fp>& v) {
  const Fp2<Fp> w = u * conjugate(v);
  const Root<Fp> norm_root = sqrt(norm(w));
  return {root_through_norm(w, norm(v), norm_root.value), norm_root.found};
}

template <FieldLanes Fp>
PM_FN Root<Fp2<Fp>> sqrt(const Fp2<Fp>& a) {
  return root_of_ratio(a, one<Fp2<Fp>>());
}

/// 0 counts as a square. One exponentiation in the prime field.
template <FieldLanes F>
PM_FN Mask<F> is_square(const F& a) {
  if constexpr (F::degree == 1) {
    F symbol = square(root_power(a)) * a;
    square_repeatedly(symbol, two_adicity<typename F::Prime> - 1);
    return ~is_zero(symbol + one<F>());
  } else {
    return is_square(norm(a));
  }
}

}  // namespace pointmill::kernels::inline PM_TARGET
