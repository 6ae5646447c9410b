// GF(2^127) and GF(2^254) against arithmetic that works a bit at a time.
#include <catch2/catch_template_test_macros.hpp>

#include "kernels/small_characteristic/gls254/inversion.hpp"
#include "tests/gls254/single.hpp"
#include "tests/support/support.hpp"

namespace pointmill::test {
namespace {

using binary::Gf127;
using binary::PortableWords;
using binary::SingleWords;
using kernels::u128;

u128 reduced(u128 a) { return (a >> 127) != 0 ? a ^ Gf127::modulus : a; }
u128 times(u128 a, u128 b) { return Gf127::product(reduced(a), reduced(b)); }

template <class B>
u128 value(const B& a) {
  const B plain = canonical(a);
  return binary::joined(plain.high, plain.low);
}

/// Values of 128 bits: both forms of 0 and 1, the ends of words, and sparse, dense and uniform
/// ones.
std::vector<u128> samples() {
  std::vector<u128> all{0, Gf127::modulus, 1, Gf127::modulus ^ 1, ~u128{0}, ~u128{0} >> 1};
  for (const unsigned bit : {31, 32, 62, 63, 64, 65, 126, 127}) all.push_back(u128{1} << bit);
  auto random = seeded_random();
  const auto draw = [&] { return binary::joined(random(), random()); };
  for (unsigned i = 0; i < 8; ++i) {
    const u128 a = draw();
    const u128 b = draw();
    all.insert(all.end(), {a, a & b & draw(), a | b | draw()});
  }
  return all;
}

TEMPLATE_TEST_CASE("the subfield agrees with shift-and-add", "", PortableWords, SingleWords) {
  using B = binary::Subfield<TestType>;
  const std::vector<u128> all = samples();
  for (const u128 a : all) {
    const B lanes = B::splat(a);
    CHECK((value(lanes) == reduced(a)));
    CHECK(is_zero(lanes)[0] == (reduced(a) == 0));
    CHECK((value(square(lanes)) == times(a, a)));
    CHECK((times(value(subfield_inverse(lanes)), a) == (reduced(a) != 0 ? 1 : 0)));
    u128 sum = 0;
    u128 power = reduced(a);
    for (unsigned i = 0; i < Gf127::degree; ++i, power = times(power, power)) sum ^= power;
    CHECK((sum == (trace(lanes)[0] ? 1 : 0)));
    for (const u128 b : all) CHECK((value(lanes * B::splat(b)) == times(a, b)));
  }
}

std::vector<Element<Single>> elements() {
  const std::vector<u128> all = samples();
  std::vector<Element<Single>> made;
  for (size_t i = 0; i < all.size(); ++i) {
    for (const size_t j : {size_t{1}, (7 * i + 3) % all.size()}) {
      made.push_back({Single::splat(all[i]), Single::splat(all[j])});
    }
  }
  return made;
}

TEST_CASE("the extension multiplies by u^2 = u + 1") {
  const auto all = elements();
  for (size_t i = 1; i < all.size(); ++i) {
    const auto& a = all[i];
    const auto& b = all[(5 * i) % all.size()];
    const auto product = a * b;
    const u128 top = times(value(a.c1), value(b.c1));
    CHECK((value(product.c0) == (times(value(a.c0), value(b.c0)) ^ top)));
    CHECK((value(product.c1) ==
           (times(value(a.c0), value(b.c1)) ^ times(value(a.c1), value(b.c0)) ^ top)));
    CHECK(is_zero(square(a) + (a * a))[0]);
  }
}

TEST_CASE("a shared inversion is not damaged by zeros") {
  const auto all = elements();
  REQUIRE(is_zero(all[0])[0]);
  for (const size_t chains : {size_t{1}, size_t{5}, all.size()}) {
    std::vector<Element<Single>> out(all.size());
    const binary::InvertTask<Single> task{all.data(), 1, out.data(), all.size(), chains};
    for (size_t chain = 0; chain < chains; ++chain) task(chain);
    for (size_t i = 0; i < all.size(); ++i) {
      CHECK(is_zero(is_zero(all[i])[0] ? out[i] : (out[i] * all[i]) + binary::One{})[0]);
    }
  }
}

TEST_CASE("both solvers find the root whose bit 0 is clear") {
  using binary::Solver;
  std::vector<binary::Bits> basis(Solver::argument_bits);
  std::vector<binary::Bits> table(Solver::table_size);
  for (size_t i = 0; i < basis.size(); ++i) binary::SolverBasisTask<Single>{basis.data()}(i);
  for (size_t i = 0; i < table.size(); ++i) binary::SolverTableTask{basis.data(), table.data()}(i);
  for (const auto& s : elements()) {
    const auto c = square(s) + s;
    CHECK_FALSE(trace(c)[0]);
    for (const Solver solver : {Solver{}, Solver{table.data()}}) {
      CHECK(is_zero(solve_quadratic(c, solver) + s + trace(s.c0))[0]);
    }
  }
}

TEST_CASE("the map's constants satisfy their equations") {
  using binary::Gls254;
  using First = Gls254::Candidate<1>;
  using Second = Gls254::Candidate<2>;
  using Third = Gls254::Candidate<3>;
  CHECK((times(Gls254::root_b, Gls254::root_b) == Gls254::b));
  CHECK((times(First::t, 0b111) == 0b10));
  CHECK((Second::t == (times(First::t, 0b10) ^ 1)));
  CHECK((times(Third::t, First::t ^ Second::t) == times(First::t, Second::t)));
  CHECK(((First::over_t ^ Second::over_t) == Third::over_t));
}

}  // namespace
}  // namespace pointmill::test
