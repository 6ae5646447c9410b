// A CUDA stream with its device's memory pool, and events on it.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

namespace pointmill::kernels {

/// Runs `work` on a thread of its own, whose current device is `device`, and waits for it.
void on_new_thread(int device, const std::function<void()>& work);
/// Runs `work` with `device` current. See `cuda_is_current` for why that may take another thread.
void on_device(int device, const std::function<void()>& work);
/// The same for `work` that releases something and does not throw.
void release_on_device(int device, const std::function<void()>& work) noexcept;

/// A device's stream-ordered memory pool, which keeps what is freed for the next step. It is ours
/// alone, so that the application's default pool keeps its settings, and it ends with its last
/// user.
class Pool {
 public:
  static std::shared_ptr<Pool> of(int device);

  explicit Pool(int device);
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool();

  [[nodiscard]] cudaMemPool_t handle() const { return handle_; }
  [[nodiscard]] std::uint64_t idle_bytes() const;

 private:
  cudaMemPool_t handle_ = nullptr;
};

class CudaStream {
 public:
  /// `device` must be current.
  explicit CudaStream(int device);
  CudaStream(const CudaStream&) = delete;
  CudaStream& operator=(const CudaStream&) = delete;
  ~CudaStream();

  [[nodiscard]] int device() const { return device_; }
  [[nodiscard]] cudaStream_t handle() const { return handle_; }

  std::byte* allocate(std::size_t bytes) const;
  /// On any thread.
  void release(std::byte* memory, std::size_t to_wipe = 0) const noexcept;

 private:
  int device_;
  std::shared_ptr<Pool> pool_;
  cudaStream_t handle_ = nullptr;
};

struct EventDeleter {
  void operator()(cudaEvent_t event) const noexcept;
};
using Event = std::unique_ptr<CUevent_st, EventDeleter>;

/// Events with these flags put a waiting thread to sleep. By default it would spin.
inline constexpr unsigned blocking_event = cudaEventDisableTiming | cudaEventBlockingSync;

/// On the current device.
Event make_event(unsigned flags);

/// Waits until the stream has reached the event, and throws the fault of any kernel before it.
void wait_for(const Event& event);

}  // namespace pointmill::kernels
