// What this machine offers.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace pointmill {

struct DeviceInfo {
  int ordinal = 0;
  std::string name;
  int compute_capability = 0;  ///< 90 for sm_90.
  std::uint64_t memory_bytes = 0;
};

struct SystemInfo {
  std::string cpu_backend;  ///< What `Backend::cpu` means here.
  unsigned cores = 0;
  bool cuda_built = false;
  std::vector<DeviceInfo> devices;
  std::string cuda_problem;  ///< Why `devices` is empty.
};

/// Whether the CUDA back end was built in. This starts no GPU.
bool has_cuda();

/// Starts the CUDA runtime, if it was built in.
SystemInfo system_info();

}  // namespace pointmill
