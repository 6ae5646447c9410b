// Runs an engine's call without the GIL, in touch with Python: signals, progress and warnings.
#pragma once

#include <chrono>
#include <exception>
#include <functional>
#include <optional>

#include "engines.hpp"
#include "keywords.hpp"

namespace pointmill::python {

/// Safe on a daemon thread that outlives the interpreter, which nanobind's guard is not.
void without_gil(const std::function<void()>& work);

class Watcher {
 public:
  /// Takes `on_progress`, and refuses any keyword that is then left.
  explicit Watcher(Keywords& keywords);

  /// An exception from a signal handler or from `on_progress` stops `work`, and is thrown.
  void run(const SharedEngine& engine, const std::function<void(Engine&)>& work);

 private:
  void call_python(const std::function<void()>& action);
  bool should_stop();

  nb::object on_progress_;
  bool hears_signals_;
  std::chrono::steady_clock::time_point last_check_ = std::chrono::steady_clock::now();
  std::exception_ptr interruption_;
};

}  // namespace pointmill::python
