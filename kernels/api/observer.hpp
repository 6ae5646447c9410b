// How a job cancels and traces a worker's steps.
#pragma once

#include <cstdint>

// Those of pointmill/trace.hpp, whose <chrono> would add seconds to each kernel's compilation.
namespace pointmill {
enum class Activity : std::uint8_t;
struct TraceEvent;
}  // namespace pointmill

namespace pointmill::kernels {

/// Called on the thread that uses the worker.
class Observer {
 public:
  virtual ~Observer() = default;

  /// Called often. Throws to abandon the step.
  virtual void checkpoint() = 0;
  [[nodiscard]] virtual bool traces() const = 0;
  /// Only if `traces`. The observer fills in the device.
  virtual void record(TraceEvent event) = 0;
};

}  // namespace pointmill::kernels
