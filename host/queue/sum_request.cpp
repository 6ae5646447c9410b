// MSM requests: the rows of many become the rows of one batch.
#include <algorithm>
#include <tuple>

#include "host/jobs/arguments.hpp"
#include "host/jobs/msm/rows.hpp"
#include "host/jobs/msm/scalars.hpp"
#include "host/queue/request.hpp"
#include "host/types/bytes.hpp"
#include "pointmill/error.hpp"

namespace pointmill::queue {
namespace {

/// All of the options that requests must share.
auto common_part(const MsmOptions& options) {
  const SumOptions& sums = options.sums;
  return std::tie(options.format, options.checks.method, options.checks.soundness_bits,
                  options.checks.reject_infinity, options.membership, sums.scalars, sums.output,
                  sums.window_bits);
}

/// Over `bases` if there are any, and otherwise over its own points.
class SumRequest final : public Request {
 public:
  SumRequest(Group group, std::optional<Bases> bases, Input points, Input scalars,
             MsmOptions options, std::size_t short_items)
      : group_(group),
        bases_(std::move(bases)),
        points_(std::move(points)),
        scalars_(std::move(scalars)),
        options_(std::move(options)) {
    bytes = points_.bytes().size() + scalars_.bytes().size();
    try {
      measure(short_items);
    } catch (const Error&) {
      mergeable = false;  // The job will throw it.
    }
  }

  std::any run(Engine& engine) override {
    return boxed(call(engine, points_.bytes(), scalars_.bytes(), options_));
  }

  [[nodiscard]] bool is_like(const Request& other) const override {
    const auto* alike = dynamic_cast<const SumRequest*>(&other);
    return alike != nullptr && alike->group_ == group_ && alike->bases_ == bases_ &&
           common_part(alike->options_) == common_part(options_);
  }

  void run_merged(Engine& engine, std::span<Request* const> requests) const override {
    try {
      sum_together(engine, requests);
    } catch (const InvalidPoints& refusal) {
      const std::vector<Request*> rest = without_bad_points(requests, refusal.report().invalid);
      if (!rest.empty()) sum_together(engine, rest);
    }
  }

 private:
  static const SumRequest& own_kind(const Request& request) {
    return static_cast<const SumRequest&>(request);
  }

  static std::vector<Request*> without_bad_points(std::span<Request* const> requests,
                                                  const std::vector<InvalidPoint>& invalid) {
    std::vector<Request*> rest;
    std::uint64_t first = 0;
    for (Request* request : requests) {
      const auto next_bad = std::ranges::lower_bound(invalid, first, {}, &InvalidPoint::index);
      first += own_kind(*request).point_count_;
      if (next_bad == invalid.end() || next_bad->index >= first) rest.push_back(request);
    }
    return rest;
  }

  void measure(std::size_t short_items) {
    const SumOptions& sums = options_.sums;
    const jobs::Scalars scalars(scalars_.bytes(), sums.scalars);
    if (!bases_) {
      const std::size_t stride = resolve(group_, options_.format).stride;
      point_count_ = jobs::whole_records(points_.bytes(), stride, "points").count;
    }
    items = std::max({scalars.size(), point_count_, sums.batch, std::uint64_t{sums.rows.size()}});
    if (items >= short_items) return;
    jobs::Rows rows(sums, scalars);
    rows.fit_to_points(bases_ ? bases_->size() : point_count_, "input");
    rows_ = rows.all();
    mergeable = !options_.checks.reject_duplicates;  // Two callers may send the same point.
  }

  Bytes call(Engine& engine, ByteView points, ByteView scalars, const MsmOptions& options) const {
    return bases_ ? engine.msm(*bases_, scalars, options.sums)
                  : engine.msm(group_, points, scalars, options);
  }

  void sum_together(Engine& engine, std::span<Request* const> requests) const {
    MsmOptions options = options_;
    options.checks.on_invalid = nullptr;
    options.sums.batch = 1;
    options.sums.rows.clear();
    Bytes points;
    Bytes scalars;
    std::uint64_t first_point = 0;
    for (const Request* request : requests) {
      const SumRequest& own = own_kind(*request);
      append(points, own.points_.bytes());
      append(scalars, own.scalars_.bytes());
      for (const MsmRow& row : own.rows_) {
        options.sums.rows.push_back({first_point + row.first_point, row.count});
      }
      first_point += own.point_count_;
    }
    share_out(call(engine, points, scalars, options), requests,
              [](const Request& request) { return own_kind(request).rows_.size(); });
  }

  Group group_;
  std::optional<Bases> bases_;
  Input points_;
  Input scalars_;
  MsmOptions options_;
  std::uint64_t point_count_ = 0;  ///< Of its own.
  std::vector<MsmRow> rows_;       ///< If it is mergeable.
};

}  // namespace

std::unique_ptr<Request> sum_request(Group group, Input points, Input scalars,
                                     const MsmOptions& options, std::size_t short_items) {
  return std::make_unique<SumRequest>(group, std::nullopt, std::move(points), std::move(scalars),
                                      options, short_items);
}

std::unique_ptr<Request> sum_request(const Bases& bases, Input scalars, const SumOptions& options,
                                     std::size_t short_items) {
  return std::make_unique<SumRequest>(Group{}, bases, Input::borrowed({}), std::move(scalars),
                                      MsmOptions{.sums = options}, short_items);
}

}  // namespace pointmill::queue
