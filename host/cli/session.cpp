#include "host/cli/session.hpp"

#include <unistd.h>

#include "host/cli/output/printing.hpp"
#include "host/cli/output/progress.hpp"
#include "host/cli/output/spool.hpp"
#include "host/cli/output/trace_file.hpp"

namespace pointmill::cli {

Session::Session(const CommonOptions& options)
    : json_(options.json), engine_options_(options.engine) {
  Spool::keep_within(options.engine.memory_limit);
  if (!options.quiet && ::isatty(STDERR_FILENO) == 1) bar_ = std::make_unique<ProgressBar>();
  engine_options_.on_warning = [this](const std::string& message) {
    erase_bar();
    tell("warning: " + message);
  };
  if (options.trace.empty()) return;
  trace_ = std::make_unique<TraceFile>(options.trace);
  engine_options_.on_trace = [this](const TraceEvent& event) { trace_->record(event); };
}

Session::~Session() { erase_bar(); }

Engine& Session::engine() {
  if (engine_) return *engine_;
  EngineOptions options = engine_options_;
  if (bar_) {
    options.on_progress = [this](std::uint64_t done, std::uint64_t total) {
      bar_->update(done, total);
    };
  }
  return engine_.emplace(options);
}

void Session::erase_bar() {
  if (bar_) bar_->erase();
}

void Session::end_work() {
  erase_bar();
  if (trace_) trace_->commit();
}

}  // namespace pointmill::cli
