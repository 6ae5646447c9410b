// Validation requests: many become one subgroup test, whose report is then divided.
#include <algorithm>

#include "host/queue/request.hpp"
#include "host/types/bytes.hpp"
#include "pointmill/error.hpp"

namespace pointmill::queue {
namespace {

class ValidateRequest final : public Request {
 public:
  ValidateRequest(Group group, Input points, ValidateOptions options)
      : group_(group), points_(std::move(points)), options_(std::move(options)) {
    bytes = points_.bytes().size();
    try {
      format_ = resolve(group, options_.format);
    } catch (const Error&) {
      return;  // The job will throw it.
    }
    items = bytes / format_.stride;
    // Two callers may send the same point, which is no duplicate for either.
    mergeable = items != 0 && bytes % format_.stride == 0 && !options_.checks.reject_duplicates;
  }

  std::any run(Engine& engine) override {
    return boxed(engine.validate(group_, points_.bytes(), options_));
  }

  [[nodiscard]] bool is_like(const Request& other) const override {
    const auto* alike = dynamic_cast<const ValidateRequest*>(&other);
    return alike != nullptr && alike->group_ == group_ && alike->format_ == format_ &&
           alike->options_.checks.method == options_.checks.method &&
           alike->options_.checks.soundness_bits == options_.checks.soundness_bits;
  }

  void run_merged(Engine& engine, std::span<Request* const> requests) const override {
    Bytes all;
    std::size_t size = 0;
    for (const Request* request : requests) size += request->bytes;
    all.reserve(size);
    for (const Request* request : requests) append(all, own_kind(*request).points_.bytes());
    // Infinity is listed for all, as each caller counts its own, and some refuse it.
    const Checks checks{.method = options_.checks.method,
                        .soundness_bits = options_.checks.soundness_bits,
                        .reject_infinity = true};
    const Report whole = engine.validate(group_, all, {format_, checks});

    auto listed = whole.invalid.begin();
    std::uint64_t first = 0;
    for (Request* request : requests) {
      const auto end = std::ranges::lower_bound(listed, whole.invalid.end(), first + request->items,
                                                {}, &InvalidPoint::index);
      request->settle(
          [&] { return boxed(own_kind(*request).own_part(whole, {listed, end}, first)); });
      listed = end;
      first += request->items;
    }
  }

 private:
  static const ValidateRequest& own_kind(const Request& request) {
    return static_cast<const ValidateRequest&>(request);
  }

  /// The bound on missing any bad point of the whole holds for each part of it.
  [[nodiscard]] Report own_part(const Report& whole, std::span<const InvalidPoint> listed,
                                std::uint64_t first) const {
    const Checks& checks = options_.checks;
    SectionReport section{.section = whole.sections.front().section, .count = items};
    Report report{.count = items,
                  .backend = whole.backend,
                  .method = whole.method,
                  .soundness_bits = whole.soundness_bits,
                  .error_log2 = whole.error_log2};
    for (InvalidPoint point : listed) {
      if (point.reason == Reason::infinity) {
        ++section.infinity_count;
        if (!checks.reject_infinity) continue;
      }
      ++section.invalid_count;
      point.index -= first;
      if (checks.on_invalid) {
        checks.on_invalid(point, section.section);
      } else {
        report.invalid.push_back(point);
      }
    }
    report.invalid_count = section.invalid_count;
    report.infinity_count = section.infinity_count;
    report.sections.push_back(std::move(section));
    return report;
  }

  Group group_;
  Input points_;
  ValidateOptions options_;
  PointFormat format_;  ///< Resolved.
};

}  // namespace

std::unique_ptr<Request> validate_request(Group group, Input points,
                                          const ValidateOptions& options) {
  return std::make_unique<ValidateRequest>(group, std::move(points), options);
}

}  // namespace pointmill::queue
