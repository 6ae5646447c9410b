#include "host/jobs/validate/point_pass.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <limits>
#include <utility>

#include "host/jobs/arguments.hpp"
#include "host/jobs/validate/chunk_findings.hpp"
#include "host/jobs/validate/subgroup_test.hpp"
#include "kernels/api/cuda_tuning.hpp"
#include "pointmill/error.hpp"

namespace pointmill::jobs {
namespace {

using kernels::ReadStatus;
using scheduler::ItemCost;
using scheduler::Merge;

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

/// Points of one section that one worker takes.
struct Chunk {
  Slices slices;
  std::size_t count = 0;
  std::uint64_t position = 0;
  std::uint64_t number = 0;  ///< Sets its share of the error.
  std::size_t section = 0;
  Method method = Method::automatic;
};

std::vector<kernels::RecordRun> runs_of(const Slices& slices) {
  std::vector<kernels::RecordRun> runs;
  for (const auto& slice : slices) {
    const Records& records = slice.block->records;
    kernels::RecordRun& run =
        runs.emplace_back(kernels::RecordRun{.count = slice.count, .format = slice.block->format});
    const std::size_t start = slice.first * run.format.stride;
    if (records.read) {
      run.fill = [&records, start](std::size_t offset, std::span<std::uint8_t> out) {
        records.read(start + offset, out);
      };
    } else {
      run.bytes = records.bytes.subspan(start, slice.count * run.format.stride);
    }
  }
  return runs;
}

class PassRunner {
 public:
  PassRunner(Context& context, PointQueue& queue, const PointPass& pass)
      : context_(context), queue_(queue), pass_(pass) {}

  PassOutcome run() {
    require_valid(pass_.checks);
    Report& report = outcome_.report;
    queue_.leave_unread();
    if (pass_.checks.reject_duplicates) fingerprinter_.emplace(context_.keys());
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

    // One try of a chunk found a bad point, and so stopped the consumer, but the next found none.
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

    // With the points, a subgroup test takes about two and a half times their size.
    const std::size_t point = transfer_format(group).stride;
    const std::size_t line = block.records.lines.empty() ? 0 : sizeof(std::uint64_t);
    record_bytes_ = block.records.owner || block.records.read ? block.format.stride : 0;
    cost_ = {.nanoseconds = validation_nanoseconds(block, pass_),
             .input_bytes = record_bytes_ + line,
             .resident_bytes = tests_membership() ? (point * 5 / 2) + 16 : point,
             .output_bytes = sizeof(BadPoint) + line,
             .host_chunk = std::size_t{1} << (tests_membership() ? 19 : 14),
             .cuda_chunk = kernels::cuda_tuning.validation_chunk,
             .cuda_least_chunk = std::size_t{1} << 20,
             .least_for_vectors = kernels::least_points_of(group)};
    if (fingerprinter_) {
      cost_.resident_bytes += point;
      cost_.output_bytes += sizeof(Fingerprint);
    }
    if (pass_.add_cost) pass_.add_cost(group, cost_);
  }

  [[nodiscard]] ItemCost cost_on_gpu(const PointBlock& block) const {
    ItemCost cost = cost_;
    // Records that a worker reads for itself only pass through its pinned buffers.
    if (block.records.read) cost.input_bytes -= record_bytes_;
    // A syndrome has scratch memory for all its threads at once there.
    if (tests_membership()) cost.resident_bytes += transfer_format(block.section.group).stride;
    return cost;
  }

