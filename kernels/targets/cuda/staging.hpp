// Copies between pageable host memory and a device, through two pinned buffers.
#pragma once

#include <array>
#include <cstddef>
#include <memory>

#include "kernels/api/steps.hpp"
#include "kernels/targets/cuda/stream.hpp"

namespace pointmill::kernels {

/// The host fills or empties one buffer while the device's copy engine works on the other. The
/// buffers grow with the copies, up to `staging_bytes` together. For one stream, whose device must
/// be current.
class Staging {
 public:
  /// `fill` writes straight into the pinned buffers. The copy may still be under way on return.
  void upload(cudaStream_t stream, void* resident, const Fill& fill, std::size_t bytes);
  /// Waits for the copy.
  void download(cudaStream_t stream, void* host, const void* resident, std::size_t bytes);
  /// Once the stream is idle.
  void wipe() noexcept;

 private:
  struct PinnedDeleter {
    void operator()(std::byte* memory) const noexcept;
  };
  struct Buffer {
    std::unique_ptr<std::byte, PinnedDeleter> memory;
    std::size_t size = 0;
    std::size_t used = 0;  ///< Since it was last wiped.
    Event copied;          ///< After the latest copy to or from `memory`.
  };

  /// The other buffer than last time, idle and with room for `bytes`.
  Buffer& take(std::size_t bytes);

  std::array<Buffer, 2> buffers_;
  std::size_t turn_ = 0;
};

}  // namespace pointmill::kernels
