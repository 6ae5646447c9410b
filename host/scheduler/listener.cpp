#include "host/scheduler/listener.hpp"

#include <algorithm>
#include <utility>

namespace pointmill::scheduler {

Listener Listener::with(Watch watch) const {
  Listener both = *this;
  if (watch.on_progress) both.watch_.on_progress = std::move(watch.on_progress);
  if (watch.should_stop) {
    both.watch_.should_stop = [outer = watch_.should_stop, inner = std::move(watch.should_stop)] {
      return (outer && outer()) || inner();
    };
  }
  return both;
}

void Listener::poll() const {
  if (watch_.should_stop && watch_.should_stop()) throw cancellation();
}

void Listener::report_progress(std::uint64_t done, Extent extent) const {
  const auto& report = watch_.on_progress ? watch_.on_progress : options_->on_progress;
  if (report) report(done, extent.open_ended ? 0 : std::max(done, extent.items));
}

void Listener::warn(const std::string& message) const {
  if (options_->on_warning) options_->on_warning(message);
}

void Listener::trace(TraceEvent event) const {
  if (!traces()) return;
  if (event.end == TraceEvent::Clock::time_point()) event.end = TraceEvent::Clock::now();
  options_->on_trace(event);
}

}  // namespace pointmill::scheduler
