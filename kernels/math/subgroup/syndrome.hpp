// The sums of the syndrome test. docs/soundness.md has the proof.
//
// For each set of at most `degree` index bits, the syndrome has the sum of the points whose index
// has all those bits. It is made one bit, or *level*, at a time: the point at each index without
// the bit gains the one at the index with it. An index is dropped once more than `degree` of its
// finished bits are set.
//
// One pass does several levels. Its input is rows of equal length, one for each set of the bits
// that earlier passes finished, in ascending order of the sets' sizes. A lane takes a *tile* of
// 2^bits consecutive points of a row, and leaves one point in each of several shorter rows.
#pragma once

#include "kernels/api/sum_steps.hpp"
#include "kernels/math/curve/pair_adder.hpp"

namespace pointmill::kernels::inline PM_TARGET {

constexpr unsigned count_ones(u32 bits) {
  unsigned count = 0;
  for (; bits != 0; bits &= bits - 1) ++count;
  return count;
}

/// The least number above `set` with at most `most` ones, which `set` has too. 2^31 if none.
constexpr u32 next_set(u32 set, unsigned most) {
  if (most == 0) return 1U << 31;
  return set + (count_ones(set) < most ? 1 : set & (0 - set));
}

/// The rows before or after a pass.
struct SyndromeRows {
  u32 length = 0;
  /// Those whose set has w bits are `first[w]` to `first[w + 1] - 1`.
  u32 first[max_syndrome_degree + 2] = {};

  constexpr u32 of_size(unsigned w) const { return first[w + 1] - first[w]; }
  constexpr size_t points() const { return size_t{length} * first[max_syndrome_degree + 1]; }
};

struct SyndromePass {
  unsigned degree;
  unsigned bits;
  SyndromeRows in;
  SyndromeRows out;
  /// The first row out for the rows in whose set has w bits, and their tiles' sets of v bits.
  u32 first_out[max_syndrome_degree + 1][max_syndrome_degree + 1] = {};

  constexpr SyndromePass(unsigned most, unsigned levels, const SyndromeRows& rows)
      : degree(most), bits(levels), in(rows) {
    out.length = static_cast<u32>(divide_up(in.length, size_t{1} << bits));
    u32 next = 0;
    for (unsigned size = 0; size <= max_syndrome_degree; ++size) {
      u32 sets = 1;  // of v among the tile's bits
      for (unsigned v = 0; size <= degree && v <= std::min(size, levels); ++v) {
        first_out[size - v][v] = next;
        next += sets * in.of_size(size - v);
        sets = sets * (bits - v) / (v + 1);
      }
      out.first[size + 1] = next;
    }
  }

  constexpr size_t tiles() const { return size_t{out.length} * in.first[max_syndrome_degree + 1]; }

  /// How many bits the set of this row has.
  constexpr unsigned set_size(u32 row) const {
    unsigned w = 0;
    while (row >= in.first[w + 1]) ++w;
    return w;
  }
};

/// Each task takes as many packs of tiles as fill 2^BatchBits summands, so that a level's additions
/// repay its inversion. `inverse_var` comes from the target.
template <class F, class Curve, unsigned BatchBits>
struct SyndromeTask {
  using Point = StoredAffine<Curve>;
  using Adder = PairAdder<Curve, F>;
  static constexpr u32 batch_size = 1U << BatchBits;

  SyndromePass pass;
  const Point* in;
  const u32* order;  ///< Null, or where in `in` each point of the only row is.
  Point* out;
  /// Scratch memory: item i of task t is at i * tasks + t.
  Summand<F>* summands;
  PendingPair<F>* pending;  ///< Half as many.
  size_t tasks;
  size_t first_batch;

  static constexpr size_t batches(const SyndromePass& of) {
    return divide_up(Pack<F>::count_for(of.tiles()), batch_size >> of.bits);
  }

  PM_FN void operator()(size_t task) const {
    const size_t most = batch_size >> pass.bits;
    const size_t first = (first_batch + task) * most;
    const auto packs = static_cast<u32>(std::min(most, Pack<F>::count_for(pass.tiles()) - first));
    PM_NO_UNROLL
    for (u32 i = 0; i < packs; ++i) load_tiles(first + i, &summand(task, i << pass.bits));
    PM_NO_UNROLL
    for (unsigned level = 0; level < pass.bits; ++level) add_level(task, first, packs, 1U << level);
    PM_NO_UNROLL
    for (u32 i = 0; i < packs; ++i) store_tiles(first + i, &summand(task, i << pass.bits));
  }

