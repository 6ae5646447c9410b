// The progress bar of a long job.
#pragma once

#include <chrono>
#include <cstdint>

namespace pointmill::cli {

/// Drawn on standard error, from half a second after its creation.
class ProgressBar {
 public:
  /// `total` is an estimate, or 0 if unknown.
  void update(std::uint64_t done, std::uint64_t total);
  void erase();

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point start_ = Clock::now();
  Clock::time_point next_draw_ = start_ + std::chrono::milliseconds(500);
  std::uint64_t done_ = 0;
  bool visible_ = false;
};

}  // namespace pointmill::cli
