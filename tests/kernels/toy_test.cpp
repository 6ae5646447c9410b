// The real steps on every point of two toy curves with cofactors. Equal, opposite, infinite and
// small-order operands, which random tests never meet, all come up.
#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>

#include "host/jobs/validate/subgroup_test.hpp"
#include "tests/kernels/targets.hpp"

namespace pointmill::kernels {
namespace {

/// (0, 0) is infinity.
using Point = std::pair<std::uint64_t, std::uint64_t>;

class PlainCurve {
 public:
  explicit PlainCurve(const ToyProbe& toy) : p_(toy.p), inverse_(toy.p, 1) {
    for (std::uint64_t x = 2; x < p_; ++x) inverse_[x] = (p_ - (p_ / x)) * inverse_[p_ % x] % p_;
    std::vector<std::vector<std::uint64_t>> roots(p_);
    for (std::uint64_t y = 0; y < p_; ++y) roots[y * y % p_].push_back(y);
    for (std::uint64_t x = 0; x < p_; ++x) {
      for (const std::uint64_t y : roots[((x * x * x) + toy.b) % p_]) points.emplace_back(x, y);
    }
  }

  std::uint64_t prime() const { return p_; }

  Point add(Point a, Point b) const {
    if (a == Point{} || b == Point{}) return std::max(a, b);
    if (a.first == b.first && (a.second + b.second) % p_ == 0) return {};
    const std::uint64_t slope =
        a == b ? 3 * a.first * a.first * inverse_[2 * a.second % p_] % p_
               : (p_ + b.second - a.second) * inverse_[(p_ + b.first - a.first) % p_] % p_;
    const std::uint64_t x = ((slope * slope) + (2 * p_) - a.first - b.first) % p_;
    return {x, ((slope * (p_ + a.first - x)) + p_ - a.second) % p_};
  }

  Point times(std::uint64_t k, Point a) const {
    Point sum;
    for (; k != 0; k /= 2, a = add(a, a)) sum = k % 2 != 0 ? add(sum, a) : sum;
    return sum;
  }

  std::vector<Point> points{Point{}};

 private:
  std::uint64_t p_;
  std::vector<std::uint64_t> inverse_;
};

void append_big_endian(Bytes& bytes, std::uint64_t value, std::size_t size) {
  for (std::size_t i = size; i-- > 0;)
    bytes.push_back(i < 8 ? static_cast<std::uint8_t>(value >> (8 * i)) : 0);
}

Bytes records(const std::vector<Point>& points) {
  Bytes bytes;
  for (const auto& [x, y] : points) {
    append_big_endian(bytes, x == 0 && y == 0 ? std::uint64_t{0x40} << 56 : x, 8);
    append_big_endian(bytes, y, 8);
  }
  return bytes;
}

std::vector<Point> points_of(const Bytes& bytes) {
  // A toy coordinate has 16 bits.
  const auto coordinate = [&](std::size_t at) { return (bytes[at + 6] * 256U) + bytes[at + 7]; };
  std::vector<Point> points;
  for (std::size_t at = 0; at < bytes.size(); at += 16) {
    points.emplace_back(coordinate(at), coordinate(at + 8));
  }
  return points;
}

constexpr PointFormat both{Encoding::zcash, Form::uncompressed, 16};
constexpr PointFormat compressed{Encoding::zcash, Form::compressed, 8};

struct Toy {
  Toy(TargetId target, const ToyProbe& probe)
      : r(probe.r),
        curve(probe),
        queue(queue_for(target)),
        point(static_cast<PointSteps*>(probe.point(*queue).release())),
        sum(static_cast<SumSteps*>(probe.sum(*queue).release())),
        all(point->allocate(curve.points.size())) {
    const std::vector<ReadStatus> statuses = point->read(records(curve.points), both, all);
    REQUIRE(std::ranges::count(statuses, ReadStatus::finite) == std::ssize(statuses) - 1);
    for (std::uint32_t i = 0; i < all.size(); ++i) {
      (curve.times(r, curve.points[i]) == Point{} ? inside : outside).push_back(i);
    }
    REQUIRE(inside.size() == r);
  }

  bool equal(const Points& got, const std::vector<Point>& wanted) const {
    return point->write(got, both) == records(wanted);
  }

