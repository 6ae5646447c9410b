// What the library holds of the CUDA runtime, counted by functions that the linker puts in between.
#pragma once

#include <cstdint>

namespace pointmill::test {

struct Resources {
  int held = 0;  ///< Allocations, pinned buffers, streams, events and pools.
  int refused_allocations = 0;
  int devices_used = 0;
  unsigned contexts = 0;  ///< A bit for each device on which a call would start a context.
  int spinning_events = 0;
  std::uint64_t peak_device_bytes = 0;  ///< On any one device.
};

Resources cuda_resources();
/// Starts `devices_used` and `peak_device_bytes` again.
void restart_peaks();

}  // namespace pointmill::test
