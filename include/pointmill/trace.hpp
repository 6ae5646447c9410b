// The timeline of an engine's work, for `EngineOptions::on_trace`.
#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>

namespace pointmill {

enum class Activity : std::uint8_t {
  read,    ///< The calling thread takes a chunk from the input.
  chunk,   ///< A worker has a chunk. Its copies and kernels lie within.
  copy,    ///< To or from a GPU.
  kernel,  ///< One launch on a GPU, or the same loop on a core.
  merge,   ///< The calling thread takes a chunk's result, and writes it.
};

struct TraceEvent {
  using Clock = std::chrono::steady_clock;

  Activity activity = Activity::chunk;
  std::string_view name;  ///< Valid during the callback only.
  Clock::time_point start;
  Clock::time_point end;
  std::uint64_t size = 0;  ///< Bytes of a copy, threads or packs of a kernel, and otherwise items.
  int device = -1;         ///< The CUDA ordinal, or -1 on the host.
};

std::string_view to_string(Activity activity);

}  // namespace pointmill
