// The formulas on one lane: the field against digit-by-digit arithmetic, the cubic, the maps' rare
// cases and the pairing.
#include <catch2/catch_template_test_macros.hpp>

#include "kernels/small_characteristic/ternary/maps.hpp"
#include "kernels/small_characteristic/ternary/pairing.hpp"
#include "tests/support/support.hpp"

#define FOR_EACH_CURVE(name) TEMPLATE_TEST_CASE(name, "", ternary_79, ternary_97, ternary_163)

namespace pointmill::kernels::inline PM_TARGET::ternary {
namespace {

/// Coefficients from 0 to 2, the lowest first.
using Digits = std::vector<int>;

Digits plain_sum(Digits a, const Digits& b, int factor) {
  for (size_t i = 0; i < a.size(); ++i) a[i] = (a[i] + (factor * b[i])) % 3;
  return a;
}

Digits plain_product(const Digits& a, const Digits& b, size_t middle) {
  const size_t m = a.size();
  Digits wide(2 * m);
  for (size_t i = 0; i < m; ++i) {
    for (size_t j = 0; j < m; ++j) wide[i + j] += a[i] * b[j];
  }
  for (size_t i = 2 * m; i-- > m;) {
    wide[i - m] += wide[i] % 3;
    wide[i - m + middle] += 2 * (wide[i] % 3);
  }
  return plain_sum(Digits(m), wide, 1);
}

Bytes plain_bytes(const Digits& a, size_t size) {
  Bytes bytes(size);
  for (size_t i = a.size(); i-- > 0;) {
    int carry = a[i];
    for (size_t k = size; k-- > 0; carry >>= 8) {
      carry += 3 * bytes[k];
      bytes[k] = static_cast<u8>(carry);
    }
  }
  return bytes;
}

/// 0, 1, all twos, the top digit alone, and random ones.
std::vector<Digits> samples(size_t m) {
  std::vector<Digits> all{Digits(m), Digits(m), Digits(m, 2), Digits(m)};
  all[1].front() = all[3].back() = 1;
  auto random = test::seeded_random();
  while (all.size() < 40) {
    for (int& digit : all.emplace_back(m)) digit = static_cast<int>(random() % 3);
  }
  return all;
}

template <class Curve>
Element<Curve> element(const Digits& digits) {
  Element<Curve> a{};
  for (size_t i = 0; i < digits.size(); ++i) {
    a.limb[i / 64].plus |= u64{digits[i] == 1} << (i % 64);
    a.limb[i / 64].minus |= u64{digits[i] == 2} << (i % 64);
  }
  return a;
}

/// Bit for bit, so that stray digits count.
template <class F>
bool same(const F& a, const F& b) {
  return std::memcmp(&a, &b, sizeof a) == 0;
}

template <class Curve>
const u64* matrix(TernaryMatrix which) {
  return ternary_matrix(Curve::group, which).data();
}

template <class Curve>
StoredPoint<Curve> times(u32 factor, const StoredPoint<Curve>& p) {
  Natural integer;
  integer.multiply_add(1, factor);
  return multiple(p, &integer, sizeof factor);
}

/// Two points of the subgroup.
template <class Curve>
std::vector<StoredPoint<Curve>> two_points() {
  std::vector<StoredPoint<Curve>> points;
  for (auto x = element<Curve>(samples(Curve::m).back()); points.size() < 2; x = square(x)) {
    const auto [point, found] = map2group(x, {});
    if (all(found)) points.push_back(clear_cofactor(point));
  }
  return points;
}

}  // namespace

FOR_EACH_CURVE("GF(3^m) agrees with plain arithmetic") {
  using F = Element<TestType>;
  const auto of = element<TestType>;
  const std::vector<Digits> digits = samples(TestType::m);
  for (size_t i = 0; i < digits.size(); ++i) {
    CAPTURE(i);
    const Digits& x = digits[i];
    const Digits& y = digits[(7 * i) % digits.size()];
    const F a = of(x);
    const Digits squared = plain_product(x, x, TestType::middle);
    CHECK(same(a + of(y), of(plain_sum(x, y, 1))));
    CHECK(same(a - of(y), of(plain_sum(x, y, 2))));
    CHECK(same(a * of(y), of(plain_product(x, y, TestType::middle))));
    CHECK(same(square(a), of(squared)));
    CHECK(same(cube(a), of(plain_product(x, squared, TestType::middle))));
    CHECK(same(a * inverse(a), F::constant(i == 0 ? 0 : 1)));
    CHECK(same(square(root_candidate(square(a))), square(a)));
    const auto lowest = std::ranges::find_if(x, [](int digit) { return digit != 0; });
    CHECK(all(is_negative(a)) == (lowest != x.end() && *lowest == 2));

    Bytes bytes(TestType::element_size);
    write_element(a, bytes.data());
    CHECK(bytes == plain_bytes(x, bytes.size()));
    F read;
    CHECK((read_element(bytes.data(), read) && same(read, a)));
  }
  F minus_top = -of(digits[3]);
  CHECK(all(is_negative(minus_top)));
}

FOR_EACH_CURVE("the trace of each power of X is the sum of its conjugates") {
  using F = Element<TestType>;
  const auto sum = [](const F& a, const F& b) { return a + b; };
  F mixed{};
  for (unsigned i = 0; i < TestType::m; ++i) {
    Digits digits(TestType::m);
    digits[i] = 1;
    const F power = element<TestType>(digits);
    mixed = mixed + power;
    // The trace of 1 is 1, so this leaves trace 0.
    const F rest = mixed - combine_conjugates(mixed, 1, TestType::m, sum);
    CHECK((all(has_trace_zero(rest)) && !any(has_trace_zero(rest + F::constant(1)))));
  }
}

FOR_EACH_CURVE("both bases give each of the three roots of the cubic") {
  using F = Element<TestType>;
  for (const Digits& digits : samples(TestType::m)) {
    const F x = element<TestType>(digits);
    const F u = cube(x) - x;
    for (int step = 0; step < 3; ++step) {
      const F root = x + from_digit<TestType>(step);
      const F term = from_digit<TestType>((digits[0] + step) % 3);
      CHECK(same(solve_cubic(u, term, matrix<TestType>(TernaryMatrix::solver)), root));
      CHECK(same(solve_cubic_by_normal_basis(u, term, matrix<TestType>(TernaryMatrix::to_normal),
                                             matrix<TestType>(TernaryMatrix::from_normal)),
                 root));
    }
  }
}

TEST_CASE("the maps pass over the points of order 7") {
  using F = Element<ternary_97>;
  const u64* const solver = matrix<ternary_97>(TernaryMatrix::solver);
  for (const int x : {-1, 0, 1}) {
    const Affine<F> point{F::constant(x), F::constant(1)};
    CHECK(same(clear_cofactor(point), Affine<F>{}));
    CHECK(!any(in_subgroup(point)));
    CHECK(!any(map2group(point.x, {}).found | map3group(point.y, point.x, solver).found));
  }
}

FOR_EACH_CURVE("multiples agree with repeated addition, through doubling and infinity") {
  using F = Element<TestType>;
  const Affine<F> p = two_points<TestType>().front();
  Projective<F> sum{};
  for (u32 factor = 0; factor < 15; ++factor, sum = sum + to_projective(p)) {
    const Affine<F> q = to_affine(sum);
    CHECK(same(times<TestType>(factor, p), q));
    CHECK(same(cube(q.x) - q.x, cubic_at(q.y)) == (factor != 0));
    CHECK(same(to_affine(sum + -sum), Affine<F>{}));
    CHECK(same(to_affine(sum + Projective<F>{}), q));
  }
}

FOR_EACH_CURVE("the pairing is bilinear and not degenerate") {
  using F = Element<TestType>;
  const auto points = two_points<TestType>();
  const Affine<F> p = points[0];
  const Affine<F> q = points[1];
  const auto e = [](const Affine<F>& a, const Affine<F>& b) { return pairing<TestType>(a, b); };
  const Sextic<F> one = Sextic<F>::one();
  const Sextic<F> base = e(p, q);
  CHECK(!(base == one || e(p, p) == one));
  CHECK(e(p, {}) == one);
  CHECK(base * e(p, {q.x, -q.y}) == one);
  CHECK(e(to_affine(to_projective(p) + to_projective(q)), q) == base * e(q, q));

  auto random = test::seeded_random();
  const auto a = static_cast<u32>(random());
  const auto b = static_cast<u32>(random());
  Sextic<F> power = one;
  for (int bit = 63; bit >= 0; --bit) {
    power = power * power * ((((u64{a} * b) >> bit) & 1) != 0 ? base : one);
  }
  CHECK(e(times<TestType>(a, p), times<TestType>(b, q)) == power);
}

}  // namespace pointmill::kernels::inline PM_TARGET::ternary
