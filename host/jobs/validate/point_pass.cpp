#include "host/jobs/validate/point_pass.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <limits>
#include <utility>

#include "host/jobs/arguments.hpp"
#include "host/jobs/validate/subgroup_test.hpp"
#include "pointmill/error.hpp"

namespace pointmill::jobs {
namespace {

using kernels::ReadStatus;
using scheduler::ItemCost;
using scheduler::Merge;
using Slices = std::vector<scheduler::Slice<PointBlock>>;

/// A container may mix groups with and without the Tate test. Those without get the default.
Method method_for(const Section& section, Method asked) {
  const GroupInfo& group = info(section.group);
  if (asked == Method::bucket) {
    require_operation(section.group, "the bucket method",
                      [](const GroupInfo& each) { return each.has_msm; });
  }
  if (asked == Method::automatic && !group.has_msm) return Method::exact;
  if (asked != Method::tate || group.has_tate) return asked;
  const bool curve_has_it = std::ranges::any_of(
      groups(), [&](const GroupInfo& each) { return each.curve == group.curve && each.has_tate; });
  if (section.name.empty() || !curve_has_it) {
    require_operation(section.group, "the tate method",
                      [](const GroupInfo& each) { return each.has_tate; });
  }
  return Method::automatic;
}

/// `count` of the slices' points, from their point `first`.
Slices sub_range(const Slices& slices, std::size_t first, std::size_t count) {
  Slices range;
  for (const auto& slice : slices) {
    const std::size_t skipped = std::min(first, slice.count);
    const std::size_t taken = std::min(count, slice.count - skipped);
    if (taken != 0) range.push_back({slice.block, slice.first + skipped, taken});
    first -= skipped;
    count -= taken;
  }
  return range;
}

/// Points of one section that one worker takes.
struct Chunk {
  Slices slices;
  std::size_t count = 0;
  std::uint64_t position = 0;
  std::uint64_t number = 0;  ///< Sets its share of the error.
  std::size_t section = 0;
  Method method = Method::automatic;
};

struct Findings {
  std::size_t section = 0;
  std::uint64_t count = 0;
  std::uint64_t infinity_count = 0;
  std::vector<InvalidPoint> invalid;
  Method method = Method::exact;
  double error = 0;
};

/// Steps through ascending indices.
class Cursor {
 public:
  explicit Cursor(std::span<const std::uint32_t> indices) : left_(indices) {}

  /// To be asked of 0, 1, 2 and so on.
  bool holds(std::size_t index) {
    if (left_.empty() || left_.front() != index) return false;
    left_ = left_.subspan(1);
    return true;
  }

 private:
  std::span<const std::uint32_t> left_;
};

/// Adds what decoding, the subgroup test and the consumer found, in the order of the points. A
/// point gets the first of its reasons.
void list_invalid(const Slices& slices, const std::vector<ReadStatus>& statuses, Cursor outside,
                  Cursor unrepresented, bool infinity_allowed, Findings& findings) {
  std::size_t at = 0;
  for (const auto& [block, first, count] : slices) {
    for (std::size_t i = first; i < first + count; ++i, ++at) {
      std::optional<Reason> reason;
      if (unrepresented.holds(at)) reason = Reason::no_representative;
      if (outside.holds(at)) reason = Reason::not_in_subgroup;
      if (statuses[at] == ReadStatus::not_on_curve) reason = Reason::not_on_curve;
      if (statuses[at] == ReadStatus::bad_encoding) reason = Reason::bad_encoding;
      if (statuses[at] == ReadStatus::infinity) {
        ++findings.infinity_count;
        if (!infinity_allowed) reason = Reason::infinity;
      }
      if (!reason) continue;
      const std::vector<std::uint64_t>& lines = block->records.lines;
      findings.invalid.push_back({.index = block->first_index + i,
                                  .reason = *reason,
                                  .section = findings.section,
                                  .line = lines.empty() ? 0 : lines[i]});
    }
  }
}

class PassRunner {
 public:
  PassRunner(Context& context, PointQueue& queue, const PointPass& pass)
      : context_(context), queue_(queue), pass_(pass) {}

