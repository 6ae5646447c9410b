// The sizes of CUDA work that only timings on a GPU can settle. None of them changes a result.
#pragma once

#include <cstddef>

namespace pointmill::kernels {

/// Kernels are compiled for blocks of at most this many threads.
inline constexpr unsigned max_block_threads = 128;

struct CudaTuning {
  unsigned block_threads = max_block_threads;
  unsigned longest_run = 256;  ///< Entries that one thread adds to buckets.
  /// Scalars that a long MSM uploads while it adds those before them to its buckets.
  std::size_t msm_upload = std::size_t{1} << 21;
  /// Points in a chunk of a validation, if the device has the memory.
  std::size_t validation_chunk = std::size_t{1} << 23;
};

/// Only bench/gpu changes it, between jobs, to sweep the values.
inline CudaTuning cuda_tuning;

}  // namespace pointmill::kernels
