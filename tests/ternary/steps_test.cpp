// The ternary steps on each back end.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "kernels/api/worker.hpp"
#include "tests/ternary/curves.hpp"

namespace pointmill::test {
namespace {

using kernels::Indices;
using kernels::Points;
using kernels::ReadStatus;
using kernels::TargetId;
using Statuses = std::vector<ReadStatus>;

constexpr auto encodings = {Encoding::native, Encoding::ternary_compressed};

/// One group's steps on one back end.
struct Steps {
  Steps(const TernaryGroup& group, TargetId target)
      : about(group),
        worker(kernels::make_worker(target)),
        points(&worker->point_steps(group.group)) {}

  Points hash(const MessageBlock& messages, Map map,
              std::string_view dst = "POINTMILL-TEST") const {
    return worker->hash_steps(about.group).hash(messages, dst, map, Construction::random_oracle);
  }

  Bytes write(const Points& in, Encoding encoding = Encoding::native) const {
    return points->write(in, resolve(about.group, {encoding}));
  }

  std::pair<Points, Statuses> read(ByteView records, const PointFormat& format) const {
    const PointFormat resolved = resolve(about.group, format);
    const Points out = points->allocate(records.size() / resolved.stride);
    return {out, points->read(records, resolved, out)};
  }

  TernaryGroup about;
  std::unique_ptr<kernels::Worker> worker;
  kernels::PointSteps* points;
};

/// For the running case, each group in turn on each back end.
Steps each_steps() {
  const TernaryGroup about = ternary_groups.at(GENERATE(0, 1, 2));
  require_group(about.group);
  if (on_cuda()) return {about, TargetId::cuda};
  return {about, GENERATE(false, true) && info(kernels::TargetId::ifma).available()
                     ? TargetId::ifma
                     : TargetId::scalar};
}

/// Of lengths 0, 1, 2, ..., times 7.
MessageBlock random_messages(std::size_t count) {
  auto random = seeded_random();
  MessageBlock block;
  for (std::size_t i = 0; i < count; ++i) {
    block.bytes = joined(block.bytes, random_bytes(random, 7 * i));
    block.ends.push_back(block.bytes.size());
  }
  return block;
}

/// Records of random y and constant term, of which about a third are on the curve.
Bytes random_compressed(std::size_t count, std::size_t element_size) {
  auto random = seeded_random();
  Bytes records;
  for (std::size_t i = 0; i < count; ++i) {
    records = joined(records, Bytes{static_cast<std::uint8_t>(random() % 3), 0});
    records = joined(records, random_bytes(random, element_size - 1));
  }
  return records;
}

}  // namespace

TEST_CASE("ternary hashes give the known answers", "[backends]") {
  const Steps steps = each_steps();
  const MessageBlock abc{{'a', 'b', 'c'}, {3}};
  CHECK(to_hex(steps.write(steps.hash(abc, Map::map2group))) == steps.about.map2group);
  CHECK(to_hex(steps.write(steps.hash(abc, Map::map3group))) == steps.about.map3group);
  CHECK(steps.write(steps.points->generator()) ==
        steps.write(steps.hash({{}, {0}}, Map::map3group, "POINTMILL-V01-GENERATOR")));
  CHECK(steps.hash({}, Map::map3group).size() == 0);
}

TEST_CASE("a batch of ternary hashes is that of the scalar back end, one by one", "[backends]") {
  const Steps steps = each_steps();
  const Steps scalar(steps.about, TargetId::scalar);
  const MessageBlock messages = random_messages(21);
  for (const Map map : {Map::map2group, Map::map3group}) {
    Bytes expected;
    auto start = messages.bytes.begin();
    for (const std::uint64_t end : messages.ends) {
      const Bytes one(start, messages.bytes.begin() + static_cast<std::ptrdiff_t>(end));
      expected = joined(expected, scalar.write(scalar.hash({one, {one.size()}}, map)));
      start += std::ssize(one);
    }
    const Points points = steps.hash(messages, map);
    CHECK(steps.write(points) == expected);
    CHECK(steps.points->exact_test(points).empty());
  }
}

TEST_CASE("ternary points survive each encoding, infinity too", "[backends]") {
  const Steps steps = each_steps();
  const Points hashes = steps.hash(random_messages(6), Map::map3group);
  const Points points = steps.points->gather(hashes, Indices{5, 4, 3, 2, 1, 0, 0, 1, 2, 3, 4});
  steps.points->erase(points, Indices{9});
  CHECK(steps.write(points.slice(0, 1)) == steps.write(hashes.slice(5, 1)));
  Statuses expected(points.size(), ReadStatus::finite);
  expected[9] = ReadStatus::infinity;
  for (const Encoding encoding : encodings) {
    const std::size_t size = point_size(steps.about.group, {encoding});
    CHECK(steps.write(points.slice(9, 1), encoding) == Bytes(size));
    Bytes padded;
    for (std::size_t i = 0; i < points.size(); ++i) {
      padded = joined(joined(padded, steps.write(points.slice(i, 1), encoding)), Bytes(3, 0xff));
    }
    const auto [back, statuses] = steps.read(padded, {.encoding = encoding, .stride = size + 3});
    CHECK(statuses == expected);
    CHECK(steps.write(back) == steps.write(points));
  }
}

TEST_CASE("bad ternary records are refused with their reason", "[backends]") {
  using enum ReadStatus;
  const Steps steps = each_steps();
  const std::size_t size = steps.about.element_size;
  const Bytes good = steps.write(steps.points->generator());
  const Bytes x(good.begin(), good.begin() + static_cast<std::ptrdiff_t>(size));
  const Bytes y(good.end() - static_cast<std::ptrdiff_t>(size), good.end());
  const Bytes zero(size);
  const Bytes too_large = from_hex(steps.about.field_size);
  Bytes largest = too_large;
  --largest.back();

  const auto check = [&](Encoding encoding, const std::vector<Bytes>& parts,
                         const Statuses& expected) {
    Bytes records;
    for (const Bytes& part : parts) records = joined(records, part);
    const auto [points, statuses] = steps.read(records, {encoding});
    CHECK(statuses == expected);
    CHECK(steps.write(points) == Bytes(2 * size * expected.size()));
  };
  check(Encoding::native,
        {too_large, y, x, too_large, Bytes(size, 0xff), zero, largest, y, y, x, x, zero},
        {bad_encoding, bad_encoding, bad_encoding, not_on_curve, not_on_curve, not_on_curve});
  check(Encoding::ternary_compressed, {{3}, y, {0xff}, zero, {0}, too_large, {1}, zero},
        {bad_encoding, bad_encoding, bad_encoding, not_on_curve});
}

TEST_CASE("the ternary subgroup test is multiplication by r", "[backends]") {
  const Steps steps = each_steps();
  if (steps.about.group != Group::ternary_97) return;
  const Points hashes = steps.hash(random_messages(3), Map::map3group);
  const Bytes records = joined(steps.write(hashes, Encoding::ternary_compressed),
                               random_compressed(on_cuda() ? 60 : 150, steps.about.element_size));
  const auto [read, statuses] = steps.read(records, {Encoding::ternary_compressed});
  const Steps scalar(steps.about, TargetId::scalar);
  const auto [points, expected] = scalar.read(records, {Encoding::ternary_compressed});
  CHECK(statuses == expected);

  const Bytes r =
      joined(Bytes(scalar_size - steps.about.element_size), from_hex(steps.about.order));
  Indices outside;
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    const Bytes product = scalar.write(scalar.points->multiply(points.slice(i, 1), r));
    if (product != Bytes(product.size())) outside.push_back(i);
  }
  CHECK(!outside.empty());
  CHECK(steps.points->exact_test(read) == outside);
}

TEST_CASE("ternary multiplications commute, and agree with the scalar back end", "[backends]") {
  const Steps steps = each_steps();
  const Steps scalar(steps.about, TargetId::scalar);
  auto random = seeded_random();
  const MessageBlock messages = random_messages(on_cuda() ? 2 : 9);
  const std::size_t rest = (messages.ends.size() - 1) * scalar_size;
  const Bytes a = joined(Bytes(scalar_size, 0xff), random_bytes(random, rest));
  const Bytes b = joined(random_bytes(random, rest), Bytes(scalar_size));
  const Points start = scalar.points->multiply(scalar.hash(messages, Map::map3group), b);
  const Points product =
      steps.points->multiply(steps.read(scalar.write(start), {Encoding::native}).first, a);
  const Points other = scalar.points->multiply(scalar.hash(messages, Map::map3group), a);
  CHECK(steps.write(product) == scalar.write(scalar.points->multiply(other, b)));
  const Bytes infinity(2 * steps.about.element_size);
  CHECK(steps.write(product.slice(0, 1)) != infinity);
  CHECK(steps.write(product.slice(product.size() - 1, 1)) == infinity);
}

}  // namespace pointmill::test
