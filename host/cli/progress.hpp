// An engine whose long jobs show a progress bar.
#pragma once

#include <memory>

#include "host/cli/options.hpp"
#include "pointmill/engine.hpp"

namespace pointmill::cli {

/// The bar is on standard error, only if that is a terminal, and only after half a second.
class WatchedEngine {
 public:
  explicit WatchedEngine(const Options& options);
  WatchedEngine(const WatchedEngine&) = delete;
  WatchedEngine& operator=(const WatchedEngine&) = delete;
  ~WatchedEngine();

  Engine* operator->() { return &engine_; }

  /// Call before printing anything. Destruction erases it too.
  void erase_bar();
  /// Call between the last job and its results, which a trace that cannot be written then stops.
  void end_work();

 private:
  class Bar;
  std::unique_ptr<Bar> bar_;
  Engine engine_;
  TraceFile* trace_;
};

}  // namespace pointmill::cli
