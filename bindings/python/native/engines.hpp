// The engines of this process. Calls with the same resources share one.
#pragma once

#include <sys/types.h>

#include <memory>
#include <string>
#include <vector>

#include "pointmill/engine.hpp"

namespace pointmill::python {

class SharedEngine {
 public:
  /// Needs the GIL, which guards the list of recent engines.
  explicit SharedEngine(const EngineOptions& options);

  /// A usage error in the child of a fork, which has none of the engine's threads.
  void require_same_process(const char* held) const;
  /// With that check, for bases.
  [[nodiscard]] const Engine& get() const;

 private:
  std::shared_ptr<const Engine> engine_;
  pid_t process_;
};

/// What engines have warned of on this thread since it last asked.
std::vector<std::string> take_warnings();

}  // namespace pointmill::python
