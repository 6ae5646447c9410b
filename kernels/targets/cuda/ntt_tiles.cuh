// NTT passes on a GPU: each block keeps a tile of neighbouring columns in shared memory.
#pragma once

#include "kernels/math/ntt/pass.hpp"
#include "kernels/targets/cuda/cuda_queue.hpp"
#include "kernels/targets/cuda/ptx_field.cuh"

namespace pointmill::kernels::inline PM_TARGET {

inline constexpr unsigned tile_bits = 10;
inline constexpr unsigned tile_size = 1U << tile_bits;
inline constexpr unsigned tile_thread_bits = 8;
inline constexpr unsigned tile_threads = 1U << tile_thread_bits;
/// This leaves four columns in a tile, so that its rows are whole lines of 128 bytes.
inline constexpr unsigned max_pass_levels = tile_bits - 2;

/// A tile has no more columns than a block has threads, so each thread keeps to one column.
constexpr unsigned tile_column_bits(const NttPass& pass) {
  return pass.levels + tile_thread_bits < tile_bits ? tile_thread_bits : tile_bits - pass.levels;
}

/// Row by row and limb by limb, so that neighbouring threads use neighbouring banks.
template <FieldLanes F>
struct SharedTile {
  u32 limbs[F::N][tile_size];

  PM_INLINE F get(u32 at) const {
    F x;
    PM_UNROLL
    for (unsigned j = 0; j < F::N; ++j) x.value.limb[j] = limbs[j][at];
    return x;
  }
  PM_INLINE void set(u32 at, const F& x) {
    PM_UNROLL
    for (unsigned j = 0; j < F::N; ++j) limbs[j][at] = x.value.limb[j];
  }
};

template <FieldLanes F>
__global__ __launch_bounds__(tile_threads) void ntt_tiles(const __grid_constant__ NttPass pass) {
  __shared__ SharedTile<F> tile;
  const unsigned column_bits = tile_column_bits(pass);
  const u32 size = pass.rows() << column_bits;
  const size_t column = (size_t{blockIdx.x} << column_bits) + (threadIdx.x % (1U << column_bits));
  const bool live = column < pass.columns;
  const NttColumns<F> columns(pass, column);

  PM_NO_UNROLL
  for (u32 at = threadIdx.x; live && at < size; at += tile_threads) {
    const u32 row = __brev(at >> column_bits) >> (32 - pass.levels);
    F value = columns.read(row);
    if (columns.has_factors()) value = value * columns.factor(row);
    tile.set(at, value);
  }
  PM_NO_UNROLL
  for (unsigned level = 0; level < pass.levels; ++level) {
    __syncthreads();
    const u32 half = 1U << (level + column_bits);
    PM_NO_UNROLL
    for (u32 pair = threadIdx.x; live && pair < size / 2; pair += tile_threads) {
      const u32 offset = pair & (half - 1);
      const u32 at = (2 * pair) - offset;
      F first = tile.get(at);
      F second = tile.get(at + half);
      if (level > 0) second = second * twiddle_of<F>(pass, level, offset >> column_bits);
      butterfly(first, second, second);
      tile.set(at, first);
      tile.set(at + half, second);
    }
  }
  __syncthreads();
  PM_NO_UNROLL
  for (u32 at = threadIdx.x; live && at < size; at += tile_threads) {
    columns.write(tile.get(at), at >> column_bits);
  }
}

template <class Target, class Prime>
void run_ntt_pass(Queue& queue, NttPass pass) {
  const size_t tile_columns = size_t{1} << tile_column_bits(pass);
  const auto blocks = static_cast<unsigned>(divide_up(pass.columns, tile_columns));
  queue.begin_kernel("Ntt", pass.columns << pass.levels);
  const auto* const kernel =
      reinterpret_cast<const void*>(ntt_tiles<PtxField<Prime, Products::inlined>>);
  void* arguments = &pass;
  check(cudaLaunchKernel(kernel, blocks, tile_threads, &arguments, 0,
                         static_cast<CudaQueue&>(queue).stream()),
        "launching a kernel");
  queue.end_kernel();
}

}  // namespace pointmill::kernels::inline PM_TARGET
