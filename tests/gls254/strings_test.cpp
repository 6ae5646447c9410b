// Ways to tell strings from random. The encoder passes them all; each catches a sloppy one.
#include <catch2/catch_test_macros.hpp>

#include "tests/gls254/rig.hpp"
#include "tests/gls254/single.hpp"

namespace pointmill::test {
namespace {

using binary::Gls254;
using Bit = kernels::LaneMask<1>;
using Point = LambdaAffine<Single>;

/// The names of the statistics that are more than five standard deviations out.
std::string failed_tests(const Bytes& strings) {
  unsigned in_subgroup = 0;
  unsigned four_preimages = 0;
  std::array<unsigned, 512> ones{};
  for (size_t at = 0; at < strings.size(); at += 64) {
    const Point last = image_at(&strings[at + 32]).point;
    in_subgroup += trace(normalized(sum_of(image_at(&strings[at]).point, last)).x)[0];
    four_preimages += binary::preimage_pair<Gls254>(last, Bit{1}).found[0];
    for (size_t bit = 0; bit < ones.size(); ++bit)
      ones[bit] += (strings[at + (bit / 8)] >> (bit % 8)) & 1;
  }
  const double count = static_cast<double>(strings.size()) / 64;
  const auto is_off = [&](unsigned hits, double chance, double sigmas = 5) {
    return std::abs(hits - (count * chance)) > sigmas * std::sqrt(count * chance * (1 - chance));
  };
  std::string failed;
  if (is_off(in_subgroup, 0.5)) failed += "subgroup ";
  if (is_off(four_preimages, 5.0 / 8)) failed += "preimages ";
  for (size_t bit = 0; bit < ones.size(); ++bit) {
    // Six, as there are so many.
    if (is_off(ones[bit], 0.5, 6)) failed += "bit" + std::to_string(bit) + " ";
  }
  return failed;
}

enum class Flaw : std::uint8_t {
  none,
  never_adds_t,
  takes_any_preimage,
  clears_top_bits,
  one_root
};

/// Encodes random points of the subgroup, one at a time.
Bytes sloppy_strings(Flaw flaw, size_t count) {
  auto random = seeded_random();
  const auto coin = [&](Flaw lacking) {
    return Bit{flaw != lacking && random() % 2 == 1 ? 1U : 0U};
  };
  Bytes strings;
  while (strings.size() < 64 * count) {
    const Bytes seed = random_bytes(random, 64);
    const Point p =
        normalized(sum_of(in_subgroup(image_at(seed.data())), in_subgroup(image_at(&seed[32]))));
    binary::PreimagePair<Single> pair{};
    Bytes w;
    while (!pair.found[0]) {
      w = random_bytes(random, 32);
      const Point image = shifted(image_at(w.data()), coin(Flaw::never_adds_t));
      pair = binary::preimage_pair<Gls254>(normalized(sum_of(p, negated(image))),
                                           coin(Flaw::takes_any_preimage));
    }
    append(w, canonical(solve_quadratic(pair.alpha, binary::BySquarings{}) + coin(Flaw::one_root)));
    for (size_t top = 15; top < 64; top += 16) {
      w[top] = static_cast<std::uint8_t>((w[top] & 0x7f) | (coin(Flaw::clears_top_bits).bits << 7));
    }
    strings.insert(strings.end(), w.begin(), w.end());
  }
  return strings;
}

TEST_CASE("each distinguisher catches its sloppy encoder, and only that") {
  constexpr size_t count = 2000;
  CHECK(failed_tests(sloppy_strings(Flaw::none, count)).empty());
  CHECK(failed_tests(sloppy_strings(Flaw::never_adds_t, count)) == "subgroup ");
  CHECK(failed_tests(sloppy_strings(Flaw::takes_any_preimage, count)) == "preimages ");
  CHECK(failed_tests(sloppy_strings(Flaw::clears_top_bits, count)) ==
        "bit127 bit255 bit383 bit511 ");
  CHECK(failed_tests(sloppy_strings(Flaw::one_root, count)) == "bit256 ");
}

TEST_CASE("no distinguisher catches the encoder", "[backends]") {
  auto random = seeded_random();
  const size_t count = on_cuda() ? 200 : 2000;
  for (const Rig& rig : Rig::all()) {
    CAPTURE(rig.target);
    const kernels::Points points = rig.decode(random_bytes(random, 64 * count));
    CHECK(failed_tests(rig.maps().encode(points, {random_key(random)}).strings).empty());
  }
}

}  // namespace
}  // namespace pointmill::test
