// Each target's field arithmetic against a reference that only ever adds, doubles and compares.
#include <algorithm>
#include <ranges>

#include "tests/kernels/targets.hpp"

namespace pointmill::kernels {
namespace {

using Number = std::vector<std::uint64_t>;

class Reference {
 public:
  explicit Reference(const FieldProbe& probe) : p_(probe.modulus.begin(), probe.modulus.end()) {}

  Number small(std::int64_t value) const {
    Number magnitude(p_.size());
    magnitude[0] = std::abs(value);
    return value < 0 ? negative(magnitude) : magnitude;
  }

  bool in_range(const Number& a) const {
    return std::ranges::lexicographical_compare(std::views::reverse(a), std::views::reverse(p_));
  }

  Number sum(Number a, const Number& b) const {
    __uint128_t carry = 0;
    for (std::size_t i = 0; i < a.size(); ++i, carry >>= 64) {
      carry += __uint128_t{a[i]} + b[i];
      a[i] = static_cast<std::uint64_t>(carry);
    }
    return carry != 0 || !in_range(a) ? wrapping_difference(a, p_) : a;
  }

  Number negative(const Number& a) const {
    return a == Number(a.size()) ? a : wrapping_difference(p_, a);
  }
  Number difference(const Number& a, const Number& b) const { return sum(a, negative(b)); }

  Number product(const Number& a, const Number& b) const {
    Number result(p_.size());
    for (std::size_t bit = 64 * b.size(); bit-- > 0;) {
      result = sum(result, result);
      if (((b[bit / 64] >> (bit % 64)) & 1) != 0) result = sum(result, a);
    }
    return result;
  }

  Number power_of_two(unsigned exponent) const {
    Number power = small(1);
    for (unsigned i = 0; i < exponent; ++i) power = sum(power, power);
    return power;
  }

  /// Uniform, near 0 or p, or made of long runs of equal bits, which stress the carries.
  Number pick(std::mt19937_64& random) const {
    const auto kind = random() % 5;
    if (kind == 0) return small(static_cast<std::int64_t>(random() % 5) - 2);
    if (kind == 1) return difference(power_of_two(random() % (64 * p_.size())), small(1));
    Number a(p_.size());
    bool bit = (random() & 1) != 0;
    for (std::size_t i = 0; i < 64 * a.size(); ++i) {
      if (random() % (kind == 2 ? 2 : 100) == 0) bit = !bit;
      a[i / 64] |= std::uint64_t{bit} << (i % 64);
    }
    while (!in_range(a)) a.back() >>= 1;
    return a;
  }

 private:
  static Number wrapping_difference(Number a, const Number& b) {
    __int128_t borrow = 0;
    for (std::size_t i = 0; i < a.size(); ++i, borrow >>= 64) {
      borrow += __int128_t{a[i]} - b[i];
      a[i] = static_cast<std::uint64_t>(borrow);
    }
    return a;
  }

