// The syndrome step against sums of small integers, and its shuffle against the uniform one.
#include <algorithm>
#include <bit>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <map>
#include <numeric>

#include "tests/kernels/targets.hpp"

namespace pointmill::kernels {
namespace {

/// The multiples 0 to `count - 1` of the generator, and the way back from such points to integers.
class SmallMultiples {
 public:
  SmallMultiples(Worker& worker, Group group, std::uint32_t count)
      : worker_(worker), group_(group) {
    PointSteps& steps = worker.point_steps(group);
    Bytes integers(count * scalar_size);
    for (std::uint32_t k = 0; k < count; ++k) {
      integers[((k + 1) * scalar_size) - 2] = static_cast<std::uint8_t>(k >> 8);
      integers[((k + 1) * scalar_size) - 1] = static_cast<std::uint8_t>(k);
    }
    table_ = steps.multiply(steps.gather(steps.generator(), Indices(count, 0)), integers);
    for (const Bytes& record : records_of(table_)) logs_.emplace(record, logs_.size());
  }

  [[nodiscard]] Points points_of(const Indices& integers) const {
    return worker_.point_steps(group_).gather(table_, integers);
  }

  [[nodiscard]] Indices integers_of(const Points& points) const {
    Indices integers;
    for (const Bytes& record : records_of(points)) integers.push_back(logs_.at(record));
    return integers;
  }

 private:
  [[nodiscard]] std::vector<Bytes> records_of(const Points& points) const {
    const Bytes all = bytes_of(worker_, group_, points);
    const auto size = static_cast<std::ptrdiff_t>(all.size() / points.size());
    std::vector<Bytes> records;
    for (auto at = all.begin(); at != all.end(); at += size) records.emplace_back(at, at + size);
    return records;
  }

  Worker& worker_;
  Group group_;
  Points table_;
  std::map<Bytes, std::uint32_t> logs_;
};

/// Ascending.
Indices plain_syndrome(const Indices& integers, unsigned degree) {
  Indices sums;
  for (std::size_t set = 0; set < std::bit_ceil(integers.size()); ++set) {
    if (std::popcount(set) > static_cast<int>(degree)) continue;
    std::uint32_t& sum = sums.emplace_back();
    for (std::size_t i = set; i < integers.size(); i = (i + 1) | set) sum += integers[i];
  }
  std::ranges::sort(sums);
  return sums;
}

TEST_CASE("a syndrome has the sums of the points in their new order", "[backends]") {
  auto random = test::seeded_random();
  const auto group = GENERATE(Group::bls12_381_g1, Group::bls12_381_g2, Group::bls12_377_g2);
  test::require_group(group);
  using Shape = std::pair<unsigned, unsigned>;
  // The longest take more than one pass on every target.
  const auto shapes = test::on_cuda() ? std::vector<Shape>{{2, 1}, {150, 4}}
                                      : std::vector<Shape>{{2, 1}, {37, 0}, {300, 6}, {4200, 4}};
  for (const TargetId target : targets()) {
    const auto worker = make_worker(target);
    const SmallMultiples multiples(*worker, group, test::on_cuda() ? 256 : 1024);
    for (const auto& [count, degree] : shapes) {
      CAPTURE(to_string(group), info(target).name, count, degree);
      Indices integers(count);
      for (std::uint32_t& k : integers) k = count > 1000 ? random() % 6 / 5 : random() % 3;
      const Indices got = multiples.integers_of(worker->sum_steps(group).syndrome(
          multiples.points_of(integers), {random_key(random), degree, count}));
      const Indices shuffled(got.end() - count, got.end());
      Indices sums(got.begin(), got.end() - count);
      std::ranges::sort(sums);
      CHECK(sums == plain_syndrome(shuffled, degree));
      CHECK(std::accumulate(integers.begin(), integers.end(), 0U) == sums.back());
    }
  }
}

TEST_CASE("the syndrome's shuffle makes every order equally likely", "[backends]") {
  constexpr Group group = Group::bls12_381_g1;
  test::require_group(group);
  auto random = test::seeded_random();
  const auto worker = make_worker(targets().back());
  const SmallMultiples multiples(*worker, group, 256);
  const auto shuffled = [&](unsigned count) {
    Indices integers(count);
    std::iota(integers.begin(), integers.end(), 0);
    const Points out = worker->sum_steps(group).syndrome(multiples.points_of(integers),
                                                         {random_key(random), 0, count});
    return multiples.integers_of(out.slice(1, count));
  };

  const int each = test::on_cuda() ? 25 : 1500;
  std::map<Indices, int> seen;
  for (int trial = 0; trial < 6 * each; ++trial) ++seen[shuffled(3)];
  CHECK(seen.size() == 6);
  for (const auto& [order, times] : seen) CHECK(std::abs(times - each) <= 5 * std::sqrt(each));

  // Points leave their neighbourhood: half of those in the first half come from the second.
  Indices order = shuffled(256);
  const auto moved =
      std::count_if(order.begin(), order.begin() + 128, [](std::uint32_t k) { return k >= 128; });
  CHECK(std::abs(moved - 64) <= 20);
  std::ranges::sort(order);
  CHECK(std::ranges::adjacent_find(order) == order.end());
}

}  // namespace
}  // namespace pointmill::kernels
