// Moves field elements into and out of lanes: constants, resident memory and plain integers.
//
// A target's prime field F holds x as x 2^F::radix_bits modulo p, and offers `splat`, `gather` and
// `scatter` on those residues. `at` is always a function from a lane to an address.
#pragma once

#include "kernels/math/field/tower.hpp"

namespace pointmill::kernels::inline PM_TARGET {

template <class F>
using Stored = Element<Modulus<typename F::Prime>::words, F::degree>;

// In these three, `First` is where F's coefficients start in an element of a larger field. They lie
// in the order of the tower's members, depth first.

template <FieldLanes F, unsigned First = 0, class Residue = Stored<F>>
PM_INLINE F splat(const Residue& residue) {
  if constexpr (F::degree == 1) {
    return F::splat(residue.c[First]);
  } else {
    using Sub = decltype(F::c0);
    if constexpr (F::degree == 2 * Sub::degree) {
      return {splat<Sub, First>(residue), splat<Sub, First + Sub::degree>(residue)};
    } else {
      return {splat<Sub, First>(residue), splat<Sub, First + Sub::degree>(residue),
              splat<Sub, First + (2 * Sub::degree)>(residue)};
    }
  }
}

template <FieldLanes F, unsigned First = 0, class At>
PM_INLINE F load(const At& at) {
  if constexpr (F::degree == 1) {
    return F::gather([&](unsigned lane) { return &at(lane)->c[First]; });
  } else {
    using Sub = decltype(F::c0);
    if constexpr (F::degree == 2 * Sub::degree) {
      return {load<Sub, First>(at), load<Sub, First + Sub::degree>(at)};
    } else {
      return {load<Sub, First>(at), load<Sub, First + Sub::degree>(at),
              load<Sub, First + (2 * Sub::degree)>(at)};
    }
  }
}

/// Calls `at` only for the lanes in `mask`.
template <unsigned First = 0, FieldLanes F, class At>
PM_INLINE void store(const F& a, const At& at, Mask<F> mask = Mask<F>::every()) {
  if constexpr (F::degree == 1) {
    a.scatter([&](unsigned lane) { return &at(lane)->c[First]; }, mask);
  } else {
    constexpr unsigned step = decltype(F::c0)::degree;
    store<First>(a.c0, at, mask);
    store<First + step>(a.c1, at, mask);
    if constexpr (F::degree == 3 * step) store<First + (2 * step)>(a.c2, at, mask);
  }
}

/// A plain element as F stores it. For constants.
template <class F, unsigned N, unsigned Degree>
constexpr Stored<F> residue(const Element<N, Degree>& plain) {
  Stored<F> widened{};
  for (unsigned k = 0; k < Degree; ++k) widened.c[k] = plain.c[k];
  return to_residue<typename F::Prime, F::Base::radix_bits>(widened);
}

template <class F, size_t Count>
struct ResidueTable {
  Stored<F> entry[Count];
};

template <class F, class Plain, size_t Count>
constexpr ResidueTable<F, Count> residues(const std::array<Plain, Count>& plain) {
  ResidueTable<F, Count> table{};
  for (size_t i = 0; i < Count; ++i) table.entry[i] = residue<F>(plain[i]);
  return table;
}

/// A plain element of a curve's parameters, in every lane.
template <FieldLanes F, const auto& Plain>
PM_INLINE F constant() {
  static constexpr Stored<F> value = residue<F>(Plain);
  return splat<F>(value);
}

/// The same for an entry of an array of them.
template <FieldLanes F, const auto& Plain>
PM_INLINE F constant(unsigned index) {
  static constexpr auto table = residues<F>(Plain);
  return splat<F>(table.entry[index]);
}

/// The prime field's element whose residue is 2^Exponent.
template <FieldLanes F, unsigned Exponent>
PM_INLINE typename F::Base residue_power_of_two() {
  constexpr auto value = power_of_two<typename F::Prime, Exponent>;
  return F::Base::splat(value);
}

template <FieldLanes F>
PM_INLINE F zero() {
  return splat<F>({});
}

template <FieldLanes F>
PM_INLINE F one() {
  constexpr Stored<F> value{{power_of_two<typename F::Prime, F::Base::radix_bits>}};
  return splat<F>(value);
}

/// The elements with these integers, below p, as coefficients; divided by 2^Scale.
template <FieldLanes F, int Scale = 0, class At>
PM_INLINE F from_integers(const At& at) {
  return load<F>(at) * residue_power_of_two<F, (2 * int{F::Base::radix_bits}) - Scale>();
}

/// Each lane's element as plain integers.
template <class F>
struct Integers {
  Stored<F> lane[F::width];
};

/// The reverse of `from_integers`.
template <int Scale = 0, FieldLanes F>
PM_FN Integers<F> to_integers(const F& a) {
  Integers<F> plain;
  store(a * residue_power_of_two<F, Scale>(), [&](unsigned lane) { return &plain.lane[lane]; });
  return plain;
}

/// Whether a plain y is above -y, comparing the highest coefficient that is not zero: the sign in
/// every point encoding.
template <class Prime, unsigned N, unsigned Degree>
PM_FN bool is_large(const Element<N, Degree>& y) {
  static_assert(Degree <= 2, "no encoding defines a sign beyond Fp2");
  constexpr Integer<N> half = Prime::modulus >> 1;
  const Integer<N>& top = y.c[Degree - 1];
  return half < choose(is_zero(top), y.c[0], top);
}

template <FieldLanes F>
PM_FN Mask<F> is_large(const F& a) {
  const Integers<F> plain = to_integers(a);
  return Mask<F>::where(
      [&](unsigned lane) { return is_large<typename F::Prime>(plain.lane[lane]); });
}

/// RFC 9380's sign: the parity of the lowest coefficient that is not zero.
template <FieldLanes F>
PM_NOINLINE Mask<F> sgn0(const F& a) {
  static_assert(F::degree <= 2);
  const Integers<F> plain = to_integers(a);
  return Mask<F>::where([&](unsigned lane) {
    const auto& c = plain.lane[lane].c;
    return (c[0].word[0] | (u64{is_zero(c[0])} & c[F::degree - 1].word[0])) & 1;
  });
}

}  // namespace pointmill::kernels::inline PM_TARGET
