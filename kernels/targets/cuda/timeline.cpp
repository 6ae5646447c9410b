#include "kernels/targets/cuda/timeline.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "kernels/targets/cuda/cuda_queue.hpp"

namespace pointmill::kernels {
namespace {

Event mark(cudaStream_t stream) {
  Event event = make_event(cudaEventDefault);
  check(cudaEventRecord(event.get(), stream), "recording an event");
  return event;
}

}  // namespace

void Timeline::begin(cudaStream_t stream, const TraceEvent& event) {
  if (spans_.empty()) origin_ = TraceEvent::Clock::now();
  spans_.push_back({.event = event, .start = mark(stream)});
}

void Timeline::end(cudaStream_t stream) { spans_.back().end = mark(stream); }

void Timeline::report(Observer& observer) {
  using Clock = TraceEvent::Clock;
  const std::vector<Span> spans = std::exchange(spans_, {});
  const Clock::time_point now = Clock::now();
  const auto time_of = [&](const Event& event) {
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, spans.front().start.get(), event.get()),
          "reading an event");
    const std::chrono::duration<double, std::milli> elapsed(milliseconds);
    return std::min(origin_ + std::chrono::duration_cast<Clock::duration>(elapsed), now);
  };
  for (const Span& span : spans) {
    TraceEvent event = span.event;
    event.start = time_of(span.start);
    event.end = time_of(span.end);
    observer.record(event);
  }
}

}  // namespace pointmill::kernels
