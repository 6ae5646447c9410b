// The queue of a CUDA stream.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>
#include <memory>

#include "kernels/targets/cuda/stream.hpp"
#include "kernels/targets/queue.hpp"

namespace pointmill::kernels {

/// Throws unless `status` is success. `doing` completes "CUDA failed while ...".
void check(cudaError_t status, const char* doing);
/// Drops a failure that cannot be thrown, so that the application does not find it later.
void forget(cudaError_t status) noexcept;

class Staging;
class Timeline;

class CudaQueue final : public Queue {
 public:
  explicit CudaQueue(int device);
  CudaQueue(const CudaQueue&) = delete;
  CudaQueue& operator=(const CudaQueue&) = delete;
  ~CudaQueue() override;

  [[nodiscard]] int device() const { return stream_->device(); }
  /// Also makes the queue's device this thread's current one.
  [[nodiscard]] cudaStream_t stream() const;
  /// How many threads of `kernel` the device runs at once. Never 0.
  [[nodiscard]] std::size_t resident_threads(const void* kernel) const;
  /// Queues at least `threads` threads of a kernel with one parameter, in blocks of the tuned size.
  /// `signature` is as for `begin_kernel`.
  void launch(const void* kernel, const char* signature, std::size_t threads, const void* argument);
  /// As `upload`, but the copy does not wait for the work that is queued.
  Memory upload_ahead(const Fill& fill, std::size_t bytes);

  Memory allocate(std::size_t bytes) override;
  Memory share(const void* host, std::size_t bytes) override;
  Memory upload(const Fill& fill, std::size_t bytes) override;
  [[nodiscard]] std::size_t upload_bytes() const override;
  void download(void* host, const void* resident, std::size_t bytes) override;
  void download_secret(void* host, const void* resident, std::size_t bytes) override;
  void copy(void* to, const void* from, std::size_t bytes) override;
  void zero(void* resident, std::size_t bytes) override;
  std::size_t compact(std::uint32_t* list, std::size_t count) override;
  RaisedFlags raised(const std::uint8_t* flags, std::size_t count, std::uint8_t least) override;
  void finish() override;
  void begin_kernel(const char* signature, std::size_t count) override;
  void end_kernel() override;

 private:
  /// Allocates in the order of `on`, and frees in that of the queue.
  Memory allocate_on(const CudaStream& on, std::size_t bytes);
  /// An NVTX range and, when tracing, a span of the timeline.
  void begin_span(const CudaStream& on, Activity activity, std::string_view name, std::size_t size);
  void end_span(const CudaStream& on);

  std::shared_ptr<CudaStream> stream_;       ///< Shared with the memory that it will free.
  std::unique_ptr<CudaStream> copy_stream_;  ///< For `upload_ahead`, once that is used.
  std::unique_ptr<Staging> staging_;
  std::unique_ptr<Timeline> timeline_;
  Event finished_;
  std::size_t multiprocessors_ = 0;
  std::uint64_t range_ = 0;
};

}  // namespace pointmill::kernels