  PassOutcome run() {
    require_valid(pass_.checks);
    Report& report = outcome_.report;
    if (const PointBlock* first = queue_.peek()) {
      start_section(*first);
      extent_ = pass_.expected_count ? scheduler::Extent{*pass_.expected_count} : queue_.extent();
      scheduler::Scheduler& scheduler = *context_.scheduler;
      const scheduler::JobPlan job_plan =
          pass_.budget ? scheduler.plan(pass_.devices, extent_, cost_, *pass_.budget)
                       : context_.plan(extent_, cost_, pass_.devices);
      report.backend = info(scheduler.run(job_plan, context_.listener,
                                          [this](const scheduler::ChunkSizer& sizer) {
                                            return next_task(sizer);
                                          }))
                           .name;
    } else {
      report.backend = info(context_.scheduler->latest_target()).name;
    }

    // Chunks were kept from the consumer for a point that a later try of its chunk did not find.
    if (any_invalid_ && report.valid()) {
      throw Error(ErrorKind::device, queue_.name() + ": two devices disagree on a point");
    }

    report.method = pass_.checks.method;
    if (report.method == Method::automatic) {
      report.method = Method::exact;
      for (const Method method : {Method::bucket, Method::tate}) {
        if (tested_by(method) > tested_by(report.method)) report.method = method;
      }
    }
    report.soundness_bits = tests_membership() ? pass_.checks.soundness_bits : 0;
    report.error_log2 = tests_membership() ? std::log2(error_) : 0;
    return std::move(outcome_);
  }

 private:
  [[nodiscard]] bool tests_membership() const {
    return pass_.membership != Membership::vouched_unchecked;
  }
  std::uint64_t& tested_by(Method method) { return tested_by_[static_cast<std::size_t>(method)]; }

  void start_section(const PointBlock& block) {
    const Group group = block.section.group;
    outcome_.report.sections.push_back({.section = block.section});
    method_ = method_for(block.section, pass_.checks.method);

    // Beside the points, a subgroup test may need a copy, bucket sums and 16 bytes of scratch.
    const std::size_t point = transfer_format(group).stride;
    const Records& records = block.records;
    cost_ = {.nanoseconds = validation_nanoseconds(block, pass_),
             .input_bytes = (records.owner ? block.format.stride : 0) +
                            (records.lines.empty() ? 0 : sizeof(std::uint64_t)),
             .resident_bytes = tests_membership() ? (point * 5 / 2) + 16 : point,
             .output_bytes = sizeof(InvalidPoint),
             .host_chunk = std::size_t{1} << (tests_membership() ? 19 : 14),
             .cuda_chunk = std::size_t{1} << 22,
             .cuda_least_chunk = std::size_t{1} << 20};
    if (pass_.add_cost) pass_.add_cost(group, cost_);
  }

  std::optional<scheduler::Task> next_task(const scheduler::ChunkSizer& sizer) {
    std::vector<SectionReport>& sections = outcome_.report.sections;
    Chunk chunk{.position = dispatched_};
    const std::uint64_t max_count =
        pass_.expected_count.value_or(std::numeric_limits<std::uint64_t>::max());
    std::size_t wanted = 0;
    while (dispatched_ < max_count && (chunk.count == 0 || chunk.count < wanted)) {
      // The next block may start a section of larger records, so a chunk is read in several.
      const std::size_t block_items = std::min(
          wanted - chunk.count, sizer.plan.on_cuda() ? (wanted / 4) + 1 : (wanted / 16) + 256);
      const PointBlock* block = chunk.count == 0 ? queue_.peek() : queue_.peek(block_items);
      if (block == nullptr) break;
      if (!same_section(block->section, sections.back().section)) {
        if (chunk.count != 0) break;
        start_section(*block);
      }
      if (chunk.count != 0 && block->format.form != chunk.slices.front().block->format.form) break;
      if (chunk.count == 0) {
        wanted = std::min<std::uint64_t>(sizer.chunk(cost_, dispatched_), max_count - dispatched_);
      }
      const std::size_t taken = chunk.slices.emplace_back(queue_.take(wanted - chunk.count)).count;
      chunk.count += taken;
      dispatched_ += taken;
    }
    if (chunk.count == 0) return {};

    chunk.number = ++numbered_;
    chunk.section = sections.size() - 1;
    chunk.method = method_;
    scheduler::Task task{.count = chunk.count, .cost = cost_};
    if (pass_.reports_progress) task.after = context_.progress(dispatched_, extent_);
    task.work = [this, chunk = std::move(chunk)](kernels::Worker& worker,
                                                 const scheduler::ChunkPart& part) {
      return process(worker, chunk, part);
    };
    return task;
  }

