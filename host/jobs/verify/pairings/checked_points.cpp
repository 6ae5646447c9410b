#include "host/jobs/verify/pairings/checked_points.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "host/jobs/arguments.hpp"
#include "host/jobs/validate/subgroup_test.hpp"

namespace pointmill::jobs {

std::uint64_t line_of(const PointSlices& slices, std::size_t index) {
  for (const auto& [block, first, count] : slices) {
    const std::vector<std::uint64_t>& lines = block->records.lines;
    if (index < count) return lines.empty() ? 0 : lines[first + index];
    index -= count;
  }
  return 0;
}

PointSlices take_points(PointQueue& queue, std::size_t count) {
  PointSlices slices;
  while (count > 0 && queue.peek(count) != nullptr) {
    count -= slices.emplace_back(queue.take(count)).count;
  }
  return slices;
}

ListChecker::ListChecker(Context& context, const Checks& checks, Membership membership,
                         const std::vector<Section>& sections)
    : context_(context),
      checks_(checks),
      tests_membership_(membership == Membership::tested),
      sections_(sections) {
  require_valid(checks);
  for (const Section& section : sections) {
    require_built(section.group);
    outcome_.report.sections.push_back({.section = section});
  }
  if (checks.method != Method::automatic) outcome_.report.method = checks.method;
}

unsigned ListChecker::next_soundness_bits() {
  return part_soundness_bits(checks_.soundness_bits, ++tests_);
}

CheckedPoints ListChecker::read(kernels::Worker& worker, std::size_t section,
                                const PointSlices& slices) {
  using kernels::ReadStatus;
  const Group group = sections_[section].group;
  kernels::PointSteps& steps = worker.point_steps(group);
  std::size_t total = 0;
  for (const auto& slice : slices) total += slice.count;
  CheckedPoints checked{.points = steps.allocate(total)};
  const auto refuse = [&](std::size_t index, Reason reason) {
    checked.invalid.push_back({.index = index, .reason = reason, .line = line_of(slices, index)});
  };

  std::size_t index = 0;
  for (const auto& [block, first, count] : slices) {
    const std::size_t stride = block->format.stride;
    const ByteView records = block->records.bytes.subspan(first * stride, count * stride);
    for (const ReadStatus status :
         steps.read(records, block->format, checked.points.slice(index, count))) {
      if (status == ReadStatus::bad_encoding) refuse(index, Reason::bad_encoding);
      if (status == ReadStatus::not_on_curve) refuse(index, Reason::not_on_curve);
      if (status == ReadStatus::infinity) {
        ++checked.infinity_count;
        if (!sections_[section].infinity_allowed) refuse(index, Reason::infinity);
      }
      ++index;
    }
  }
  if (!tests_membership_) return checked;

  const bool lacks_method = checks_.method == Method::tate && !info(group).has_tate;
  const SubgroupVerdict verdict = test_subgroup(steps, worker.sum_steps(group), checked.points,
                                                lacks_method ? Method::automatic : checks_.method,
                                                next_soundness_bits(), context_.keys);
  if (!verdict.outside.empty()) steps.erase(checked.points, verdict.outside);
  for (const std::uint32_t outside : verdict.outside) refuse(outside, Reason::not_in_subgroup);
  std::ranges::sort(checked.invalid, {}, &InvalidPoint::index);
  checked.method = verdict.method;
  checked.error = verdict.error;
  return checked;
}

scheduler::Merge ListChecker::count(std::size_t section, const CheckedPoints& checked) {
  return [this, section, points = checked.points.size(), infinities = checked.infinity_count,
          method = checked.method, error = checked.error] {
    Report& report = outcome_.report;
    report.count += points;
    report.infinity_count += infinities;
    report.sections[section].count += points;
    report.sections[section].infinity_count += infinities;
    if (checks_.method == Method::automatic && method != Method::exact) report.method = method;
    error_ += error;
  };
}

void ListChecker::list(const InvalidPoint& point) {
  Report& report = outcome_.report;
  ++report.invalid_count;
  ++report.sections[point.section].invalid_count;
  if (!outcome_.first_invalid) outcome_.first_invalid = point;
  if (checks_.on_invalid) {
    checks_.on_invalid(point, sections_[point.section]);
  } else {
    report.invalid.push_back(point);
  }
}

PassOutcome ListChecker::finish(kernels::TargetId target) {
  Report& report = outcome_.report;
  report.backend = info(target).name;
  report.soundness_bits = tests_membership_ ? checks_.soundness_bits : 0;
  report.error_log2 = tests_membership_ ? std::log2(error_) : 0;
  return std::move(outcome_);
}

void run_once(Context& context, const scheduler::JobPlan& plan,
              const std::function<void(kernels::Worker&)>& work) {
  std::optional<scheduler::Task> task = scheduler::Task{
      .count = 1, .work = [&](kernels::Worker& worker, const scheduler::ChunkPart&) {
        work(worker);
        return scheduler::Merge([] {});
      }};
  context.scheduler->run(plan, context.listener, [&](const scheduler::ChunkSizer&) {
    return std::exchange(task, std::nullopt);
  });
}

}  // namespace pointmill::jobs
