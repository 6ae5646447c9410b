// What a job tells its caller while it runs, and how the caller stops it.
#pragma once

#include <cstdint>
#include <string>

#include "host/scheduler/plan.hpp"
#include "pointmill/error.hpp"
#include "pointmill/options.hpp"

namespace pointmill::scheduler {

/// All but the trace is for a job's calling thread only.
class Listener {
 public:
  /// `options` must outlive this.
  explicit Listener(const EngineOptions& options) : options_(&options) {}

  /// Stops when either this or `watch` says so.
  [[nodiscard]] Listener with(Watch watch) const;
  /// For a job whose steps run in a secret `kernels::SecretScope`.
  [[nodiscard]] Listener with_secrets() const {
    Listener copy = *this;
    copy.has_secrets_ = true;
    return copy;
  }
  [[nodiscard]] bool has_secrets() const { return has_secrets_; }

  /// Throws if the job should stop.
  void poll() const;
  void report_progress(std::uint64_t done, Extent extent) const;
  void warn(const std::string& message) const;

  [[nodiscard]] bool traces() const { return static_cast<bool>(options_->on_trace); }
  /// Ends `event` now, unless it has an end.
  void trace(TraceEvent event) const;

 private:
  const EngineOptions* options_;
  Watch watch_;
  bool has_secrets_ = false;
};

}  // namespace pointmill::scheduler
