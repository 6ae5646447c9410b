// Named ranges for NVIDIA's profilers. A toolkit may come without the NVTX headers, and then there
// are none.
#pragma once

#if __has_include(<nvtx3/nvToolsExt.h>)
#include <nvtx3/nvToolsExt.h>
#endif

#include <cstdint>
#include <string>
#include <string_view>

namespace pointmill::kernels {

#ifdef NVTX_VERSION
inline std::uint64_t start_range(std::string_view name) {
  return nvtxRangeStartA(std::string(name).c_str());
}
inline void end_range(std::uint64_t range) { nvtxRangeEnd(range); }
#else
inline std::uint64_t start_range(std::string_view /*name*/) { return 0; }
inline void end_range(std::uint64_t /*range*/) {}
#endif

}  // namespace pointmill::kernels
