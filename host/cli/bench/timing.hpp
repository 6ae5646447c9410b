// Wall-clock time, for `bench` and `demo`.
#pragma once

#include <chrono>
#include <cmath>
#include <cstdint>
#include <string>

#include "host/cli/output/text.hpp"

namespace pointmill::cli {

template <class Work>
double nanoseconds_for(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
}

inline std::string as_microseconds(double nanoseconds) {
  return with_decimals(nanoseconds / 1e3, 3);
}

/// In the unit that suits it: "37.2 us", "1.45 s".
inline std::string as_duration(double nanoseconds) {
  double time = nanoseconds / 1e3;
  const char* unit = " us";
  for (const char* larger : {" ms", " s"}) {
    if (time < 999.5) break;
    time /= 1e3;
    unit = larger;
  }
  return with_decimals(time, static_cast<int>(time < 99.95) + static_cast<int>(time < 9.995)) +
         unit;
}

inline std::string as_percent(double share) { return with_decimals(100 * share, 1) + "%"; }

inline std::string as_rate(double nanoseconds_per_item) {
  return with_commas(static_cast<std::uint64_t>(std::llround(1e9 / nanoseconds_per_item)));
}

}  // namespace pointmill::cli
