#include "tests/jobs/fixtures.hpp"

#include <algorithm>
#include <mutex>
#include <numeric>

#include "host/jobs/generate/bad_points.hpp"
#include "host/jobs/transfer.hpp"

namespace pointmill {

std::ostream& operator<<(std::ostream& out, const InvalidPoint& point) {
  return out << point.section << ':' << point.index << " on line " << point.line << ' '
             << to_string(point.reason);
}

namespace test {

void on_each_backend(Group group, const std::function<void(Engine&)>& check) {
  require_group(group);
  for (const Backend backend : backends(group)) {
    INFO(to_string(group) << " on " << to_string(backend));
    Engine engine({.backend = backend, .threads = 2});
    check(engine);
  }
}

void on_each_group(const std::function<void(Engine&, Group)>& check) {
  for (const Group group : built_groups()) {
    on_each_backend(group, [&](Engine& engine) { check(engine, group); });
  }
}

void on_each_msm_group(const std::function<void(Engine&, Group)>& check) {
  on_each_group([&](Engine& engine, Group group) {
    if (info(group).has_msm) check(engine, group);
  });
}

kernels::TargetId target_of(Backend backend) {
  return kernels::target_named(backend).value_or(kernels::processor_targets().back());
}

jobs::KeySource seeded_keys() {
  return [random = std::make_shared<std::mt19937_64>(seeded_random()),
          mutex = std::make_shared<std::mutex>()] {
    const std::scoped_lock lock(*mutex);
    kernels::Key key{};
    for (std::uint32_t& word : key) word = static_cast<std::uint32_t>((*random)());
    return key;
  };
}

Bytes joined(std::initializer_list<ByteView> parts) {
  Bytes all;
  for (const ByteView part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

Bytes repeated(ByteView record, std::size_t count) {
  Bytes all;
  for (std::size_t i = 0; i < count; ++i) all.insert(all.end(), record.begin(), record.end());
  return all;
}

ByteView records_at(ByteView records, std::size_t size, std::size_t first, std::size_t count) {
  return records.subspan(first * size, count * size);
}

Bytes scalar_of(std::uint64_t value) {
  Bytes scalar(scalar_size);
  for (auto byte = scalar.rbegin(); value != 0; value >>= 8) *byte++ = value & 0xff;
  return scalar;
}

Bytes order_plus(Group group, int offset) {
  Bytes order = from_hex(info(group).order);
  order.back() = static_cast<std::uint8_t>(order.back() + offset);
  return order;
}

Plain::Plain(Group group)
    : group_(group),
      format_(resolve(group, uncompressed)),
      worker_(kernels::make_worker(target_of(Backend::cpu))),
      steps_(worker_->point_steps(group)) {}

kernels::Points Plain::read(ByteView points) const {
  const auto statuses = steps_.read(points, format_, steps_.allocate(points.size() / size()));
  REQUIRE(std::ranges::all_of(statuses, [](auto status) {
    return status == kernels::ReadStatus::finite || status == kernels::ReadStatus::infinity;
  }));
  return jobs::read_transferred(steps_, group_, points);
}

Bytes Plain::good(std::size_t count, std::uint64_t seed) const {
  return Engine({.backend = Backend::cpu, .threads = 1})
      .generate(group_, count, {.seed = seed, .output = format_});
}

Bytes Plain::infinity() const {
  return steps_.write(steps_.multiply(steps_.generator(), scalar_of(0)), format_);
}

Bytes Plain::torsion() const {
  return steps_.write(
      steps_.multiply(jobs::point_outside_subgroup(steps_, group_), order_plus(group_, 0)),
      format_);
}

Bytes Plain::of_order(unsigned order) const {
  if (info(group_).degree != 1 || !info(group_).curve.starts_with("bls12")) return {};
  Bytes x(info(group_).element_size);
  if (order == 2) {
    x = from_hex(info(group_).field_prime);
    --x.back();
  }
  x.front() |= 0x80;  // Compressed.
  const kernels::Points point = steps_.allocate(1);
  if (steps_.read(x, resolve(group_, {}), point).front() != kernels::ReadStatus::finite) return {};
  const bool has_order =
      steps_.write(steps_.multiply(point, scalar_of(order)), format_) == infinity();
  return has_order ? steps_.write(point, format_) : Bytes{};
}

Bytes Plain::negated(ByteView points) const {
  // Each coefficient of y becomes p less itself. Infinity's are zeros, which stay.
  const Bytes prime = from_hex(info(group_).field_prime);
  const bool little_endian =
      format_.encoding == Encoding::native || format_.encoding == Encoding::pasta;
  Bytes result = joined({points});
  for (std::size_t end = size(); end <= result.size(); end += size()) {
    for (unsigned k = 1; k <= info(group_).degree; ++k) {
      const std::span y = std::span(result).subspan(end - (k * prime.size()), prime.size());
      if (std::ranges::count(y, 0) == std::ssize(y)) continue;
      if (little_endian) std::ranges::reverse(y);
      std::ranges::copy(difference(prime, joined({y})), y.begin());
      if (little_endian) std::ranges::reverse(y);
    }
  }
  return result;
}

Bytes Plain::total(ByteView points) const {
  if (points.empty()) return infinity();
  kernels::Indices all(points.size() / size());
  std::iota(all.begin(), all.end(), 0);
  return steps_.write(worker_->sum_steps(group_).sum(read(points), all, all.size()), format_);
}

Bytes Plain::msm(ByteView points, ByteView scalars) const {
  REQUIRE(points.size() / size() == scalars.size() / scalar_size);
  if (points.empty()) return infinity();
  return total(steps_.write(steps_.multiply(read(points), scalars), format_));
}

Bytes Plain::written(ByteView points, const PointFormat& format) const {
  return steps_.write(read(points), resolve(group_, format));
}

void Plain::set(Bytes& points, std::size_t index, ByteView point) const {
  std::ranges::copy(point, points.data() + (index * size()));
}

void Plain::add(Bytes& points, std::size_t index, ByteView point) const {
  set(points, index, total(joined({records_at(points, size(), index), point})));
}

std::optional<PointBlock> ListSource::next(std::size_t max_count) {
  if (list_ == lists_.size()) return std::nullopt;
  const List& list = lists_[list_];
  const std::size_t size = point_size(list.section.group, uncompressed);
  const std::size_t count = std::min(max_count, (list.points.size() / size) - given_);
  const auto bytes =
      std::make_shared<Bytes>(joined({records_at(list.points, size, given_, count)}));
  std::vector<std::uint64_t> lines(count);
  for (std::uint64_t& line : lines) line = ++line_;
  PointBlock block{list.section, list.first_index + given_, uncompressed,
                   Records{count, *bytes, bytes, std::move(lines)}};
  given_ += count;
  if (given_ * size == list.points.size()) {
    ++list_;
    given_ = 0;
  }
  return block;
}

std::optional<Records> Lines::next(std::size_t max_count) {
  if (left.empty()) return std::nullopt;
  const std::size_t count = std::min(max_count, left.size() / size);
  Records records{.count = count, .bytes = left.first(count * size)};
  for (std::size_t i = 0; i < count; ++i) records.lines.push_back(line += 2);
  left = left.subspan(count * size);
  return records;
}

std::multiset<Bytes> split(ByteView records, std::size_t size) {
  std::multiset<Bytes> all;
  for (std::size_t i = 0; i < records.size() / size; ++i) {
    all.insert(joined({records_at(records, size, i)}));
  }
  return all;
}

std::size_t distinct(ByteView records, std::size_t size) {
  const std::multiset<Bytes> all = split(records, size);
  return std::set(all.begin(), all.end()).size();
}

Sink append_to(Bytes& bytes) {
  return [&bytes](ByteView records, std::size_t record_size) {
    REQUIRE(records.size() % record_size == 0);
    bytes.insert(bytes.end(), records.begin(), records.end());
  };
}

std::vector<std::uint64_t> indices_of(const Report& report) {
  std::vector<std::uint64_t> indices(report.invalid.size());
  std::ranges::transform(report.invalid, indices.begin(), &InvalidPoint::index);
  return indices;
}

Report refusal_of(const std::function<void()>& call) {
  try {
    call();
  } catch (const InvalidPoints& refusal) {
    return refusal.report();
  }
  FAIL("invalid points were accepted");
  return {};
}

}  // namespace test
}  // namespace pointmill