  /// On a worker.
  Merge process(kernels::Worker& worker, const Chunk& chunk, const scheduler::ChunkPart& part) {
    const std::size_t count = part.count;
    const Slices slices = sub_range(chunk.slices, part.first, count);
    const Section& section = slices.front().block->section;
    kernels::PointSteps& steps = worker.point_steps(section.group);

    const kernels::Points points = steps.allocate(count);
    std::vector<ReadStatus> statuses;
    statuses.reserve(count);
    for (const auto& slice : slices) {
      const PointFormat& format = slice.block->format;
      const std::vector<ReadStatus> read =
          steps.read(slice.block->records.bytes.subspan(slice.first * format.stride,
                                                        slice.count * format.stride),
                     format, points.slice(statuses.size(), slice.count));
      statuses.insert(statuses.end(), read.begin(), read.end());
    }

    SubgroupVerdict verdict;
    if (tests_membership() && !info(section.group).has_msm) {
      if (!steps.facts().cofactor_is_one) verdict.outside = steps.exact_test(points);
    } else if (tests_membership()) {
      // Each further piece or try of a chunk gets a new number, and so its own share of the error.
      const std::uint64_t number = part.first_try ? chunk.number : ++numbered_;
      verdict =
          test_subgroup(steps, worker.sum_steps(section.group), points, chunk.method,
                        part_soundness_bits(pass_.checks.soundness_bits, number), context_.keys);
    }

    Merge consumed;
    kernels::Indices unrepresented;
    const auto consume = [&] {
      consumed =
          pass_.consume(worker, {section.group, points, chunk.position + part.first,
                                 part.resident_bytes - points.size_bytes(), part.device.ordinal(),
                                 slices.front().block->format.form, unrepresented, section.name,
                                 slices.front().block->first_index + slices.front().first});
    };
    if (pass_.may_refuse) consume();

    Findings findings{
        .section = chunk.section, .count = count, .method = verdict.method, .error = verdict.error};
    findings.invalid.reserve(verdict.outside.size() + unrepresented.size());
    // Infinity in a plain list is a fault of the file, but an operation has a result for it.
    const bool infinity_allowed =
        section.infinity_allowed || (!pass_.is_validation && section.name.empty());
    list_invalid(slices, statuses, Cursor(verdict.outside), Cursor(unrepresented),
                 infinity_allowed && !pass_.checks.reject_infinity, findings);
    if (!findings.invalid.empty()) any_invalid_ = true;
    if (pass_.consume && !pass_.may_refuse && !any_invalid_) consume();
    return [this, findings = std::move(findings), consumed = std::move(consumed)] {
      record(findings);
      if (consumed && !any_invalid_) consumed();
    };
  }

  void record(const Findings& findings) {
    Report& report = outcome_.report;
    SectionReport& section = report.sections[findings.section];
    const auto add_counts = [&](auto& totals) {
      totals.count += findings.count;
      totals.invalid_count += findings.invalid.size();
      totals.infinity_count += findings.infinity_count;
    };
    add_counts(report);
    add_counts(section);
    tested_by(findings.method) += findings.count;
    error_ += findings.error;

    for (const InvalidPoint& point : findings.invalid) {
      if (!outcome_.first_invalid) outcome_.first_invalid = point;
      if (pass_.checks.on_invalid) {
        pass_.checks.on_invalid(point, section.section);
      } else {
        report.invalid.push_back(point);
      }
    }
  }

  Context& context_;
  PointQueue& queue_;
  const PointPass& pass_;
  scheduler::Extent extent_;
  std::atomic<std::uint64_t> numbered_ = 0;
  std::atomic<bool> any_invalid_ = false;

  // Only the calling thread touches these.
  ItemCost cost_;
  Method method_ = Method::automatic;
  std::uint64_t dispatched_ = 0;
  PassOutcome outcome_;
  std::array<std::uint64_t, 4> tested_by_{};
  double error_ = 0;
};

}  // namespace

PassOutcome run_pass(Context& context, PointQueue& queue, const PointPass& pass) {
  return PassRunner(context, queue, pass).run();
}

void require_all_valid(PassOutcome outcome, const PointQueue& queue) {
  if (!outcome.first_invalid) return;
  const InvalidPoint& first = *outcome.first_invalid;
  const Report& report = outcome.report;
  const std::string& section = report.sections[first.section].section.name;
  const std::string message = queue.name() + ": " + counted(report.invalid_count, "invalid point") +
                              " among " + std::to_string(report.count) + "; the first is point " +
                              std::to_string(first.index) +
                              (section.empty() ? "" : " of " + section) +
                              (first.line == 0 ? "" : ", on line " + std::to_string(first.line)) +
                              ": " + std::string(to_string(first.reason));
  throw InvalidPoints(message, std::move(outcome.report));
}

double validation_nanoseconds(const PointBlock& block, const PointPass& pass) {
  double nanoseconds = block.format.form == Form::uncompressed ? item_nanoseconds.read_uncompressed
                                                               : item_nanoseconds.decompress;
  if (pass.membership != Membership::vouched_unchecked) {
    const Method method = pass.checks.method;
    nanoseconds += method == Method::exact || method == Method::tate ? item_nanoseconds.exact_test
                                                                     : item_nanoseconds.batch_test;
  }
  return nanoseconds * relative_cost(block.section.group);
}

}  // namespace pointmill::jobs
