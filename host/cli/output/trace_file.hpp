// --trace: the engine's timeline in Chrome's JSON trace format, which Perfetto opens.
#pragma once

#include <exception>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <utility>

#include "host/cli/output/output.hpp"
#include "pointmill/trace.hpp"

namespace pointmill::cli {

/// Written as events arrive, to an `Output`. The host and each GPU appear as a process, with a
/// track for each thread that worked there.
class TraceFile {
 public:
  /// Create it on the thread that will call the engine.
  explicit TraceFile(const std::string& path);

  /// From any thread. A failure to write is no fault of the work, so it waits for `commit`.
  void record(const TraceEvent& event) noexcept;
  /// Ends the trace. Later calls, and later events, do nothing.
  void commit();

 private:
  /// Names the track, and its process, at their first use.
  int track_of(int device);

  std::mutex mutex_;
  Output output_;
  std::string pending_;
  std::exception_ptr failure_;
  bool ended_ = false;
  TraceEvent::Clock::time_point origin_ = TraceEvent::Clock::now();
  std::thread::id caller_ = std::this_thread::get_id();
  std::map<std::pair<int, std::thread::id>, int> tracks_;
  std::map<int, int> workers_by_device_;
};

}  // namespace pointmill::cli
