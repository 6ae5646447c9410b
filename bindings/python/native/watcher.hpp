// Runs an engine's call without the GIL, in touch with Python: signals, progress and warnings.
#pragma once

#include <chrono>
#include <exception>
#include <functional>
#include <optional>

#include "engines.hpp"
#include "keywords.hpp"
#include "options.hpp"

namespace pointmill::python {

/// Safe on a daemon thread that outlives the interpreter, which nanobind's guard is not.
void without_gil(const std::function<void()>& work);

class Watcher {
 public:
  /// Takes `on_progress`, and refuses any keyword that is then left.
  explicit Watcher(Keywords& keywords);

  /// An exception from a signal handler or from `on_progress` stops `work`, and is thrown.
  void run(const SharedEngine& engine, const std::function<void(Engine&)>& work);
  /// The same for work that attaches the watch itself.
  void run(const std::function<void(const Watch&)>& work);

 private:
  void call_python(const std::function<void()>& action);
  bool should_stop();

  nb::object on_progress_;
  bool hears_signals_;
  std::chrono::steady_clock::time_point last_check_ = std::chrono::steady_clock::now();
  std::exception_ptr interruption_;
};

/// The last step of a call: takes the keywords that are left, and returns `work(engine)`.
template <class Work>
auto run_on(const SharedEngine& engine, Keywords& keywords, const Work& work) {
  std::optional<std::invoke_result_t<Work, Engine&>> result;
  Watcher(keywords).run(engine, [&](Engine& watched) { result = work(watched); });
  return std::move(result).value();
}

template <class Work>
auto run(Keywords& keywords, const Work& work) {
  return run_on(SharedEngine(take_engine_options(keywords)), keywords, work);
}

}  // namespace pointmill::python
