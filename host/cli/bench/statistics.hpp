// What `bench` makes of its times.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <utility>
#include <vector>

#include "pointmill/trace.hpp"

namespace pointmill::cli {

struct Statistics {
  std::size_t runs = 0;
  double least = 0;
  double median = 0;
  double most = 0;
  double spread = 0;  ///< The interquartile range, over the median.
};

/// Needs at least one time.
inline Statistics summarize(std::vector<double> times) {
  std::ranges::sort(times);
  const auto quartile = [&](std::size_t number) {
    const std::size_t quarters = number * (times.size() - 1);
    const double below = times[quarters / 4];
    return below + ((times[(quarters + 3) / 4] - below) * static_cast<double>(quarters % 4) / 4);
  };
  const double median = quartile(2);
  return {.runs = times.size(),
          .least = times.front(),
          .median = median,
          .most = times.back(),
          .spread = median > 0 ? (quartile(3) - quartile(1)) / median : 0};
}

using Interval = std::pair<TraceEvent::Clock::time_point, TraceEvent::Clock::time_point>;

/// The time that lies in at least one of the intervals: streams overlap, and must not count twice.
inline double nanoseconds_covered(std::vector<Interval> intervals) {
  std::ranges::sort(intervals);
  std::chrono::duration<double, std::nano> covered{0};
  auto reached = TraceEvent::Clock::time_point::min();
  for (const auto& [start, end] : intervals) {
    if (end <= reached) continue;
    covered += end - std::max(start, reached);
    reached = end;
  }
  return covered.count();
}

}  // namespace pointmill::cli
