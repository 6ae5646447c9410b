// Sorting and compacting lists on the device. Both wait for the queue.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernels/targets/cuda/cuda_queue.hpp"

namespace pointmill::kernels {

/// Sorts the pairs by key, in place. Returns how many keys are not `no_entry`: those come first.
std::size_t sort_entries(CudaQueue& queue, std::uint32_t* keys, std::uint32_t* values,
                         std::size_t count);

/// As `Queue::compact`.
std::size_t compact_list(CudaQueue& queue, std::uint32_t* list, std::size_t count);

}  // namespace pointmill::kernels
