// One pass of Stockham's NTT, which takes and leaves natural order with no permutation of its own.
//
// Before a pass, each vector of n scalars holds the transforms of length l of its n / l interleaved
// subsequences, back to back. The pass joins them m at a time. It sees the vector as m rows, and
// each column by itself is multiplied by twiddles and goes through a transform of length m. A
// target keeps some columns in fast memory for those log m levels of butterflies.
#pragma once

#include "kernels/math/ntt/vectors.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// The residues of c x^e, as products from two short tables. Empty if `low` is null.
struct PowerTable {
  const Reduced* low = nullptr;   ///< x^e, for e below 2^low_bits.
  const Reduced* high = nullptr;  ///< c x^(e 2^low_bits).
  unsigned low_bits = 0;

  template <FieldLanes F, class Exponent>
  PM_INLINE F at(const Exponent& exponent) const {
    const u32 low_mask = (1U << low_bits) - 1;
    return load_at<F>(low, [&](unsigned lane) { return exponent(lane) & low_mask; }) *
           load_at<F>(high, [&](unsigned lane) { return exponent(lane) >> low_bits; });
  }
};

struct NttPass {
  unsigned size_bits;    ///< log n.
  unsigned done_levels;  ///< log l.
  unsigned levels;       ///< log m, from 1.
  /// The first pass multiplies scalar i by power i of this, and the others take twiddles from it.
  PowerTable before;
  PowerTable unscaled;   ///< The same powers, with c = 1.
  PowerTable after;      ///< Scalar i of the result is multiplied by power i of this.
  const Reduced* roots;  ///< The residues of the first m / 2 powers of the root of order m.
  const Reduced* in;     ///< Only the last pass may have the same `in` and `out`.
  Reduced* out;
  size_t first_column;  ///< Those of all vectors are numbered through.
  size_t columns;

  constexpr u32 rows() const { return 1U << levels; }
  constexpr unsigned column_bits() const { return size_bits - levels; }
};

/// The columns of a pass that one set of lanes works on.
template <FieldLanes F>
class NttColumns {
 public:
  PM_INLINE NttColumns(const NttPass& pass, size_t pack_number) : pass_(pass) {
    const Pack<F> pack(pack_number, pass.columns);
    for (unsigned lane = 0; lane < F::width; ++lane) {
      const size_t column = pass.first_column + pack[lane];
      const auto j = static_cast<u32>(column & ((size_t{1} << pass.column_bits()) - 1));
      const u32 k = j & ((1U << pass.done_levels) - 1);
      const size_t vector_start = (column - j) << pass.levels;
      source_[lane] = vector_start + j;
      target_[lane] = vector_start + ((j - k) << pass.levels) + k;
      twiddle_[lane] = k << (pass.column_bits() - pass.done_levels);
    }
  }

  PM_INLINE size_t source(unsigned lane, u32 row) const {
    return source_[lane] + (row << pass_.column_bits());
  }
  PM_INLINE size_t target(unsigned lane, u32 row) const {
    return target_[lane] + (row << pass_.done_levels);
  }

  PM_INLINE F read(u32 row) const {
    return load_at<F>(pass_.in, [&](unsigned lane) { return source(lane, row); });
  }

  /// What a row is multiplied by once it is read. Along a column, that grows by `factor_ratio`.
  PM_INLINE bool has_factors() const { return pass_.before.low != nullptr; }
  PM_INLINE F factor(u32 row) const {
    return pass_.before.template at<F>([&](unsigned lane) {
      return pass_.done_levels == 0 ? in_vector(source(lane, row)) : twiddle_[lane] * row;
    });
  }
  PM_INLINE F factor_ratio() const {
    return pass_.unscaled.template at<F>([&](unsigned lane) {
      return pass_.done_levels == 0 ? 1U << pass_.column_bits() : twiddle_[lane];
    });
  }

  PM_INLINE void write(const F& value, u32 row) const {
    const auto index = [&](unsigned lane) { return target(lane, row); };
    if (pass_.after.low == nullptr) {
      store_at(value, pass_.out, index);
    } else {
      const auto exponent = [&](unsigned lane) { return in_vector(index(lane)); };
      store_at(value * pass_.after.template at<F>(exponent), pass_.out, index);
    }
  }

 private:
  PM_INLINE u32 in_vector(size_t index) const {
    return static_cast<u32>(index) & ((1U << pass_.size_bits) - 1);
  }

  const NttPass& pass_;
  size_t source_[F::width];
  size_t target_[F::width];
  u32 twiddle_[F::width];
};

/// Butterfly i of the 2^level that join two transforms of that length. `turned` is the second
/// one's element, times `twiddle_of` unless i is 0.
template <FieldLanes F>
PM_INLINE void butterfly(F& first, F& second, const F& turned) {
  const F difference = first - turned;
  first = first + turned;
  second = difference;
}

template <FieldLanes F>
PM_INLINE F twiddle_of(const NttPass& pass, unsigned level, u32 i) {
  return F::splat(pass.roots[i << (pass.levels - 1 - level)]);
}

}  // namespace pointmill::kernels::inline PM_TARGET
