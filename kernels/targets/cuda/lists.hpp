// Sorting, compacting and scanning lists on the device.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "kernels/targets/cuda/cuda_queue.hpp"

namespace pointmill::kernels {

struct SortedPairs {
  std::uint32_t* keys;
  std::uint32_t* values;
  Memory memory;  ///< Holds them, unless they are where they were given.
};

/// Sorts the pairs by key, overwriting them, and does not wait. A key is below `key_count`, or is
/// `no_entry`, which comes last.
SortedPairs sort_pairs(CudaQueue& queue, std::uint32_t* keys, std::uint32_t* values,
                       std::size_t count, std::size_t key_count);

/// As `Queue::compact`.
std::size_t compact_list(CudaQueue& queue, std::uint32_t* list, std::size_t count);

/// As `Queue::raised`. It brings back eight bytes, and eight more for each flag that it lists.
RaisedFlags find_raised(CudaQueue& queue, const std::uint8_t* flags, std::size_t count,
                        std::uint8_t least);

}  // namespace pointmill::kernels
