#include "host/jobs/verify/calculator.hpp"

#include <algorithm>
#include <numeric>

#include "host/jobs/arguments.hpp"
#include "host/scheduler/resident_job.hpp"
#include "host/types/bytes.hpp"
#include "host/types/hex.hpp"
#include "kernels/api/pairing_steps.hpp"

namespace pointmill::jobs {
namespace {

bool is_zero_bytes(ByteView bytes) {
  return std::ranges::all_of(bytes, [](std::uint8_t byte) { return byte == 0; });
}

Point total_of(kernels::Worker& worker, Group group, const kernels::Points& points) {
  kernels::Indices all(points.size());
  std::iota(all.begin(), all.end(), 0);
  return Point::of(worker.point_steps(group), group,
                   worker.sum_steps(group).sum(points, all, all.size()));
}

}  // namespace

Point Point::of(kernels::PointSteps& steps, Group group, const kernels::Points& one) {
  return {group, steps.write(one, transfer_format(group))};
}

std::vector<Point> Point::split(Group group, ByteView records) {
  const std::size_t size = transfer_format(group).stride;
  std::vector<Point> points;
  for (; !records.empty(); records = records.subspan(size)) {
    points.push_back({group, {records.begin(), records.first(size).end()}});
  }
  return points;
}

// The subgroup's order is odd, so no other point of it has y = 0.
bool Point::is_infinity() const { return is_zero_bytes(ByteView(record).last(record.size() / 2)); }

bool Point::equals_up_to_sign(const Point& other) const {
  return *this == other || *this == -other;
}

Point Point::operator-() const {
  const Bytes prime = hex_constant(info(group).field_prime);
  Point negative = *this;
  for (std::size_t start = record.size() / 2; start < record.size(); start += prime.size()) {
    const auto element = std::span(negative.record).subspan(start, prime.size());
    if (is_zero_bytes(element)) continue;
    int borrow = 0;
    for (std::size_t i = prime.size(); i-- > 0;) {
      const int difference = prime[i] - element[i] - borrow;
      element[i] = static_cast<std::uint8_t>(difference);
      borrow = difference < 0 ? 1 : 0;
    }
  }
  return negative;
}

kernels::Points upload(kernels::Worker& worker, std::span<const Point> points) {
  const Group group = points.front().group;
  Bytes records;
  for (const Point& point : points) append(records, point.record);
  kernels::PointSteps& steps = worker.point_steps(group);
  kernels::Points resident = steps.allocate(points.size());
  steps.read(records, transfer_format(group), resident);
  return resident;
}

PairingEquation same_ratio(const Point& a, const Point& b, const Point& c, const Point& d) {
  return {{a, -b}, {d, c}};
}

void Calculator::run(const std::function<void(kernels::Worker&)>& work) const {
  scheduler::Scheduler& scheduler = *context_.scheduler;
  scheduler::run_resident(scheduler, context_.listener,
                          scheduler.choose({.items = 1}, item_nanoseconds.exact_test), 0,
                          [&](scheduler::ResidentJob& job) { work(job.worker()); });
}

Point Calculator::generator(Group group) const {
  Point point;
  run([&](kernels::Worker& worker) {
    kernels::PointSteps& steps = worker.point_steps(group);
    point = Point::of(steps, group, steps.generator());
  });
  return point;
}

std::vector<std::optional<Point>> Calculator::read(Group group, ByteView records,
                                                   const PointFormat& format) const {
  const PointFormat resolved = resolve(group, format);
  std::vector<std::optional<Point>> found;
  run([&](kernels::Worker& worker) {
    kernels::PointSteps& steps = worker.point_steps(group);
    const kernels::Points points = steps.allocate(records.size() / resolved.stride);
    const std::vector<kernels::ReadStatus> statuses = steps.read(records, resolved, points);
    const std::vector<Point> all = Point::split(group, steps.write(points, transfer_format(group)));
    found.assign(all.begin(), all.end());
    for (std::size_t i = 0; i < statuses.size(); ++i) {
      if (statuses[i] > kernels::ReadStatus::infinity) found[i].reset();
    }
    for (const std::uint32_t i : steps.exact_test(points)) found[i].reset();
  });
  return found;
}

Point Calculator::sum(const std::vector<Point>& terms) const {
  Point total = terms.front();
  if (terms.size() == 1) return total;
  run([&](kernels::Worker& worker) {
    total = total_of(worker, total.group, upload(worker, terms));
  });
  return total;
}

Point Calculator::combination(const std::vector<Multiple>& terms) const {
  const Group group = terms.front().point.group;
  std::vector<Point> points;
  Bytes factors;
  for (const Multiple& term : terms) {
    points.push_back(term.point);
    append(factors, term.factor.bytes());
  }
  Point total;
  run([&](kernels::Worker& worker) {
    total = total_of(worker, group,
                     worker.point_steps(group).multiply(upload(worker, points), factors));
  });
  return total;
}

kernels::Indices Calculator::failing(const std::vector<PairingEquation>& equations) const {
  if (equations.empty()) return {};
  PairingEquation all;
  kernels::Indices ends;
  for (const PairingEquation& equation : equations) {
    all.g1.insert(all.g1.end(), equation.g1.begin(), equation.g1.end());
    all.g2.insert(all.g2.end(), equation.g2.begin(), equation.g2.end());
    ends.push_back(static_cast<std::uint32_t>(all.g1.size()));
  }
  kernels::Indices failed;
  run([&](kernels::Worker& worker) {
    failed = worker.steps<kernels::PairingSteps>(all.g1.front().group)
                 .failing_products(upload(worker, all.g1), upload(worker, all.g2), ends);
  });
  return failed;
}

}  // namespace pointmill::jobs