 private:
  PM_INLINE Summand<F>& summand(size_t task, u32 i) const { return summands[(i * tasks) + task]; }
  PM_INLINE u32 row_of(size_t tile) const { return static_cast<u32>(tile) / pass.out.length; }

  /// How many more bits the sets of a pack may gain. Its first lane's may gain the most.
  PM_INLINE unsigned degree_of(size_t number) const {
    return pass.degree - pass.set_size(row_of(number * F::width));
  }

  PM_INLINE void load_tiles(size_t number, Summand<F>* tile) const {
    static constexpr Point nothing{};
    const Pack<F> pack(number, pass.tiles());
    size_t start[F::width];
    u32 size[F::width];
    for (unsigned lane = 0; lane < F::width; ++lane) {
      const u32 row = row_of(pack[lane]);
      const u32 column = static_cast<u32>(pack[lane] - (size_t{row} * pass.out.length))
                         << pass.bits;
      start[lane] = (size_t{row} * pass.in.length) + column;
      size[lane] = std::min(pass.in.length - column, 1U << pass.bits);
    }
    const auto address = [&](unsigned lane, u32 i) {
      if (i >= size[lane]) return &nothing;
      return in + (order == nullptr ? start[lane] + i : order[start[lane] + i]);
    };
    PM_NO_UNROLL
    for (u32 i = 0; i < 1U << pass.bits; ++i, tile += tasks) {
      const Point* at[F::width];
      for (unsigned lane = 0; lane < F::width; ++lane) {
        prefetch(address(lane, i + static_cast<u32>(divide_up(16, F::width))));
        at[lane] = address(lane, i);
      }
      load_summand(*tile, at);
    }
  }

  PM_INLINE void add_level(size_t task, size_t first, u32 packs, u32 bit) const {
    auto product = one<typename F::Base>();
    size_t count = 0;
    PM_NO_UNROLL
    for (u32 i = 0; i < packs; ++i) {
      const unsigned degree = degree_of(first + i);
      PM_NO_UNROLL
      for (u32 high = i << pass.bits; high < (i + 1) << pass.bits; high += 2 * bit) {
        PM_NO_UNROLL
        for (u32 set = 0; set < bit; set = next_set(set, degree)) {
          const Summand<F>& q = summand(task, high + set + bit);
          if (all(q.infinity)) continue;
          PendingPair<F>& pair = pending[(count++ * tasks) + task];
          pair.number = high + set;
          Adder::begin(summand(task, pair.number), q, pair, product);
        }
      }
    }
    if (count == 0) return;
    auto inverted = inverse_var(product);
    PM_NO_UNROLL
    while (count-- > 0) {
      const PendingPair<F>& pair = pending[(count * tasks) + task];
      Adder::finish(summand(task, pair.number), summand(task, pair.number + bit), pair, inverted);
    }
  }

  PM_INLINE void store_tiles(size_t number, const Summand<F>* tile) const {
    const Pack<F> pack(number, pass.tiles());
    unsigned size[F::width];
    size_t place[F::width];  // among the tiles whose sets have that size
    for (unsigned lane = 0; lane < F::width; ++lane) {
      size[lane] = pass.set_size(row_of(pack[lane]));
      place[lane] = pack[lane] - (size_t{pass.in.first[size[lane]]} * pass.out.length);
    }
    u32 stored[max_syndrome_degree + 1] = {};  // sets of each size
    PM_NO_UNROLL
    for (u32 set = 0; set < 1U << pass.bits; set = next_set(set, pass.degree - size[0])) {
      const unsigned v = count_ones(set);
      const u32 rank = stored[v]++;
      const auto address = [&](unsigned lane) {
        const size_t row = pass.first_out[size[lane]][v] + (rank * pass.in.of_size(size[lane]));
        return out + (row * pass.out.length) + place[lane];
      };
      const auto kept =
          Mask<F>::where([&](unsigned lane) { return size[lane] + v <= pass.degree; });
      const Summand<F>& sum = tile[set * tasks];
      store(sum.x, [&](unsigned lane) { return &address(lane)->x; }, kept);
      store(sum.y, [&](unsigned lane) { return &address(lane)->y; }, kept);
      for (u32 left = (kept & sum.infinity).bits; left != 0; left &= left - 1) {
        *address(trailing_zeros(left)) = {};
      }
    }
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
