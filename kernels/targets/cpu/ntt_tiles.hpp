// NTT passes on a processor: a column for each lane, in a tile that stays in the core's caches.
#pragma once

#include "kernels/math/ntt/pass.hpp"
#include "kernels/targets/array.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// A column's first output is an unreduced sum of all its rows.
inline constexpr unsigned max_pass_levels = 9;
static_assert((1 << max_pass_levels) <= max_magnitude);

template <FieldLanes F>
class NttTile {
 public:
  NttTile(const NttPass& pass, size_t pack_number) : pass_(pass), columns_(pass, pack_number) {}

  void run(F* tile) const {
    fill(tile);
    transform(tile, pass_.levels);
    for (u32 row = 0; row < pass_.rows(); ++row) {
      for (unsigned lane = 0; lane < F::width && row + rows_ahead < pass_.rows(); ++lane) {
        __builtin_prefetch(pass_.out + columns_.target(lane, row + rows_ahead), 1);
      }
      columns_.write(tile[row], row);
    }
  }

 private:
  /// Rows lie too far apart for the processor to fetch the next ones by itself.
  static constexpr u32 rows_ahead = F::width == 1 ? 8 : 4;

  /// In bit-reversed order.
  void fill(F* tile) const {
    const bool has_factors = columns_.has_factors();
    const F ratio = has_factors ? columns_.factor_ratio() : F{};
    F factor = has_factors ? columns_.factor(0) : F{};
    for (u32 row = 0, reversed = 0; row < pass_.rows(); ++row) {
      for (unsigned lane = 0; lane < F::width && row + rows_ahead < pass_.rows(); ++lane) {
        __builtin_prefetch(pass_.in + columns_.source(lane, row + rows_ahead));
      }
      if (has_factors) {
        tile[reversed] = columns_.read(row) * factor;
        factor = factor * ratio;
      } else {
        tile[reversed] = columns_.read(row);
      }
      reversed ^= pass_.rows() - (pass_.rows() >> (trailing_zeros(row + 1) + 1));
    }
  }

  /// Depth first, so that all but the top levels stay in the first cache.
  PM_NOINLINE void transform(F* tile, unsigned levels) const {
    const u32 half = 1U << (levels - 1);
    if (levels > 1) {
      transform(tile, levels - 1);
      transform(tile + half, levels - 1);
    }
    butterfly(tile[0], tile[half], tile[half]);
    for (u32 i = 1; i < half; ++i) {
      butterfly(tile[i], tile[half + i], tile[half + i] * twiddle_of<F>(pass_, levels - 1, i));
    }
  }

  const NttPass& pass_;
  NttColumns<F> columns_;
};

template <class Target, class Prime>
void run_ntt_pass(Queue& queue, const NttPass& pass) {
  using F = typename Target::template Fp<Prime>;
  const Array<F> tile(queue, pass.rows());
  queue.begin_kernel("Ntt", pass.columns << pass.levels);
  for (size_t number = 0; number < Pack<F>::count_for(pass.columns); ++number) {
    NttTile<F>(pass, number).run(tile.data());
    queue.checkpoint();
  }
  queue.end_kernel();
}

}  // namespace pointmill::kernels::inline PM_TARGET
