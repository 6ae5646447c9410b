// What one run of the program gives its command: an engine, with a progress bar and a trace.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "pointmill/engine.hpp"

namespace pointmill::cli {

class ProgressBar;
class TraceFile;

/// The options of every command.
struct CommonOptions {
  EngineOptions engine;
  std::string trace;  ///< A path. Empty: there is no trace.
  bool json = false;
  bool quiet = false;
};

class Session {
 public:
  explicit Session(const CommonOptions& options);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  [[nodiscard]] bool json() const { return json_; }
  /// Made at its first use. Its long jobs show the bar, if standard error is a terminal.
  Engine& engine();
  /// For an engine that feeds the trace, but shows no bar.
  [[nodiscard]] const EngineOptions& engine_options() const { return engine_options_; }

  /// Call before printing anything. Destruction erases it too.
  void erase_bar();
  /// Call between the last job and its results, which a trace that cannot be written then stops.
  void end_work();

 private:
  bool json_;
  std::unique_ptr<ProgressBar> bar_;
  std::unique_ptr<TraceFile> trace_;
  EngineOptions engine_options_;
  std::optional<Engine> engine_;
};

}  // namespace pointmill::cli
