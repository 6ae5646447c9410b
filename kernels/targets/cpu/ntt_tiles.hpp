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
    transform(tile, pass_.levels, 0);
    for (u32 row = 0; row < pass_.rows(); ++row) columns_.write(tile[row], row);
  }

 private:
  /// The transform of 2^levels equally spaced rows from `first_row`. Depth first, so that all but
  /// the top levels stay in the first cache.
  PM_NOINLINE void transform(F* tile, unsigned levels, u32 first_row) const {
    if (levels == 0) {
      tile[0] = columns_.read(first_row);
      return;
    }
    const u32 half = 1U << (levels - 1);
    const u32 second_row = first_row + (pass_.rows() >> levels);
    // Rows lie far apart, where the processor would not look ahead.
    for (unsigned lane = 0; lane < F::width; lane += 2) {
      __builtin_prefetch(pass_.in + columns_.source(lane, second_row));
    }
    transform(tile, levels - 1, first_row);
    transform(tile + half, levels - 1, second_row);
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