  Number p_;
};

void check_case(const FieldProbe& probe, const std::uint64_t* operands,
                const std::uint64_t* results) {
  const Reference f(probe);
  const std::size_t words = probe.modulus.size();
  const auto nth = [&](const std::uint64_t* list, std::size_t k) {
    return Number(list + (k * words), list + ((k + 1) * words));
  };
  const Number a = nth(operands, 0);
  const Number b = nth(operands, 1);
  const Number c = nth(operands, 2);
  const Number d = nth(operands, 3);
  CAPTURE(a, b, c, d);
  const auto got = [&](Result which) { return nth(results, static_cast<std::size_t>(which)); };
  const auto times = [&](std::int64_t k, const Number& x) { return f.product(x, f.small(k)); };
  // A product of residues comes out divided by the radix.
  const Number radix = f.power_of_two(probe.radix_bits);
  const auto undivided = [&](Result which) { return f.product(got(which), radix); };
  for (std::size_t k = 0; k < static_cast<std::size_t>(Result::count); ++k)
    REQUIRE(f.in_range(nth(results, k)));

  CHECK(got(Result::sum) == f.sum(a, b));
  CHECK(got(Result::difference) == f.difference(a, b));
  CHECK(got(Result::negative) == f.negative(a));
  CHECK(undivided(Result::product) == f.product(a, b));
  CHECK(undivided(Result::square) == f.product(a, a));
  CHECK(undivided(Result::sum_of_products) == f.sum(f.product(a, b), f.product(c, d)));
  CHECK(got(Result::lazy_sum) == times(256, f.difference(a, b)));
  CHECK(undivided(Result::lazy_products) ==
        times(512L * 256, f.sum(times(2, f.product(a, b)), f.product(c, f.difference(a, d)))));
  CHECK(undivided(Result::lazy_product) == f.sum(f.product(a, b), f.product(c, c)));
  CHECK(got(Result::selected) == (a == b ? c : d));
  CHECK(got(Result::lazy_reduced) == times(-512L * 512, a));
  const Number real = f.sum(f.product(a, c), times(probe.non_square, f.product(b, d)));
  const Number imaginary = f.sum(f.product(a, d), f.product(b, c));
  CHECK(undivided(Result::real) == real);
  CHECK(undivided(Result::imaginary) == imaginary);
  CHECK(undivided(Result::lazy_real) == real);
  CHECK(undivided(Result::lazy_imaginary) == imaginary);
  CHECK(undivided(Result::square_real) ==
        f.sum(f.product(a, a), times(probe.non_square, f.product(b, b))));
  CHECK(undivided(Result::square_imaginary) == times(2, f.product(a, b)));
  Number power = f.difference(a, b);
  Number radix_power = radix;
  for (int i = 0; i < 3; ++i) {
    power = f.product(power, power);
    radix_power = f.product(radix_power, radix_power);
  }
  CHECK(f.product(got(Result::eighth_power), radix_power) == f.product(power, radix));

  const bool is_zero = a == f.small(0);
  CHECK((is_zero ? got(Result::inverse) == a
                 : f.product(got(Result::inverse), a) == f.product(radix, radix)));
  CHECK((is_zero ? got(Result::quotient) == a : f.product(got(Result::quotient), a) == b));
  // Exactly one of a and non_square a has a root, so the root proves the verdict.
  const Number root_squared = f.product(got(Result::root), got(Result::root));
  const bool is_square = root_squared == f.product(a, radix);
  CHECK((is_square || root_squared == times(probe.non_square, f.product(a, radix))));
  CHECK(got(Result::verdicts)[0] == (a == b ? 0b11U : 0) + (is_square ? 0b11100U : 0));
}

void check_field(const FieldProbe& probe, Queue& queue, std::size_t cases) {
  CAPTURE(probe.name);
  auto random = test::seeded_random();
  const Reference f(probe);
  const std::size_t words = probe.modulus.size();
  Number operands;
  Number previous;
  for (std::size_t i = 0; i < 4 * cases; ++i) {
    if (i % 32 != 1) previous = f.pick(random);  // b = a in every eighth case
    operands.insert(operands.end(), previous.begin(), previous.end());
  }
  const Number results = probe.run(queue, operands);
  for (std::size_t i = 0; i < cases; ++i) {
    check_case(probe, &operands[4 * words * i],
               &results[static_cast<std::size_t>(Result::count) * words * i]);
  }
}

void check_fields(std::size_t cases) {
  for (const TargetId target : targets()) {
    const Probes probes = probes_for(target);
    CAPTURE(probes.target);
    for (const FieldProbe& probe : probes.fields) check_field(probe, *queue_for(target), cases);
  }
}

TEST_CASE("field arithmetic equals the reference", "[backends]") { check_fields(150); }

TEST_CASE("field arithmetic equals the reference, at length", "[backends][full]") {
  check_fields(2000);
}

TEST_CASE("field arithmetic without assembly equals the reference") {
  for (const FieldProbe& probe : portable_field_probes())
    check_field(probe, *make_host_queue(), 150);
}

}  // namespace
}  // namespace pointmill::kernels
