// Validation for jobs that read several lists side by side, which a `PointPass` cannot.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "host/jobs/validate/point_pass.hpp"

namespace pointmill::jobs {

using PointSlices = std::vector<scheduler::Slice<PointBlock>>;

/// Consecutive points of one list, on a worker.
struct CheckedPoints {
  kernels::Points points;  ///< An invalid one is infinity here.
  /// Ascending, with indices among `points`, and with no section.
  std::vector<InvalidPoint> invalid;
  std::uint64_t infinity_count = 0;
  Method method = Method::exact;
  double error = 0;
};

/// The line of the slices' point `index`, or 0.
std::uint64_t line_of(const PointSlices& slices, std::size_t index);

/// The next `count` points of the queue, or as many as it has.
PointSlices take_points(PointQueue& queue, std::size_t count);

/// Validates the points of one job, and keeps its report.
class ListChecker {
 public:
  ListChecker(Context& context, const Checks& checks, Membership membership,
              const std::vector<Section>& sections);

  /// The soundness of one more randomised test, such that all of the job's errors together stay
  /// within its bound. This and `read` may be called on any thread.
  unsigned next_soundness_bits();
  /// The slices are of that section, and not empty.
  CheckedPoints read(kernels::Worker& worker, std::size_t section, const PointSlices& slices);

  /// A merge that adds the points to the counts of their section.
  scheduler::Merge count(std::size_t section, const CheckedPoints& checked);
  /// On the calling thread.
  void list(const InvalidPoint& point);
  void add_error(double error) { error_ += error; }
  PassOutcome finish(kernels::TargetId target);

 private:
  Context& context_;
  const Checks& checks_;
  bool tests_membership_;
  std::vector<Section> sections_;
  std::atomic<std::uint64_t> tests_ = 0;
  PassOutcome outcome_;
  double error_ = 0;
};

/// Runs `work` once, on one of the plan's devices.
void run_once(Context& context, const scheduler::JobPlan& plan,
              const std::function<void(kernels::Worker&)>& work);

}  // namespace pointmill::jobs
