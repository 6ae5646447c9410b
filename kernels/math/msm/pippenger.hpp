// The tasks of a signed-digit Pippenger MSM. All but the last write entries for the bucket engine,
// which thereby also reduces the buckets:
//
//   points -> buckets -> partial sums -> one sum for each bit -> Horner's rule
//
// Bucket d of a window has the weight d = low + high 2^h. Summing the buckets by `low` and again by
// `high` takes two additions a bucket, as a running sum does, but they are all independent. The few
// partial sums are then summed by each bit of their weights.
#pragma once

#include "kernels/math/curve/jacobian.hpp"
#include "kernels/math/msm/entries.hpp"
#include "kernels/math/msm/plan.hpp"
#include "kernels/math/msm/scalars.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// The signed digit of a window of `width` bits, at most 2^(width - 1) either way. `bits` starts
/// one bit below the window, and that bit serves as the carry (Booth's recoding), so digits are
/// independent.
constexpr int signed_digit(u32 bits, unsigned width) {
  const auto field = static_cast<int>(bits & ((2U << width) - 1));
  return ((field + 1) >> 1) - (field & (1 << width));
}

/// A row's place among the scalars and the points.
struct RowStart {
  u32 scalar;
  u32 point;
};

/// Each task takes `Width` of the `count` scalars from `rows[0].scalar`, in loops that a compiler
/// can vectorise. Buckets are numbered by row, then window, then digit.
template <unsigned Width>
struct DigitsTask {
  const Scalar* scalars;
  size_t count;
  const RowStart* rows;
  u32 row_count;
  size_t block_size;  ///< Points from one block of the table to the next.
  MsmPlan plan;
  unsigned first_window;
  unsigned windows;
  Entries entries;  ///< Room for whole tasks.

  static constexpr size_t tasks(size_t count) { return divide_up(count, Width); }

  /// A magnitude in 32-bit words, above a word of zeros and below two more.
  struct Terms {
    u32 word[11][Width];
    u32 term[Width];
    u32 first_key[Width];
  };

  PM_FN void operator()(size_t number) const {
    size_t slot = number * Width;
    for (unsigned half = 0; half < plan.halves; ++half) {
      const Terms terms = load(number * Width, half);
      for (unsigned shift = 0; shift < plan.shifts; ++shift) {
        for (unsigned w = 0; w < windows; ++w, slot += tasks(count) * Width) {
          const unsigned low = (first_window + w) * plan.window_bits;
          const unsigned width = std::min(plan.span - low, unsigned{plan.window_bits});
          const unsigned from = (shift * plan.span) + low + 31;
          const auto block = static_cast<u32>(((2 * shift) + half) * block_size);
          const u32 window = w << (plan.window_bits - 1);
          u32 keys[Width];
          u32 values[Width];
          for (unsigned lane = 0; lane < Width; ++lane) {
            const u32 bits = (terms.word[from / 32][lane] >> (from % 32)) |
                             ((terms.word[(from / 32) + 1][lane] << 1) << (31 - (from % 32)));
            const int digit = signed_digit(bits, width);
            const u32 size = digit < 0 ? -digit : digit;
            keys[lane] = digit == 0 ? no_entry : terms.first_key[lane] + window + size - 1;
            values[lane] = (terms.term[lane] ^ (static_cast<u32>(digit) >> 31)) + (2 * block);
          }
          u32* const key_slots = entries.keys + slot;
          u32* const term_slots = entries.terms + slot;
          for (unsigned lane = 0; lane < Width; ++lane) key_slots[lane] = keys[lane];
          for (unsigned lane = 0; lane < Width; ++lane) term_slots[lane] = values[lane];
        }
      }
    }
  }

  /// Scalars past the last are zero.
  PM_FN Terms load(size_t first, unsigned half) const {
    Terms terms{};
    const unsigned words = Scalar::words / plan.halves;
    for (unsigned lane = 0; lane < Width && first + lane < count; ++lane) {
      const size_t index = rows[0].scalar + first + lane;
      const u64* const k = scalars[index].word + (size_t{half} * words);
      for (unsigned i = 0; i < words; ++i) {
        const u64 word = i + 1 < words ? k[i] : k[i] & ~sign_bit;
        terms.word[(2 * i) + 1][lane] = static_cast<u32>(word);
        terms.word[(2 * i) + 2][lane] = static_cast<u32>(word >> 32);
      }
      const u32 row = row_of(index);
      terms.term[lane] =
          term_of(rows[row].point + (index - rows[row].scalar), k[words - 1] >= sign_bit);
      terms.first_key[lane] = (row * windows) << (plan.window_bits - 1);
    }
    return terms;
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
    const u32 base =
        (static_cast<u32>(i / shape.size()) * shape.window_bits) + (is_low ? 0 : shape.low_bits());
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
