// The GPUs of this machine, and what the application keeps on them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "pointmill/system.hpp"

namespace pointmill::kernels {

struct CudaDevices {
  bool built = false;
  std::vector<DeviceInfo> devices;
  std::string problem;  ///< Why there are none.
};

/// Starts the CUDA runtime. Does not throw where there is no driver.
CudaDevices cuda_devices();
/// Includes what our own pool keeps for reuse.
std::uint64_t cuda_free_memory(int device);
/// Waits for a caller's `cudaStream_t`. Some handles differ by thread, so call it on the caller's.
void cuda_wait_for(int device, void* stream);
/// Copies a caller's memory from a device, on any thread.
void cuda_read(int device, const void* resident, std::span<std::uint8_t> host);

/// Whether this thread may use `device` and still have the current device that it has now. A CUDA
/// worker makes its device the current one, and making the old one current again would start a
/// context there, so an application's thread uses a worker only if this holds.
bool cuda_is_current(int device);

/// The most pinned host memory that a CUDA worker holds.
inline constexpr std::size_t staging_bytes = std::size_t{4} << 20;

}  // namespace pointmill::kernels
