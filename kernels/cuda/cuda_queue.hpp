// The queue of a CUDA stream.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>
#include <memory>

#include "kernels/queue.hpp"

namespace pointmill::kernels {

/// Throws unless `status` is success. `doing` completes "CUDA failed while ...".
void check(cudaError_t status, const char* doing);

class CudaQueue final : public Queue {
 public:
  explicit CudaQueue(int device);

  /// Also makes the queue's device this thread's current one.
  [[nodiscard]] cudaStream_t stream() const;
  [[nodiscard]] std::size_t multiprocessors() const { return multiprocessors_; }

  std::shared_ptr<std::byte> allocate(std::size_t bytes) override;
  std::shared_ptr<const std::byte> share(const void* host, std::size_t bytes) override;
  void download(void* host, const void* resident, std::size_t bytes) override;
  void copy(void* to, const void* from, std::size_t bytes) override;
  void zero(void* resident, std::size_t bytes) override;
  std::size_t compact(std::uint32_t* list, std::size_t count) override;
  void finish() override;

 private:
  class Stream;
  std::shared_ptr<Stream> stream_;  ///< Shared with the memory that it will free.
  std::size_t multiprocessors_ = 0;
};

}  // namespace pointmill::kernels
