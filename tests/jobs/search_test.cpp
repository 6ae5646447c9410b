// The search for bad points, on a model that is quick enough for millions and that counts its cost.
// A point of the model is only its coset of the subgroup: one byte, an integer modulo the cofactor.
#include <algorithm>
#include <bit>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <cmath>
#include <set>
#include <stdexcept>

#include "host/jobs/validate/digest.hpp"
#include "host/jobs/validate/subgroup_test.hpp"
#include "tests/jobs/fixtures.hpp"

namespace pointmill::jobs {
namespace {

using kernels::Indices;
using kernels::Points;
using IndexView = std::span<const std::uint32_t>;

std::span<std::uint8_t> cosets(const Points& points) {
  return {reinterpret_cast<std::uint8_t*>(points.data()), points.size()};
}

class Model final : public kernels::PointSteps, public kernels::SumSteps {
 public:
  explicit Model(unsigned cofactor) : cofactor_(cofactor) {}

  double cost = 0;
  /// The key and level of each use of randomness. A shuffle counts as level 256.
  std::multiset<std::pair<kernels::Key, unsigned>> draws;

  [[nodiscard]] kernels::SubgroupFacts facts() const override {
    return {.cofactor_is_odd = cofactor_ % 2 == 1, .tate_coefficient_bits = 1};
  }
  [[nodiscard]] kernels::Costs costs() const override {
    return {.exact_test = 150, .tate_filter = 100, .bucket = 1, .call = 100, .lanes = 16};
  }

  Points allocate(std::size_t count) override {
    return {{new std::byte[count](), std::default_delete<std::byte[]>()}, count, 1};
  }
  void copy(const Points& from, const Points& to) override {
    cost += static_cast<double>(from.size()) / 8;
    std::ranges::copy(cosets(from), cosets(to).begin());
  }
  Points gather(const Points& points, IndexView indices) override {
    Points picked = allocate(indices.size());
    std::ranges::transform(indices, cosets(picked).begin(),
                           [&](std::uint32_t i) { return cosets(points)[i]; });
    return picked;
  }
  void scatter(const Points& from, IndexView indices, const Points& to) override {
    for (std::size_t i = 0; i < indices.size(); ++i) cosets(to)[indices[i]] = cosets(from)[i];
  }
  void erase(const Points& points, IndexView indices) override {
    for (const std::uint32_t i : indices) cosets(points)[i] = 0;
  }
  Indices exact_test(const Points& points) override {
    cost += exact_cost(points.size(), costs());
    return where(points, [](unsigned coset) { return coset != 0; });
  }
  /// Leaves at most a coset of order 2.
  Indices tate_filter(const Points& points) override {
    cost += costs().tate_filter * static_cast<double>(points.size());
    return where(points, [&](unsigned coset) { return 2 * coset % cofactor_ != 0; });
  }