  std::optional<scheduler::Task> next_task(const scheduler::ChunkSizer& sizer) {
    std::vector<SectionReport>& sections = outcome_.report.sections;
    Chunk chunk{.position = dispatched_};
    const std::uint64_t max_count =
        pass_.expected_count.value_or(std::numeric_limits<std::uint64_t>::max());
    std::size_t wanted = 0;
    ItemCost cost;
    while (dispatched_ < max_count && (chunk.count == 0 || chunk.count < wanted)) {
      // The next block may start a section of larger records, so blocks that hold their bytes are
      // smaller than a chunk.
      std::size_t block_items = wanted - chunk.count;
      if (chunk.count == 0 || !chunk.slices.back().block->records.read) {
        block_items =
            std::min(block_items, sizer.plan.on_cuda() ? (wanted / 4) + 1 : (wanted / 16) + 256);
      }
      const PointBlock* block = chunk.count == 0 ? queue_.peek() : queue_.peek(block_items);
      if (block == nullptr) break;
      if (!same_section(block->section, sections.back().section)) {
        if (chunk.count != 0) break;
        start_section(*block);
      }
      if (chunk.count != 0 && block->format.form != chunk.slices.front().block->format.form) break;
      if (chunk.count == 0) {
        cost = sizer.plan.on_cuda() ? cost_on_gpu(*block) : cost_;
        wanted = std::min<std::uint64_t>(sizer.chunk(cost, dispatched_), max_count - dispatched_);
      }
      const std::size_t taken = chunk.slices.emplace_back(queue_.take(wanted - chunk.count)).count;
      chunk.count += taken;
      dispatched_ += taken;
    }
    if (chunk.count == 0) return {};

    chunk.number = ++numbered_;
    chunk.section = sections.size() - 1;
    chunk.method = method_;
    scheduler::Task task{.count = chunk.count, .cost = cost};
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
    const Slices slices = part_of(chunk.slices, part.first, count);
    const Section& section = slices.front().block->section;
    kernels::PointSteps& steps = worker.point_steps(section.group);

    const kernels::Points points = steps.allocate(count);
    // Infinity in a plain list is a fault of the file, but an operation has a result for it.
    const bool infinity_allowed =
        (section.infinity_allowed || (!pass_.is_validation && section.name.empty())) &&
        !pass_.checks.reject_infinity;
    ChunkFindings findings{.section = chunk.section, .count = count};
    findings.add(steps.decode(runs_of(slices), points,
                              infinity_allowed ? ReadStatus::bad_encoding : ReadStatus::infinity));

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

    findings.method = verdict.method;
    findings.error = verdict.error;
    findings.add(verdict.outside, Reason::not_in_subgroup);
    findings.add(unrepresented, Reason::no_representative);
    if (fingerprinter_) {
      const PointFormat format = transfer_format(section.group);
      findings.fingerprints = fingerprinter_->of(steps.write(points, format), format.stride);
    }
    if (!findings.bad.empty()) any_invalid_ = true;
    if (!findings.bad.empty() || fingerprinter_) findings.locate(slices);
    if (pass_.consume && !pass_.may_refuse && still_consumes()) consume();
    return [this, findings = std::move(findings), consumed = std::move(consumed)]() mutable {
      if (fingerprinter_) find_duplicates(findings);
      record(findings);
      if (consumed && still_consumes()) consumed();
    };
  }

  [[nodiscard]] bool still_consumes() const { return pass_.consumes_invalid || !any_invalid_; }

  void find_duplicates(ChunkFindings& findings) {
    constexpr std::uint64_t default_bytes = std::uint64_t{192} << 20;
    if (!seen_ || seen_section_ != findings.section) {
      const std::uint64_t limit = context_.scheduler->memory_limit();
      seen_.emplace(limit == 0 ? default_bytes : limit / 8);
      seen_section_ = findings.section;
    }
    findings.add_duplicates(seen_.value());
    if (!findings.bad.empty()) any_invalid_ = true;
  }

  void record(const ChunkFindings& findings) {
    Report& report = outcome_.report;
    SectionReport& section = report.sections[findings.section];
    const auto add_counts = [&](auto& totals) {
      totals.count += findings.count;
      totals.invalid_count += findings.bad.size();
      totals.infinity_count += findings.infinity_count;
    };
    add_counts(report);
    add_counts(section);
    tested_by(findings.method) += findings.count;
    error_ += findings.error;

    auto origin = findings.origins.begin();
    std::size_t passed = 0;
    for (const auto& [place, reason] : findings.bad) {
      while (place - passed >= origin->count) passed += (origin++)->count;
      const InvalidPoint point{.index = origin->first_index + (place - passed),
                               .reason = reason,
                               .section = findings.section,
                               .line = origin->lines.empty() ? 0 : origin->lines[place - passed]};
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
  std::optional<Fingerprinter> fingerprinter_;  ///< Set if duplicates are rejected.

  // Only the calling thread touches these.
  ItemCost cost_;
  std::size_t record_bytes_ = 0;  ///< The part of `cost_.input_bytes` that is the record itself.
  Method method_ = Method::automatic;
  std::uint64_t dispatched_ = 0;
  PassOutcome outcome_;
  std::array<std::uint64_t, 4> tested_by_{};
  double error_ = 0;
  std::optional<FingerprintSet> seen_;
  std::size_t seen_section_ = 0;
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
