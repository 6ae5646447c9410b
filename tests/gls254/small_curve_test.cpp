// The real formulas on a curve over GF(2^14), where every case can be tried.
#include <catch2/catch_test_macros.hpp>
#include <map>
#include <set>

#include "tests/gls254/single.hpp"

namespace pointmill::test {
namespace {

using kernels::u128;
using Bit = kernels::LaneMask<1>;

struct Small {
  using Field = binary::Trinomial<7, 1>;
  static constexpr unsigned width = 1;
  unsigned bits;

  static Small splat(u128 value) { return {static_cast<unsigned>(value)}; }
};

Small operator+(Small a, Small b) { return {a.bits ^ b.bits}; }
Small operator*(Small a, Small b) { return Small::splat(Small::Field::product(a.bits, b.bits)); }
Small square(Small a) { return a * a; }
Small select(Bit mask, Small a, Small b) { return mask[0] ? a : b; }
Bit is_zero(Small a) { return {a.bits == 0 ? 1U : 0U}; }
Bit trace(Small a) { return {a.bits & 1}; }

using Curve = binary::CurveOver<Small::Field, 0x35>;
using E = Element<Small>;
using SmallPoint = LambdaAffine<Small>;

constexpr unsigned field_size = 1U << 14;
constexpr SmallPoint identity{};
constexpr SmallPoint order_two{{}, {{1}, {0}}};

E element(unsigned number) { return {{number % 128}, {number / 128}}; }
unsigned number_of(const E& a) { return a.c0.bits + (128 * a.c1.bits); }
unsigned number_of(const SmallPoint& p) {
  return number_of(p.x) + (field_size * number_of(p.lambda));
}

/// Every point that has lambda coordinates, found without the solver.
std::vector<SmallPoint> ordinary_points() {
  std::multimap<unsigned, E> roots;
  for (unsigned i = 0; i < field_size; ++i) {
    roots.emplace(number_of(square(element(i)) + element(i)), element(i));
  }
  std::vector<SmallPoint> points;
  for (unsigned i = 1; i < field_size; ++i) {
    const E x = element(i);
    const E right = plus_u(square(x) + (square(inverse(x)) * Small::splat(Curve::b)));
    const auto [first, last] = roots.equal_range(number_of(right));
    for (auto root = first; root != last; ++root) points.push_back({x, root->second});
  }
  return points;
}

/// The textbook chord and tangent, in x and y.
SmallPoint plain_sum(const SmallPoint& p, const SmallPoint& q) {
  if (number_of(p) == 0) return q;
  if (number_of(q) == 0) return p;
  const auto y_of = [](const SmallPoint& a) {
    return is_zero(a.x)[0] ? E{Small::splat(Curve::root_b), {}} : a.x * (a.lambda + a.x);
  };
  const bool same_x = is_zero(p.x + q.x)[0];
  if (same_x && is_zero(y_of(p) + y_of(q) + p.x)[0]) return identity;
  const E slope = same_x ? p.lambda : (y_of(p) + y_of(q)) * inverse(p.x + q.x);
  const E x = plus_u(square(slope) + slope + p.x + q.x);
  const E y = (slope * (p.x + x)) + x + y_of(p);
  return is_zero(x)[0] ? order_two : SmallPoint{x, x + (y * inverse(x))};
}

TEST_CASE("sums are right for every second operand") {
  std::vector<SmallPoint> points = ordinary_points();
  const auto has_trace = [](const SmallPoint& p) { return trace(p.x)[0]; };
  const SmallPoint inside = *std::ranges::find_if(points, has_trace);
  const SmallPoint outside = *std::ranges::find_if_not(points, has_trace);
  points.push_back(identity);
  const E z = element(12345);
  unsigned wrong = 0;
  std::multiset<unsigned> rare;
  for (const SmallPoint& p : {inside, outside, identity}) {
    const auto lifted = projective(p);
    const binary::LambdaProjective<Small> scaled{lifted.x * z, lifted.lambda * z, lifted.z * z};
    for (const SmallPoint& q : points) {
      const unsigned expected = number_of(plain_sum(p, q));
      wrong += number_of(normalized(sum_of(p, q))) != expected;
      wrong += number_of(normalized(sum_of(scaled, q))) != expected;
      if (expected % field_size == 0) rare.insert(expected);
    }
    CHECK(number_of(normalized(twice(scaled))) == number_of(plain_sum(p, p)));
  }
  CHECK(wrong == 0);
  CHECK(rare.count(number_of(identity)) == 3);
  CHECK(rare.count(number_of(order_two)) == 2);
  CHECK(number_of(normalized(twice(order_two))) == 0);
  CHECK(number_of(normalized(sum_of(identity, order_two))) == number_of(order_two));
}

TEST_CASE("the doubles are exactly the points whose x has trace 1") {
  std::set<unsigned> doubles;
  std::set<unsigned> with_trace;
  for (const SmallPoint& p : ordinary_points()) {
    doubles.insert(number_of(normalized(twice(p))));
    if (trace(p.x)[0]) with_trace.insert(number_of(p));
  }
  CHECK((doubles == with_trace));
}

TEST_CASE("the sampler offers every preimage of every point exactly once") {
  std::map<unsigned, std::multiset<unsigned>> preimages;
  unsigned wrong = 0;
  for (unsigned w = 0; w < field_size; ++w) {
    const auto image = image_of<Curve>(element(w));
    wrong += !binary::satisfies_equation<Curve>(image.point)[0];
    wrong += number_of(shifted(image, Bit{1})) != number_of(plain_sum(image.point, order_two));
    preimages[number_of(image.point)].insert(w);
  }

  std::vector<SmallPoint> points = ordinary_points();
  points.insert(points.end(), {identity, order_two});
  std::map<size_t, double> shares;  // of the points with sign 0, by their number of preimages
  for (const SmallPoint& q : points) {
    std::multiset<unsigned> offered;
    for (const Bit second : {Bit{0}, Bit{1}}) {
      const auto [alpha, found] = binary::preimage_pair<Curve>(q, second);
      const unsigned w = number_of(solve_quadratic(alpha, binary::BySquarings{}));
      if (found[0]) offered.insert({w, w ^ 1});
    }
    wrong += offered != preimages[number_of(q)];
    if (!trace((q.lambda + q.x).c0)[0])
      shares[offered.size()] += 2.0 / static_cast<double>(points.size());
  }
  CHECK(wrong == 0);
  // The field is small enough for the shares to be off by a few times 2^-7.
  CHECK(shares.size() == 3);
  CHECK(std::abs(shares[0] - (5.0 / 16)) < 0.02);
  CHECK(std::abs(shares[2] - (6.0 / 16)) < 0.02);
  CHECK(std::abs(shares[4] - (5.0 / 16)) < 0.02);
}

}  // namespace
}  // namespace pointmill::test