  Points bucket_sums(const Points& points, const kernels::BucketPasses& drawing) override {
    cost += level_cost(points.size(), {drawing.bucket_bits, drawing.passes}, costs());
    draws.emplace(drawing.key, drawing.level);
    Points sums = allocate(std::size_t{drawing.passes} << drawing.bucket_bits);
    for (const std::uint32_t i : where(points, [](unsigned coset) { return coset != 0; })) {
      for (unsigned pass = 0; pass < drawing.passes; ++pass) {
        const std::uint64_t drawn = draw(drawing, pass, i);
        add(cosets(sums)[(pass << drawing.bucket_bits) + (drawn % (1U << drawing.bucket_bits))],
            drawn >> 63 == 0 ? cosets(points)[i] : cofactor_ - cosets(points)[i]);
      }
    }
    return sums;
  }
  Points sum(const Points& points, IndexView indices, std::size_t terms) override {
    Points sums = allocate(indices.size() / terms);
    cost += costs().call + static_cast<double>(indices.size()) +
            (static_cast<double>(sums.size()) * costs().bucket);
    for (std::size_t i = 0; i < indices.size(); ++i)
      add(cosets(sums)[i / terms], cosets(points)[indices[i]]);
    return sums;
  }
  Indices bucket_members(std::size_t count, const kernels::BucketPasses& drawing,
                         IndexView buckets) override {
    Indices members;
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::uint64_t bucket = draw(drawing, 0, i) % (1U << drawing.bucket_bits);
      if (std::ranges::binary_search(buckets, bucket)) members.push_back(i);
    }
    return members;
  }
  Points syndrome(const Points& points, const kernels::SyndromeDraw& shape) override {
    const std::size_t count = points.size();
    cost += syndrome_cost(count, shape.degree, costs());
    draws.emplace(shape.key, 256);
    Indices sets{0};
    for (std::uint32_t bit = 1; bit < count; bit *= 2) {
      for (std::size_t i = sets.size(); i-- > 0;) {
        if (std::popcount(sets[i]) < static_cast<int>(shape.degree)) sets.push_back(sets[i] | bit);
      }
    }
    Points sums = allocate(sets.size() + shape.sample);
    std::mt19937_64 random(draw({.key = shape.key}, 0, 0));
    std::vector<bool> taken(count);
    for (const std::uint32_t i : where(points, [](unsigned coset) { return coset != 0; })) {
      std::size_t position = random() % count;
      while (taken[position]) position = random() % count;
      taken[position] = true;
      for (std::size_t k = 0; k < sets.size(); ++k) {
        if ((sets[k] & ~position) == 0) add(cosets(sums)[k], cosets(points)[i]);
      }
      if (position < shape.sample) cosets(sums)[sets.size() + position] = cosets(points)[i];
    }
    return sums;
  }
  Points random_combinations(const Points& points, const kernels::Key& key, unsigned,
                             unsigned rounds) override {
    cost += static_cast<double>(points.size()) * rounds;
    draws.emplace(key, 0);
    Points sums = allocate(rounds);
    for (const std::uint32_t i : where(points, [](unsigned coset) { return coset != 0; })) {
      for (unsigned round = 0; round < rounds; ++round) {
        if (draw({.key = key}, round, i) % 2 == 1) add(cosets(sums)[round], cosets(points)[i]);
      }
    }
    return sums;
  }

  Points generator() override { unused(); }
  kernels::RaisedFlags decode(std::span<const kernels::RecordRun>, const Points&,
                              kernels::ReadStatus) override {
    unused();
  }
  Bytes write(const Points&, const PointFormat&) override { unused(); }
  Points multiply(const Points&, ByteView) override { unused(); }
  kernels::BaseTable precompute(const Points&, unsigned) override { unused(); }
  kernels::MsmResult msm(const kernels::BaseTable&, const kernels::ScalarView&,
                         std::span<const kernels::Row>, const kernels::MsmSettings&) override {
    unused();
  }

 private:
  [[noreturn]] static void unused() { throw std::logic_error("not a step of the subgroup test"); }

  static std::uint64_t draw(const kernels::BucketPasses& drawing, unsigned pass,
                            std::uint32_t index) {
    std::uint64_t state = 0;
    for (const std::uint32_t word :
         {drawing.key[0], drawing.key[1], drawing.level, pass, index, 0U}) {
      state = (state + word) * 0x9e3779b97f4a7c15;
      state ^= state >> 29;
    }
    return state;
  }

  template <class Condition>
  static Indices where(const Points& points, Condition holds) {
    Indices found;
    for (std::uint32_t i = 0; i < points.size(); ++i) {
      if (holds(cosets(points)[i])) found.push_back(i);
    }
    return found;
  }

  void add(std::uint8_t& sum, unsigned coset) const { sum = (sum + coset) % cofactor_; }

