#include "host/cli/output/trace_file.hpp"

#include <algorithm>
#include <chrono>
#include <cstddef>

#include "host/cli/output/json.hpp"
#include "host/cli/output/text.hpp"

namespace pointmill::cli {
namespace {

constexpr std::size_t bytes_per_write = std::size_t{1} << 16;
constexpr int host = -1;
/// Perfetto takes a track that has a process's number for that process's main thread.
constexpr int first_track = 1000;

int process_of(int device) { return device - host + 1; }

/// The format counts in microseconds. Whole nanoseconds keep a slice within its parent.
double microseconds(TraceEvent::Clock::duration time) {
  return static_cast<double>(std::max(std::chrono::nanoseconds(time), {}).count()) / 1000;
}

std::string label(std::string_view what, int device, int track, const std::string& name) {
  return to_text({{"ph", "M"},
                  {"name", what},
                  {"pid", process_of(device)},
                  {"tid", track},
                  {"args", {{"name", name}}}});
}

std::string_view unit_of(Activity activity) {
  if (activity == Activity::copy) return "bytes";
  return activity == Activity::kernel ? "tasks" : "items";
}

}  // namespace

TraceFile::TraceFile(const std::string& path)
    : output_(path),
      pending_(R"({"displayTimeUnit": "ns", "traceEvents": [)"
               "\n" +
               label("process_name", host, 0, "host")),
      workers_by_device_{{host, 0}} {}

int TraceFile::track_of(int device) {
  const std::thread::id thread = std::this_thread::get_id();
  const auto [track, is_new] =
      tracks_.try_emplace({device, thread}, first_track + static_cast<int>(tracks_.size()));
  if (!is_new) return track->second;
  const auto [workers, is_new_device] = workers_by_device_.try_emplace(device);
  if (is_new_device) {
    pending_ += ",\n" + label("process_name", device, 0, "CUDA device " + std::to_string(device));
  }
  const std::string name =
      thread == caller_ ? "caller" : "worker " + std::to_string(++workers->second);
  pending_ += ",\n" + label("thread_name", device, track->second, name);
  return track->second;
}

void TraceFile::record(const TraceEvent& event) noexcept {
  const std::scoped_lock lock(mutex_);
  if (ended_ || failure_) return;
  try {
    const int track = track_of(event.device);
    const std::string_view activity = to_string(event.activity);
    pending_ += ",\n" + to_text({{"ph", "X"},
                                 {"cat", activity},
                                 {"name", event.name.empty() ? activity : event.name},
                                 {"pid", process_of(event.device)},
                                 {"tid", track},
                                 {"ts", microseconds(event.start - origin_)},
                                 {"dur", microseconds(event.end - event.start)},
                                 {"args", {{unit_of(event.activity), event.size}}}});
    if (pending_.size() < bytes_per_write) return;
    output_.write(pending_);
    pending_.clear();
  } catch (...) {
    failure_ = std::current_exception();
  }
}

void TraceFile::commit() {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(ended_, true)) return;
  if (failure_) std::rethrow_exception(failure_);
  output_.write(pending_ + "\n]}\n");
  output_.finish();
  output_.commit();
}

}  // namespace pointmill::cli
