// The tasks of a signed-digit Pippenger MSM. All but the last write entries for the bucket engine,
// which thereby also reduces the buckets:
//
//   points -> buckets -> partial sums -> one sum for each bit -> Horner's rule
//
// Bucket d of a window has the weight d = low + high 2^h. Summing the buckets by `low` and again by
// `high` takes two additions a bucket, as a running sum does, but they are all independent. The few
// partial sums are then summed by each bit of their weights.
#pragma once

#include "kernels/curve/jacobian.hpp"
#include "kernels/msm/entries.hpp"
#include "kernels/msm/plan.hpp"
#include "kernels/msm/scalars.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// The signed digit of the bits from `low` to `low + width - 1`, at most 2^(width - 1) either way.
/// It reads the bit below in place of a carry (Booth's recoding), so digits are independent.
constexpr int signed_digit(const Scalar& magnitude, unsigned low, unsigned width) {
  const u64 bits = low == 0 ? magnitude.word[0] << 1 : bits_from(magnitude, low - 1);
  const auto field = static_cast<int>(bits & ((u64{2} << width) - 1));
  return ((field + 1) >> 1) - (field & (1 << width));
}

/// A row's place among the scalars and the points.
struct RowStart {
  u32 scalar;
  u32 point;
};

/// One task for each of `count` scalars from `rows[0].scalar`. Buckets are numbered by row, then
/// window, then digit.
struct DigitsTask {
  const Scalar* scalars;
  size_t count;
  const RowStart* rows;
  u32 row_count;
  size_t block_size;  ///< Points from one block of the table to the next.
  MsmPlan plan;
  unsigned first_window;
  unsigned windows;
  Entries entries;

  PM_FN void operator()(size_t i) const {
    const size_t index = rows[0].scalar + i;
    const u32 row = row_of(index);
    const size_t point = rows[row].point + (index - rows[row].scalar);
    const Scalar& k = scalars[index];
    size_t slot = i;
    for (unsigned half = 0; half < plan.halves; ++half) {
      const u64 top = k.word[plan.halves == 1 || half == 1 ? 3 : 1];
      const Scalar magnitude = plan.halves == 1 ? Scalar{{k.word[0], k.word[1], k.word[2], top & ~sign_bit}}
                                                : Scalar{{k.word[size_t{2} * half], top & ~sign_bit}};
      for (unsigned shift = 0; shift < plan.shifts; ++shift) {
        for (unsigned w = 0; w < windows; ++w, slot += count) {
          const unsigned low = (first_window + w) * plan.window_bits;
          const unsigned width = std::min(plan.span - low, unsigned{plan.window_bits});
          const int digit = signed_digit(magnitude, (shift * plan.span) + low, width);
          const u32 size = digit < 0 ? -digit : digit;
          const u32 bucket = (((row * windows) + w) << (plan.window_bits - 1)) + size - 1;
          entries.set(slot, bucket | (0 - u32{digit == 0}), point + (((2 * shift) + half) * block_size),
                      (digit < 0) != (top >= sign_bit));
        }
      }
    }
  }

  /// The last row that starts at or before this scalar.
  PM_FN u32 row_of(size_t index) const {
    u32 row = 0;
    for (u32 size = row_count; size > 1; size -= size / 2) {
      if (rows[row + (size / 2)].scalar <= index) row += size / 2;
    }
    return row;
  }
};

/// The partial sums of one window: those for low = 1 to 2^h - 1, then those for high = 1 up.
struct Partials {
  unsigned window_bits;

  constexpr unsigned low_bits() const { return window_bits / 2; }
  constexpr u32 lows() const { return (1U << low_bits()) - 1; }
  constexpr u32 size() const { return lows() + (1U << (window_bits - 1 - low_bits())); }
  /// The most set bits that a partial sum's weight may have, rounded up.
  constexpr unsigned weight_bits() const { return window_bits - low_bits(); }
};

/// One task, and two entries, for each of `count` buckets.
template <class Sum>
struct PartialsTask {
  const Sum* buckets;
  size_t count;
  Partials shape;
  Entries entries;

  PM_FN void operator()(size_t i) const {
    const unsigned bucket_bits = shape.window_bits - 1;
    const u32 base = static_cast<u32>(i >> bucket_bits) * shape.size();
    const u32 weight = buckets[i].is_infinity_var() ? 0 : (i & ((1U << bucket_bits) - 1)) + 1;
    const u32 low = weight & shape.lows();
    const u32 high = weight >> shape.low_bits();
    entries.set(i, low == 0 ? no_entry : base + low - 1, i, false);
    entries.set(count + i, high == 0 ? no_entry : base + shape.lows() + high - 1, i, false);
  }
};

/// One task, and `weight_bits` entries, for each of `count` partial sums.
template <class Sum>
struct BitSumsTask {
  const Sum* partials;
  size_t count;
  Partials shape;
  Entries entries;

  PM_FN void operator()(size_t i) const {
    const u32 place = i % shape.size();
    const bool is_low = place < shape.lows();
    const u32 weight = partials[i].is_infinity_var() ? 0 : place + 1 - (is_low ? 0 : shape.lows());
    const u32 base = (static_cast<u32>(i / shape.size()) * shape.window_bits) + (is_low ? 0 : shape.low_bits());
    for (unsigned bit = 0; bit < shape.weight_bits(); ++bit) {
      entries.set((bit * count) + i, ((weight >> bit) & 1) != 0 ? base + bit : no_entry, i, false);
    }
  }
};

/// For each of `count` runs of `terms` points, the sum of [2^(j doublings)] times its point j.
template <class F, class Curve, class Point>
struct HornerTask {
  const Point* in;
  StoredJacobian<Curve>* out;
  size_t count;
  unsigned terms;
  unsigned doublings;

  PM_FN void operator()(size_t number) const {
    const Pack<F> pack(number, count);
    const auto term = [&](unsigned j) {
      return load_point<F>([&](unsigned lane) { return in + (pack[lane] * terms) + j; });
    };
    Jacobian<F> sum = to_jacobian(term(terms - 1));
    PM_NO_UNROLL
    for (unsigned j = terms - 1; j-- > 0;) {
      PM_NO_UNROLL
      for (unsigned i = 0; i < doublings; ++i) sum = doubled<Curve>(sum);
      sum = add<Curve, Timing::variable>(sum, term(j));
    }
    store_point(sum, out, pack);
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