  unsigned cofactor_;
};

/// Searches `count` points of which `bad_count` are bad, checks the verdict, and gives the cost.
double search(unsigned cofactor, Method method, std::size_t count, std::size_t bad_count) {
  CAPTURE(cofactor, to_string(method), count, bad_count);
  Model model(cofactor);
  const Points points = model.allocate(count);
  std::mt19937_64 random = test::seeded_random();
  for (std::size_t i = 0; i < bad_count; ++i) cosets(points)[i] = 1 + (random() % (cofactor - 1));
  std::ranges::shuffle(cosets(points), random);
  const Indices bad = model.exact_test(points);

  model.cost = 0;
  const SubgroupVerdict verdict =
      test_subgroup(model, model, points, method, 128, test::seeded_keys());
  const double cost = model.cost;
  CHECK((verdict.outside == bad));
  CHECK((model.exact_test(points) == bad));
  CHECK(verdict.error < std::ldexp(1.0, -128));
  CHECK(std::set(model.draws.begin(), model.draws.end()).size() == model.draws.size());
  return cost;
}

TEST_CASE("a digest has each bucket once in its own set of sums, and keeps passes apart") {
  const unsigned bits = GENERATE(range(1U, 11U));
  CAPTURE(bits);
  Model model(3);
  const std::size_t size = digest_size(bits);
  std::set<Indices> seen;
  for (std::size_t bucket = 0; bucket < std::size_t{2} << bits; ++bucket) {
    const Points two_passes = model.allocate(std::size_t{2} << bits);
    cosets(two_passes)[bucket] = 1;
    model.cost = 0;
    const Points sums = digests(model, two_passes, bits);
    REQUIRE(model.cost == digest_cost(bits, 2, model.costs()));
    REQUIRE(sums.size() == 2 * size);
    REQUIRE(std::ranges::max(cosets(sums)) == 1);
    const Indices holding = model.exact_test(sums);
    REQUIRE(holding.front() / size == bucket >> bits);
    REQUIRE(holding.back() / size == bucket >> bits);
    REQUIRE(seen.insert(holding).second);
  }
}

TEST_CASE("every bad point is listed at any density, and the caller's points stay as they are") {
  const unsigned cofactor = GENERATE(2U, 3U, 12U);
  const Method method = GENERATE(Method::automatic, Method::bucket, Method::tate, Method::exact);
  for (const std::size_t count : {1, 17, 700, 20'001}) {
    for (std::size_t bad = 0; bad <= count; bad += (bad / 2) + 1)
      search(cofactor, method, count, bad);
  }
}

TEST_CASE("a few bad points in half a million cost at most three clean runs") {
  const unsigned cofactor = GENERATE(2U, 3U);
  const double clean = search(cofactor, Method::automatic, 1 << 19, 0);
  CHECK(search(cofactor, Method::automatic, 1 << 19, 1) <= 2.5 * clean);
  for (const std::size_t bad : {3, 10}) {
    // Now and then two of them cancel in a bucket, and then there is one more run.
    double least = search(cofactor, Method::automatic, 1 << 19, bad);
    for (std::size_t more = 1; more < 6 && least > 3 * clean; ++more) {
      least = search(cofactor, Method::automatic, (1 << 19) + more, bad);
    }
    CHECK(least <= 3 * clean);
  }
}

TEST_CASE("auto never costs much more than exact tests, whether all points are good or bad") {
  const unsigned cofactor = GENERATE(2U, 3U);
  for (std::size_t count = 1; count < 100'000; count += (count / 4) + 1) {
    CAPTURE(count);
    const double exact = search(cofactor, Method::exact, count, 0);
    CHECK(search(cofactor, Method::automatic, count, 0) <= exact);
    CHECK(search(cofactor, Method::automatic, count, count) <= 1.3 * exact);
    CHECK(search(cofactor, Method::automatic, count, count / 20) <= 3 * exact);
  }
}

TEST_CASE("at a few bits, the list is incomplete no more often than promised") {
  constexpr unsigned bits = 2;
  constexpr int trials = 4000;
  const Method method = GENERATE(Method::bucket, Method::tate);
  Model model(2);
  const Points points = model.allocate(600);
  // With order 2, any two in a bucket cancel, so later attempts can err too.
  for (const std::size_t i : {5, 100, 333, 599}) cosets(points)[i] = 1;
  const KeySource keys = test::seeded_keys();
  int incomplete = 0;
  for (int trial = 0; trial < trials; ++trial) {
    incomplete +=
        test_subgroup(model, model, points, method, bits, keys).outside.size() < 4 ? 1 : 0;
  }
  CHECK(incomplete > 0);
  CHECK(incomplete < trials >> bits);
}

}  // namespace
}  // namespace pointmill::jobs
