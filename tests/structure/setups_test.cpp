// Powers, Lagrange forms and ceremonies of setups.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/structure/specimen.hpp"

namespace pointmill::test {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr std::string_view small_ptau = "snarkjs/bn254_pow4_prepared.ptau";
constexpr std::string_view hermez_ptau = "hermez-ptau/powersOfTau28_hez_final_08.ptau";
constexpr std::size_t bn_g1 = 64;
constexpr std::size_t bn_g2 = 128;
constexpr std::size_t record_points = (9 * bn_g1) + (5 * bn_g2);

TEST_CASE("a ceremony passes, and a swap of two powers is named, on each back end", "[backends]") {
  require_group(Group::bn254_g2);
  for (const Backend backend : backends()) {
    Specimen file("snarkjs/bn254_pow4_phase1.ptau");
    CHECK(failed_checks(file.validate({}, {.backend = backend})).empty());
    if (on_cuda()) continue;
    swap_records(file.section(2), bn_g1, 5, 6);
    CHECK(file.validate({}, {.backend = backend}).problems.at(0).index == 5);
  }
}

TEST_CASE("honest setups pass every check that they allow") {
  const auto [name, group, checks] = GENERATE(table<const char*, Group, const char*>({
      {"snarkjs/bn254_pow4_phase1.ptau", Group::bn254_g2, "powers contributions"},
      {"snarkjs/bn254_pow4_prepared.ptau", Group::bn254_g2, "powers lagrange contributions"},
      {"c-kzg/trusted_setup.txt", Group::bls12_381_g2, "powers lagrange"},
      {"c-kzg/trusted_setup_two_section.txt", Group::bls12_381_g2, "powers lagrange"},
      {"consensus-specs/trusted_setup_4096.json", Group::bls12_381_g2, "powers lagrange"},
      {"plonk-zkey/plonk.zkey", Group::bn254_g2, "powers"},
      {"plonk-zkey/fflonk.zkey", Group::bn254_g2, "powers"},
      {"gnark/bn254/srs_WriteDump.bin", Group::bn254_g2, "consistency powers"},
      {"gnark/bls12_381/srs_WriteTo.bin", Group::bls12_381_g2, "consistency powers"},
      {"gnark/bls12_377/srs_WriteRawTo.bin", Group::bls12_377_g2, "consistency powers"},
  }));
  CAPTURE(name);
  require_group(group);
  const Report report = Specimen(name).validate();
  CHECK(failed_checks(report).empty());
  CHECK(report.valid());
  CHECK(names_of(report.checks) == std::string("points known_secret ") + checks);
  CHECK(report.not_checked.empty());
  CHECK(report.error_log2 <= -128);
}

TEST_CASE("a ceremony lists the hashes that snarkjs prints") {
  require_group(Group::bls12_381_g2);
  const Report report = Specimen("snarkjs/bls12_381_pow8_prepared.ptau").validate();
  CHECK(failed_checks(report).empty());
  REQUIRE(report.contributions.size() == 2);
  CHECK(report.contributions[0].name == "first");
  CHECK(report.contributions[0].hash.starts_with("d80d25aec5623e11"));
  CHECK(report.contributions[1].hash.ends_with("af3084e021367d3b"));
  CHECK(report.contributions[1].beacon);
}

TEST_CASE("the Hermez file, cut from a ceremony of power 28, passes within a memory limit") {
  require_group(Group::bn254_g2);
  const Report report = Specimen(hermez_ptau).validate({}, {.memory_limit = 256 << 10});
  CHECK(failed_checks(report).empty());
  CHECK(report.valid());
  CHECK(report.contributions.size() == 55);
}

TEST_CASE("the order of sections and the soundness asked for change no verdict") {
  require_group(Group::bn254_g2);
  Specimen file(small_ptau);
  file.reverse_sections();
  const Report report = file.validate({.checks = {.soundness_bits = 256}});
  CHECK(failed_checks(report).empty());
  CHECK(report.error_log2 <= -256);
}

TEST_CASE("two valid points swapped in any section of a .ptau are found") {
  require_group(Group::bn254_g2);
  auto random = seeded_random();
  for (const unsigned id : {2, 3, 4, 5, 12, 13, 14, 15}) {
    Specimen file(small_ptau);
    const std::size_t size = id % 10 == 3 ? bn_g2 : bn_g1;
    const std::size_t count = file.section(id).size() / size;
    const std::size_t first = 2 + (random() % (count - 3));
    swap_records(file.section(id), size, first, first + 1 + (random() % (count - first - 1)));
    const Report report = file.validate();
    CAPTURE(id, first);
    CHECK(report.invalid_count == 0);
    CHECK(failed_checks(report) == (id < 10 ? "powers lagrange contributions" : "lagrange"));
    if (id < 10) CHECK(report.problems.at(0).index == first);
    CHECK(file.validate({.structure = {.points_only = true}}).valid());
  }
}

TEST_CASE("the largest Lagrange block may lack its top power, and differ in no other way") {
  require_group(Group::bn254_g2);
  Specimen file(small_ptau);
  swap_records(file.section(12), bn_g1, 61, 62);
  const Report report = file.validate();
  CHECK(failed_checks(report) == "lagrange");
  CHECK(report.problems.at(0).index == 31);
}

TEST_CASE("each point of a contribution is bound by the chain") {
  require_group(Group::bn254_g2);
  std::size_t offset = 4;
  for (const char group : std::string_view("12112111111222")) {
    Specimen file(small_ptau);
    const std::size_t size = group == '1' ? bn_g1 : bn_g2;
    std::ranges::copy(file.section(group == '1' ? 2 : 3).subspan(3 * size, size),
                      &file.section(7)[offset]);
    CAPTURE(offset);
    CHECK(failed_checks(file.validate()) == "contributions");
    offset += size;
  }
}

TEST_CASE("a changed ceremony is found") {
  require_group(Group::bn254_g2);
  constexpr std::size_t offset = 4 + record_points;
  Specimen file(small_ptau);
  SECTION("the stored challenge") { file.section(7)[offset + 216] ^= 1; }
  SECTION("an impossible hash state") { file.section(7)[offset + 200] = 129; }
  SECTION("points of 0xff") { std::ranges::fill(file.section(7).subspan(4, record_points), 0xff); }
  SECTION("the beacon's value") { file.section(7).back() ^= 1; }
  SECTION("the ceremony's power") { file.section(1)[40] = 5; }
  SECTION("no contribution") {
    std::ranges::fill(file.section(7), 0);
    file.resize_section(7, 4);
  }
  CHECK(failed_checks(file.validate()) == "contributions");
}

TEST_CASE("beta in G2 must be the twin of beta in G1") {
  require_group(Group::bn254_g2);
  Specimen file(small_ptau);
  std::ranges::copy(file.section(3).subspan(bn_g2, bn_g2), file.section(6).begin());
  CHECK(failed_checks(file.validate()) == "powers contributions");
}

TEST_CASE("a beacon past the limit is refused") {
  require_group(Group::bn254_g2);
  CHECK_THROWS_WITH(Specimen(small_ptau).validate({.structure = {.beacon_limit = 9}}),
                    ContainsSubstring("beacon of 2^10") && ContainsSubstring("--beacon-limit"));
}

TEST_CASE("a setup with tau = 1 is refused for that, also where preparing it left infinities") {
  require_group(Group::bn254_g2);
  Specimen file(small_ptau);
  for (const unsigned id : {2, 3}) {
    const auto powers = file.section(id);
    const std::size_t size = id == 3 ? bn_g2 : bn_g1;
    for (std::size_t i = size; i < powers.size(); ++i) powers[i] = powers[i - size];
  }
  std::ranges::fill(file.section(12).last(bn_g1), 0);
  const Report report = file.validate();
  CHECK(report.problems.at(0).check == Check::known_secret);
  CHECK_THAT(report.problems.at(0).message, ContainsSubstring("tau is 1"));
  CHECK(names_of(report.not_checked) == "powers lagrange");
}

TEST_CASE("a report says what it could not check") {
  require_group(Group::bn254_g2);
  Specimen file("plonk-zkey/plonk.zkey");
  CHECK_THAT(file.validate().notes.at(0), ContainsSubstring("not compared"));
  file.section(14)[bn_g1] ^= 1;  // Tau itself.
  CHECK(names_of(file.validate().not_checked) == "known_secret powers");
}

TEST_CASE("a tau of small order is refused") {
  require_group(Group::bn254_g2);
  Specimen file("plonk-zkey/plonk.zkey");
  const auto powers = file.section(14);
  std::ranges::copy(powers.first(bn_g1), &powers[4 * bn_g1]);
  const Report report = file.validate();
  CHECK(failed_checks(report) == "known_secret powers");
  CHECK(report.problems.at(0).index == 4);
}

TEST_CASE("swapped lines of Ethereum's setup are found, with or without its powers in G1") {
  require_group(Group::bls12_381_g2);
  constexpr std::size_t header = 8;
  constexpr std::size_t g1_line = 97;
  Specimen file(GENERATE("c-kzg/trusted_setup.txt", "c-kzg/trusted_setup_two_section.txt"));
  swap_records(std::span(file.bytes).subspan(header), g1_line, 100, 3000);
  CHECK_THAT(failed_checks(file.validate()), ContainsSubstring("lagrange"));
}

TEST_CASE("gnark's pairing lines must be those of its points") {
  require_group(Group::bn254_g2);
  Specimen file("gnark/bn254/srs_WriteRawTo.bin");
  file.bytes[file.bytes.size() - GENERATE(5'000, 25'000)] ^= 1;
  CHECK(failed_checks(file.validate()) == "consistency");
}

}  // namespace
}  // namespace pointmill::test
