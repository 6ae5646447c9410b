// The only file that uses Thrust, which is slow to compile.
#include <thrust/binary_search.h>
#include <thrust/execution_policy.h>
#include <thrust/remove.h>
#include <thrust/sort.h>
#include <thrust/system/system_error.h>

#include <vector>

#include "kernels/targets/cuda/lists.hpp"

namespace pointmill::kernels {
namespace {

/// Thrust's temporary memory, from the queue's pool.
class Scratch {
 public:
  using value_type = char;

  explicit Scratch(CudaQueue& queue) : queue_(&queue) {}

  char* allocate(std::ptrdiff_t bytes) {
    return reinterpret_cast<char*>(blocks_.emplace_back(queue_->allocate(bytes)).get());
  }
  void deallocate(char* /*block*/, std::size_t /*bytes*/) {}

 private:
  CudaQueue* queue_;
  std::vector<std::shared_ptr<std::byte>> blocks_;
};

/// Calls `algorithm(policy)` on the queue's stream, with Thrust's errors turned into ours.
template <class Algorithm>
std::size_t with_thrust(CudaQueue& queue, const char* name, std::size_t count,
                        const Algorithm& algorithm) {
  Scratch scratch(queue);
  try {
    queue.begin_kernel(name, count);
    const std::size_t left = algorithm(thrust::cuda::par_nosync(scratch).on(queue.stream()));
    queue.end_kernel();
    return left;
  } catch (const thrust::system_error& error) {
    // After a fault Thrust names whichever call of its own failed next. The stream has the cause.
    check(cudaStreamSynchronize(queue.stream()), "running kernels");
    check(static_cast<cudaError_t>(error.code().value()), "running Thrust");
    throw;
  }
}

}  // namespace

std::size_t sort_entries(CudaQueue& queue, std::uint32_t* keys, std::uint32_t* values,
                         std::size_t count) {
  return with_thrust(queue, "Sort", count, [&](const auto& policy) {
    thrust::sort_by_key(policy, keys, keys + count, values);
    return thrust::lower_bound(policy, keys, keys + count, no_entry) - keys;
  });
}

std::size_t compact_list(CudaQueue& queue, std::uint32_t* list, std::size_t count) {
  return with_thrust(queue, "Compact", count, [&](const auto& policy) {
    return thrust::remove(policy, list, list + count, no_entry) - list;
  });
}

}  // namespace pointmill::kernels
