// Groth16 keys, by themselves and against their circuits.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/structure/specimen.hpp"

namespace pointmill::test {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr std::string_view bls_key = "circom/bls12_381/circuit.zkey";
constexpr std::string_view bls_setup = "snarkjs/bls12_381_pow8_prepared.ptau";
constexpr std::string_view bls_circuit = "circom/bls12_381/circuit.r1cs";
constexpr std::size_t bls_g1 = 96;

ValidateOptions against(std::string_view circuit, std::string_view setup) {
  return {.structure = {.circuit = vector_path(circuit), .setup = vector_path(setup)}};
}

TEST_CASE("an honest key passes by itself, and lists the hashes that snarkjs prints") {
  require_group(Group::bn254_g2);
  const Report report = Specimen("circom/bn254/circuit.zkey").validate();
  CHECK(failed_checks(report).empty());
  CHECK(names_of(report.checks) == "points known_secret consistency contributions");
  CHECK(names_of(report.not_checked) == "circuit");
  REQUIRE(report.contributions.size() == 3);
  CHECK(report.contributions[1].name == "second");
  CHECK(report.contributions[1].hash.starts_with("f3f2e5b48c04ea6e"));
}

TEST_CASE("a key that nobody contributed to is forgeable") {
  require_group(Group::bn254_g2);
  const Report report = Specimen("circom/bn254/no_contribution.zkey").validate();
  CHECK(failed_checks(report) == "known_secret contributions");
  CHECK_THAT(report.problems.at(0).message,
             ContainsSubstring("gamma = delta") && ContainsSubstring("zkey contribute"));
}

TEST_CASE("a key with gamma = 0 is forgeable, also where infinity is allowed") {
  require_group(Group::bn254_g2);
  constexpr std::size_t g2_size = 128;
  Specimen file("circom/bn254/circuit.zkey");
  // Delta follows it, in G1 and in G2.
  std::ranges::fill(file.section(2).last(g2_size * 5 / 2).first(g2_size), 0);
  const Report report = Engine().validate(*open_points(file.save(), {.allow_infinity = true}));
  CHECK(failed_checks(report) == "known_secret");
  CHECK_THAT(report.problems.at(0).message, ContainsSubstring("gamma is 0"));
}

TEST_CASE("a key with alpha = 0 is forgeable, also where infinity is allowed") {
  require_group(Group::bn254_g2);
  constexpr std::size_t g1_size = 64;
  Specimen file("circom/bn254/circuit.zkey");
  // It is the first of the header's three points in G1 and three in G2.
  std::ranges::fill(file.section(2).last(9 * g1_size).first(g1_size), 0);
  const Report report = Engine().validate(*open_points(file.save(), {.allow_infinity = true}));
  CHECK(failed_checks(report) == "known_secret");
  CHECK_THAT(report.problems.at(0).message, ContainsSubstring("alpha is 0"));
}

TEST_CASE("a check that reads the setup twice refuses a pipe") {
  require_group(Group::bls12_381_g2);
  ValidateOptions options = against(bls_circuit, bls_setup);
  options.checks.soundness_bits = max_soundness_bits;
  options.structure.setup = "-";
  CHECK_THROWS_WITH(Specimen(bls_key).validate(options), ContainsSubstring("cannot be pipes"));
}

TEST_CASE("honest keys come from their circuits, also through bellman's format") {
  require_group(Group::bn254_g2);
  const Report report = Specimen("circom/bn254/via_bellman.zkey")
                            .validate(against("circom/bn254/circuit.r1cs",
                                              "hermez-ptau/powersOfTau28_hez_final_08.ptau"));
  CHECK(failed_checks(report).empty());
  CHECK(report.not_checked.empty());
  CHECK(report.error_log2 <= -128);

  require_group(Group::bls12_381_g2);
  ValidateOptions options = against(bls_circuit, bls_setup);
  options.checks.soundness_bits = 256;
  CHECK(failed_checks(Specimen(bls_key).validate(options, {.memory_limit = 128 << 10})).empty());
}

TEST_CASE("two valid points swapped in any query of a key are found") {
  require_group(Group::bls12_381_g2);
  const auto [id, failed] = GENERATE(table<unsigned, const char*>({{3, "circuit"},
                                                                   {5, "circuit"},
                                                                   {6, "consistency circuit"},
                                                                   {7, "consistency circuit"},
                                                                   {8, "circuit"},
                                                                   {9, "circuit"}}));
  Specimen file(bls_key);
  const auto points = file.section(id);
  const std::size_t size = id == 7 ? 2 * bls_g1 : bls_g1;
  std::vector<std::size_t> finite;
  for (std::size_t i = 0; i < points.size() / size; ++i) {
    if (std::ranges::max(points.subspan(i * size, size)) != 0) finite.push_back(i);
  }
  auto random = seeded_random();
  std::ranges::shuffle(finite, random);
  while (std::ranges::equal(points.subspan(finite.at(0) * size, size),
                            points.subspan(finite.at(1) * size, size))) {
    finite.erase(finite.begin());
  }
  swap_records(points, size, finite[0], finite[1]);
  CAPTURE(id, finite[0], finite[1]);
  CHECK(failed_checks(file.validate(against(bls_circuit, bls_setup))) == failed);
}

TEST_CASE("a changed bit in a key's header, matrices or first record is found") {
  require_group(Group::bls12_381_g2);
  constexpr std::size_t through_first_transcript = 64 + 4 + (5 * bls_g1) + 64;
  auto random = seeded_random();
  for (const unsigned id : {2, 2, 4, 4, 10, 10}) {
    Specimen file(bls_key);
    const auto data = file.section(id);
    const std::size_t offset = random() % (id == 10 ? through_first_transcript : data.size());
    data[offset] ^= 1 << (random() % 8);
    CAPTURE(id, offset);
    try {
      const Report report = file.validate(against(bls_circuit, bls_setup));
      CHECK_FALSE(report.valid());
    } catch (const Error& error) {
      CHECK(error.kind() == ErrorKind::input);
    }
  }
}

TEST_CASE("a key fails against a changed circuit or an unsound setup") {
  require_group(Group::bls12_381_g2);
  Specimen circuit(bls_circuit);
  Specimen setup(bls_setup);
  std::string cause;
  SECTION("the last value of matrix C") {
    circuit.section(2).last(scalar_size)[0] ^= 2;
    cause = "do not come from this circuit";
  }
  SECTION("the first value of matrix A") {
    circuit.section(2)[8] ^= 2;
    cause = "matrices";
  }
  SECTION("swapped powers") {
    swap_records(setup.section(2), bls_g1, 5, 6);
    cause = "tau_g1[5]";
  }
  SECTION("a point off the curve") {
    setup.section(14)[(70 * bls_g1) + 1] ^= 1;
    cause = "alpha_tau_g1_lagrange[70]";
  }
  SECTION("invalid points in both a contribution and beta") {
    std::ranges::fill(setup.section(7).subspan(4, bls_g1), 0xff);
    setup.section(6)[1] ^= 1;
    cause = "contribution 1 of 2";
  }
  SECTION("a false contribution") {
    setup.section(7).back() ^= 1;
    cause = "beacon";
  }
  const Report report =
      Specimen(bls_key).validate({.structure = {.circuit = circuit.save(), .setup = setup.save()}});
  CHECK(failed_checks(report) == "circuit");
  CHECK_THAT(report.problems.at(0).message, ContainsSubstring(cause));
}

TEST_CASE("files that do not belong with a key are refused, with the cause") {
  require_group(Group::bls12_381_g2);
  require_group(Group::bn254_g2);
  const auto [key, circuit, setup, cause] =
      GENERATE(table<std::string_view, std::string_view, std::string_view, const char*>({
          {bls_key, "circom/bn254/circuit.r1cs", bls_setup, "it is for bn254"},
          {bls_key, bls_circuit, "snarkjs/bn254_pow4_prepared.ptau", "it is for bn254"},
          {bls_key, bls_circuit, "snarkjs/bls12_381_pow8_phase1.ptau", "not prepared"},
          {bls_key, bls_circuit, bls_key, "takes a snarkjs .ptau"},
          {bls_key, bls_setup, bls_setup, "not a circom .r1cs"},
          {bls_setup, bls_circuit, bls_setup, "Groth16 .zkey"},
          {"circom/bn254/circuit.zkey", "circom/bn254/circuit.r1cs",
           "snarkjs/bn254_pow4_prepared.ptau", "too small"},
      }));
  CHECK_THROWS_WITH(Specimen(key).validate(against(circuit, setup)), ContainsSubstring(cause));
}

}  // namespace
}  // namespace pointmill::test