  std::uint64_t r;
  PlainCurve curve;
  std::unique_ptr<Queue> queue;
  std::unique_ptr<PointSteps> point;
  std::unique_ptr<SumSteps> sum;
  Points all;
  Indices inside;
  Indices outside;
};

void on_each_toy(void (*check)(const Toy&)) {
  for (const TargetId target : targets()) {
    const Probes probes = probes_for(target);
    for (const ToyProbe& probe : probes.toys) {
      CAPTURE(probes.target, probe.p);
      check(Toy(target, probe));
    }
  }
}

TEST_CASE("every toy point survives compression", "[backends]") {
  on_each_toy([](const Toy& toy) {
    const Points back = toy.point->allocate(toy.all.size());
    toy.point->read(toy.point->write(toy.all, compressed), compressed, back);
    CHECK(toy.equal(back, toy.curve.points));
  });
}

TEST_CASE("every method lists exactly the toy points outside the subgroup", "[backends]") {
  on_each_toy([](const Toy& toy) {
    CHECK(toy.point->exact_test(toy.all) == toy.outside);
    // On the even curve the filter's orders 2 and 3 are the whole cofactor.
    const bool has_tate = toy.point->facts().tate_coefficient_bits > 0;
    if (has_tate) CHECK(toy.point->tate_filter(toy.all) == toy.outside);

    auto random = test::seeded_random();
    for (const Method method : {Method::bucket, has_tate ? Method::tate : Method::automatic}) {
      const auto verdict = jobs::test_subgroup(*toy.point, *toy.sum, toy.all, method, 64,
                                               [&] { return random_key(random); });
      CHECK(verdict.outside == toy.outside);
    }
  });
}

TEST_CASE("the bucket test refuses each bad toy point beside its negative") {
  on_each_toy([](const Toy& toy) {
    auto random = test::seeded_random();
    const jobs::SubgroupPlan plan{.stages = {jobs::BucketStage{{{2, 24}}}}};  // 2^-48
    const auto accepts = [&](const Indices& batch) {
      return jobs::run_accepts(*toy.point, *toy.sum, toy.point->gather(toy.all, batch), plan,
                               random_key(random));
    };
    CHECK(accepts(toy.inside));
    for (std::size_t k = 0; k < toy.outside.size(); ++k) {
      const std::uint32_t bad = toy.outside[k];
      const Point negative = toy.curve.times(toy.all.size() - 1, toy.curve.points[bad]);
      const auto partner =
          std::ranges::lower_bound(toy.curve.points, negative) - toy.curve.points.begin();
      if (partner < bad) continue;
      REQUIRE_FALSE(accepts({bad, toy.inside[k % toy.r], static_cast<std::uint32_t>(partner)}));
    }
  });
}

TEST_CASE("a toy syndrome is right where points of every order meet", "[backends]") {
  on_each_toy([](const Toy& toy) {
    auto random = test::seeded_random();
    for (const unsigned count : {64U, test::on_cuda() ? 500U : 70'000U}) {
      // The first batch has only infinity and the points of orders 2 and 3.
      Indices batch;
      while (batch.size() < count) {
        const auto i = static_cast<std::uint32_t>(random() % toy.all.size());
        if (count > 64 || toy.curve.times(6, toy.curve.points[i]) == Point{}) batch.push_back(i);
      }
      std::vector<Point> sums = points_of(toy.point->write(
          toy.sum->syndrome(toy.point->gather(toy.all, batch), {random_key(random), 3, count}),
          both));
      const std::vector<Point> shuffled(sums.end() - count, sums.end());
      sums.resize(sums.size() - count);
      std::vector<Point> wanted;
      for (unsigned set = 0; set < std::bit_ceil(count); ++set) {
        if (std::popcount(set) > 3) continue;
        Point& sum = wanted.emplace_back();
        for (unsigned i = set; i < count; i = (i + 1) | set) sum = toy.curve.add(sum, shuffled[i]);
      }
      CHECK(std::ranges::is_permutation(sums, wanted));
    }
  });
}

TEST_CASE("a syndrome accepts cancelling toy points as rarely as a uniform order does") {
  on_each_toy([](const Toy& toy) {
    const auto two = std::ranges::find(toy.curve.points, Point{toy.curve.prime() - 1, 0});
    if (two == toy.curve.points.end()) return;
    // 2^(d + 1) points of order 2 pass if their positions are an affine subspace. 14 of the 70 sets
    // of 4 in 8 are, which attains the bound, and 30 of the 12,870 sets of 8 in 16.
    for (const auto& [degree, rate, trials] :
         {std::tuple{1U, 14.0 / 70, 2000}, {2U, 30.0 / 12'870, 15'000}}) {
      Indices batch(toy.inside.begin(), toy.inside.begin() + (4 << degree));
      std::fill_n(batch.begin(), 2 << degree, two - toy.curve.points.begin());
      const Points points = toy.point->gather(toy.all, batch);
      const jobs::SubgroupPlan plan{.stages = {jobs::SyndromeStage{degree, 0}}};
      auto random = test::seeded_random();
      int accepted = 0;
      for (int trial = 0; trial < trials; ++trial) {
        accepted += int{jobs::run_accepts(*toy.point, *toy.sum, points, plan, random_key(random))};
      }
      CAPTURE(degree, accepted);
      CHECK(std::abs(accepted - (rate * trials)) <= 5 * std::sqrt(trials * rate));
    }
  });
}

TEST_CASE("the bucket engine adds every pair of toy points", "[backends]") {
  on_each_toy([](const Toy& toy) {
    // All pairs on the small curve. Otherwise each point meets itself, its neighbours (one is its
    // negative) and a sample that includes infinity.
    const auto n = static_cast<std::uint32_t>(toy.all.size());
    const std::uint32_t step = n < 1000 && !test::on_cuda() ? 1 : n / 3;
    Indices pairs;
    std::vector<Point> sums;
    for (std::uint32_t i = 0; i < n; ++i) {
      Indices partners{i, (i + 1) % n, (i + n - 1) % n};
      for (std::uint32_t j = 0; j < n; j += step) partners.push_back(j);
      for (const std::uint32_t j : partners) {
        pairs.insert(pairs.end(), {i, j});
        sums.push_back(toy.curve.add(toy.curve.points[i], toy.curve.points[j]));
      }
    }
    CHECK(toy.equal(toy.sum->sum(toy.all, pairs, 2), sums));
  });
}

TEST_CASE("long toy sums pass through every special case", "[backends]") {
  on_each_toy([](const Toy& toy) {
    auto random = test::seeded_random();
    for (const std::size_t terms : {1, 3, 37, 1000, 20'011}) {
      Indices list(20'011 / terms * terms);
      std::vector<Point> sums(list.size() / terms);
      for (std::size_t i = 0; i < list.size(); ++i) {
        list[i] = random() % toy.all.size();
        sums[i / terms] = toy.curve.add(sums[i / terms], toy.curve.points[list[i]]);
      }
      CAPTURE(terms);
      CHECK(toy.equal(toy.sum->sum(toy.all, list, terms), sums));
    }
  });
}

TEST_CASE("toy multiples are right for points of every order", "[backends]") {
  on_each_toy([](const Toy& toy) {
    auto random = test::seeded_random();
    Bytes integers;
    std::vector<Point> multiples;
    for (const Point& point : toy.curve.points) {
      const std::uint64_t k = random() % (4 * toy.all.size());
      append_big_endian(integers, k, scalar_size);
      multiples.push_back(toy.curve.times(k, point));
    }
    CHECK(toy.equal(toy.point->multiply(toy.all, integers), multiples));
  });
}

TEST_CASE("a toy MSM is right for every scalar and window", "[backends]") {
  on_each_toy([](const Toy& toy) {
    // Row k multiplies two points by k and k^2.
    Bytes scalars;
    std::vector<Row> rows;
    std::vector<Point> sums;
    for (std::uint64_t k = 0; k <= toy.r; ++k) {
      const auto first = static_cast<std::uint32_t>(k * 7 % (toy.r - 1));
      append_big_endian(scalars, k, scalar_size);
      append_big_endian(scalars, k * k, scalar_size);
      rows.push_back({first, 2});
      sums.push_back(
          toy.curve.add(toy.curve.times(k, toy.curve.points[toy.inside[first]]),
                        toy.curve.times(k * k, toy.curve.points[toy.inside[first + 1]])));
    }
    const BaseTable bases{toy.point->gather(toy.all, toy.inside), toy.r};
    const ScalarView view{scalars.data(), 2 * rows.size(), {.stride = scalar_size}};
    for (const unsigned window : {0, 1, 2, 3, 4, 5, 8}) {
      CAPTURE(window);
      CHECK(toy.equal(toy.sum->msm(bases, view, rows, {window}).sums, sums));
    }
  });
}

}  // namespace
}  // namespace pointmill::kernels
