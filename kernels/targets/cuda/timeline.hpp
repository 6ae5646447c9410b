// When a stream's copies and kernels ran, by the device's own clock.
#pragma once

#include <vector>

#include "kernels/api/observer.hpp"
#include "kernels/targets/cuda/stream.hpp"
#include "pointmill/trace.hpp"

namespace pointmill::kernels {

/// For one stream, whose device must be current.
class Timeline {
 public:
  /// These go around the work. `event` lacks only its times.
  void begin(cudaStream_t stream, const TraceEvent& event);
  void end(cudaStream_t stream);
  /// Hands over what has run, once the stream is idle.
  void report(Observer& observer);

 private:
  struct Span {
    TraceEvent event;
    Event start;
    Event end;
  };

  std::vector<Span> spans_;
  TraceEvent::Clock::time_point origin_;  ///< When the first span was queued, on an idle stream.
};

}  // namespace pointmill::kernels
