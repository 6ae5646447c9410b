#include "host/jobs/verify/weighted_sums.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "host/jobs/arguments.hpp"
#include "host/types/bytes.hpp"
#include "pointmill/error.hpp"

namespace pointmill::jobs {
namespace {

/// The same points in the fewest slices.
std::vector<formats::Slice> joined(std::vector<formats::Slice> slices) {
  std::ranges::sort(slices, {},
                    [](const auto& each) { return std::tie(each.section, each.first); });
  std::vector<formats::Slice> fewest;
  for (const formats::Slice& slice : slices) {
    formats::Slice* const last = fewest.empty() ? nullptr : &fewest.back();
    if (last != nullptr && last->section == slice.section &&
        slice.first <= last->first + last->count) {
      last->count = std::max(last->count, slice.first + slice.count - last->first);
    } else {
      fewest.push_back(slice);
    }
  }
  return fewest;
}

}  // namespace

Weights power_weights(const kernels::Fr& start, const kernels::Fr& ratio) {
  return [=](kernels::FieldSteps& field, std::uint64_t first, const kernels::Scalars& out) {
    field.powers(start * ratio.pow(first), ratio, out);
  };
}

std::array<std::uint8_t, scalar_size> RandomVector::operator[](std::uint64_t index) const {
  std::array<std::uint8_t, scalar_size> value{};
  kernels::fill_from_key(key, index, std::span(value).first(bytes));
  return value;
}

Weights RandomVector::from(std::uint64_t start) const {
  return [*this, start](kernels::FieldSteps& field, std::uint64_t first,
                        const kernels::Scalars& out) {
    Bytes values;
    values.reserve(out.size() * scalar_size);
    for (std::size_t i = 0; i < out.size(); ++i) append(values, (*this)[start + first + i]);
    field.upload({values.data(), out.size(), {ScalarEncoding::little_endian, scalar_size}}, out);
  };
}

WeightedSums::Total WeightedSums::add(formats::Slice slice, Weights weights) {
  const Request& request =
      requests_.emplace_back(Request{.slice = std::move(slice), .weights = std::move(weights)});
  return [this, &request] {
    if (request.covered != request.slice.count) {
      throw Error(ErrorKind::input, "section '" + request.slice.section + "' lacks points");
    }
    const Calculator calculator(context_);
    if (!request.parts.empty()) return calculator.sum(request.parts);
    const Point generator = calculator.generator(request.slice.group);
    return calculator.sum({generator, -generator});
  };
}

void WeightedSums::add_reader(formats::Slice slice, Reader reader) {
  requests_.push_back({.slice = std::move(slice), .reader = std::move(reader)});
}

PointPass WeightedSums::pass(const Checks& checks) {
  PointPass pass{.checks = checks, .is_validation = true};
  if (requests_.empty()) return pass;
  pass.add_cost = [](Group group, scheduler::ItemCost& cost) {
    const std::size_t point = transfer_format(group).stride;
    cost.nanoseconds += item_nanoseconds.msm_scalar * relative_cost(group);
    // The weights, a copy of them, and the least scratch memory of an MSM.
    cost.resident_bytes = std::max(cost.resident_bytes, point + (2 * scalar_size) + 128);
    cost.output_bytes = std::max(cost.output_bytes, point);
  };
  pass.consume = [this](kernels::Worker& worker, const ValidPoints& valid) {
    return consume(worker, valid);
  };
  return pass;
}

scheduler::Merge WeightedSums::consume(kernels::Worker& worker, const ValidPoints& valid) {
  const Group group = valid.group;
  kernels::PointSteps& steps = worker.point_steps(group);
  std::vector<scheduler::Merge> merges;
  for (Request& request : requests_) {
    const formats::Slice& slice = request.slice;
    const std::uint64_t begin = std::max(slice.first, valid.first_index);
    const std::uint64_t end =
        std::min(slice.first + slice.count, valid.first_index + valid.points.size());
    if (slice.section != valid.section || begin >= end) continue;
    const auto count = static_cast<std::uint32_t>(end - begin);
    const std::uint64_t first = begin - slice.first;
    const kernels::Points points = valid.points.slice(begin - valid.first_index, count);
    if (request.reader) {
      merges.emplace_back([&request, first, records = steps.write(points, transfer_format(group))] {
        request.reader(first, records);
      });
      continue;
    }
    auto& field = worker.steps<kernels::FieldSteps>(group);
    const kernels::Scalars weights = field.allocate(count);
    request.weights(field, first, weights);
    const kernels::Row row{.count = count};
    const kernels::MsmResult sum = worker.sum_steps(group).msm(
        {points, count}, kernels::view_of(weights), {&row, 1},
        {.memory_bytes =
             valid.scratch_bytes - std::min(valid.scratch_bytes, weights.size_bytes())});
    merges.emplace_back([&request, count, part = Point::of(steps, group, sum.sums)] {
      request.parts.push_back(part);
      request.covered += count;
    });
  }
  return in_turn(std::move(merges));
}

std::optional<Report> WeightedSums::compute(const formats::StructuredFile& file,
                                            unsigned soundness_bits, bool reports_progress) {
  std::vector<formats::Slice> slices;
  slices.reserve(requests_.size());
  for (const Request& request : requests_) {
    if (request.slice.count != 0) slices.push_back(request.slice);
  }
  PointPass each = pass({.soundness_bits = soundness_bits, .on_invalid = [](const auto&...) {}});
  each.reports_progress = reports_progress;
  for (const formats::Slice& slice : joined(std::move(slices))) {
    const std::unique_ptr<PointSource> source = file.reread(slice);
    PointQueue queue = queue_points(context_, *source, Sections::one);
    PassOutcome outcome = run_pass(context_, queue, each);
    if (!outcome.first_invalid) continue;
    outcome.report.invalid = {*outcome.first_invalid};
    return std::move(outcome.report);
  }
  return std::nullopt;
}

}  // namespace pointmill::jobs
