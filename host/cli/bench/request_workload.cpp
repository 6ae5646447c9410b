#include "host/cli/bench/request_workload.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "host/cli/bench/result_checks.hpp"
#include "pointmill/job_queue.hpp"

namespace pointmill::cli {
namespace {

/// Adds the next request's report to that of all points so far.
void extend(Report& whole, const Report& next) {
  for (const InvalidPoint& point : next.invalid) {
    whole.invalid.push_back({.index = whole.count + point.index});
  }
  whole.count += next.count;
}

class Requests : public Workload {
 public:
  explicit Requests(const WorkloadSetting& setting)
      : engine_(setting.engine),
        group_(setting.options.group),
        count_(setting.count),
        request_size_(setting.options.request_size),
        validation_{.format = {.form = Form::uncompressed}, .checks = setting.options.checks},
        points_(engine_.generate(group_, count_,
                                 {.seed = setting.options.seed, .output = validation_.format})) {
    const std::size_t size = point_size(group_, validation_.format);
    for (std::size_t first = 0; first < count_; first += request_size_) {
      const std::size_t length = std::min<std::size_t>(request_size_, count_ - first);
      requests_.push_back(ByteView(points_).subspan(first * size, length * size));
    }
    if (!setting.options.one_by_one) queue_.emplace(engine_);
  }

  void run() override { check_report(serve(), count_, {}); }
  void check() override {
    const auto planted = plant_bad_points(engine_, group_, validation_.format, points_);
    validation_.checks = strong_enough(validation_.checks);
    check_report(serve(), count_, planted);
  }
  [[nodiscard]] Details details() const override {
    return {{"request_size", request_size_},
            {"coalesced", queue_.has_value()},
            {"soundness_bits", std::uint64_t{validation_.checks.soundness_bits}}};
  }

 private:
  Report serve() {
    Report whole;
    if (!queue_) {
      for (const ByteView request : requests_) {
        extend(whole, engine_.validate(group_, request, validation_));
      }
      return whole;
    }
    std::vector<Future<Report>> futures;
    futures.reserve(requests_.size());
    for (const ByteView request : requests_) {
      futures.push_back(queue_->validate(group_, Input::borrowed(request), validation_));
    }
    for (const Future<Report>& future : futures) extend(whole, future.get());
    return whole;
  }

  Engine& engine_;
  Group group_;
  std::size_t count_;
  std::uint64_t request_size_;
  ValidateOptions validation_;
  Bytes points_;
  std::vector<ByteView> requests_;
  std::optional<JobQueue> queue_;  ///< Last, so that it stops before the points go.
};

}  // namespace

std::unique_ptr<Workload> prepare_requests(const WorkloadSetting& setting) {
  return std::make_unique<Requests>(setting);
}

}  // namespace pointmill::cli
