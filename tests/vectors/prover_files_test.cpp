// Files from halo2, gnark, bellman, arkworks, snarkjs, Barretenberg and EigenDA: each opens with no
// option, and a change that leaves every point valid fails the check that it should.
#include <algorithm>

#include "host/types/pairing_groups.hpp"
#include "tests/vectors/common.hpp"

namespace pointmill::test {
namespace {

using CheckList = std::vector<Check>;

Bytes prover_file(const std::string& name) { return read_file(vector_path("provers/" + name)); }

Report report_on(ByteView content, const std::string& tau_g2 = "",
                 const PointFileOptions& options = {}) {
  const ScratchFolder folder;
  ValidateOptions checks;
  checks.structure.tau_g2 = tau_g2;
  return Engine({.backend = Backend::cpu})
      .validate(*open_points(folder.write("file", content), options), checks);
}

/// The checks that fail in a file whose points are all valid.
CheckList failures_of(ByteView content, const std::string& tau_g2 = "") {
  const Report report = report_on(content, tau_g2);
  CHECK(report.invalid_count == 0);
  CheckList failed;
  for (const Problem& problem : report.problems) {
    if (std::ranges::count(failed, problem.check) == 0) failed.push_back(problem.check);
  }
  return failed;
}

Bytes with_copy(Bytes bytes, std::size_t from, std::size_t to, std::size_t size) {
  std::copy_n(&bytes.at(from), size, &bytes.at(to));
  return bytes;
}

TEST_CASE("every prover's file opens with no option, on its curve, and is valid") {
  struct Known {
    std::string name;
    std::string_view kind;
    std::string_view curve;
    Check check;  ///< One that must have run.
  };
  using enum Check;
  constexpr std::string_view groth16_vk = "gnark Groth16 verifying key";
  constexpr std::string_view groth16_pk = "gnark Groth16 proving key";
  constexpr std::string_view dump = "gnark Groth16 proving key dump";
  const std::vector<Known> all{
      {"arkworks/spend_bls12377.vk", "arkworks Groth16 verifying key", "bls12-377", known_secret},
      {"aztec/bn254_g1.dat", "Barretenberg powers", "bn254", known_secret},
      {"aztec/bn254_g2.dat", "Barretenberg tau G2", "bn254", known_secret},
      {"bellman/phase2_bls12381.params", "bellman parameters", "bls12-381", consistency},
      {"eigenda/g1.point", "EigenDA powers", "bn254", known_secret},
      {"gnark/generated/groth16_bls12381.pk", groth16_pk, "bls12-381", consistency},
      {"gnark/generated/groth16_bls12381_dump.pk", dump, "bls12-381", consistency},
      {"gnark/generated/groth16_bn254_dump.pk", dump, "bn254", consistency},
      {"gnark/generated/groth16_bn254_raw.pk", groth16_pk, "bn254", consistency},
      {"gnark/generated/plonk_bls12381_raw.pk", "gnark PLONK proving key", "bls12-381", lagrange},
      {"gnark/generated/plonk_bn254.pk", "gnark PLONK proving key", "bn254", lagrange},
      {"gnark/groth16_2024.vk", groth16_vk, "bn254", consistency},
      {"gnark/groth16_bls12381.vk", groth16_vk, "bls12-381", consistency},
      {"gnark/groth16_bn254_commit.vk", groth16_vk, "bn254", consistency},
      {"gnark/groth16_cubic.pk", groth16_pk, "bn254", consistency},
      {"gnark/groth16_cubic.vk", groth16_vk, "bn254", consistency},
      {"gnark/plonk_bls12381.vk", "gnark PLONK verifying key", "bls12-381", consistency},
      {"gnark/plonk_bn254_commit.vk", "gnark PLONK verifying key", "bn254", consistency},
      {"halo2/k3.srs", "halo2 parameters", "bn254", lagrange},
      {"snarkjs/plonk_verification_key.json", "snarkjs PLONK verifying key", "bn254", known_secret},
      {"../circom/bn254/verification_key.json", "snarkjs Groth16 verifying key", "bn254",
       consistency},
      {"../circom/bls12_381/verification_key.json", "snarkjs Groth16 verifying key", "bls12-381",
       consistency},
      {"../circom/bls12_381/proof.json", "snarkjs Groth16 proof", "bls12-381", points}};
  Engine engine({.backend = Backend::cpu});
  for (const Known& known : all) {
    const Group g1 = std::ranges::find(groups(), known.curve, &GroupInfo::curve)->group;
    if (!info(g1).built || !info(g2_of(g1)).built) continue;
    CAPTURE(known.name);
    const auto file = open_points(vector_path("provers/" + known.name));
    CHECK(file->kind() == known.kind);
    CHECK(info(file->group()).curve == known.curve);
    const Report report = engine.validate(*file);
    CHECK(report.valid());
    CHECK(std::ranges::count(report.checks, known.check) == 1);
  }
}

TEST_CASE("halo2's powers and Lagrange points are checked, in either form") {
  require_group(Group::bn254_g2);
  const Bytes raw = prover_file("halo2/k3.srs");
  CHECK(std::ranges::count(failures_of(with_copy(raw, 4 + (3 * 64), 4 + (5 * 64), 64)),
                           Check::powers) == 1);
  CHECK(failures_of(with_copy(raw, 4 + (8 * 64), 4 + (9 * 64), 64)) == CheckList{Check::lagrange});

  Engine engine({.backend = Backend::cpu});
  const ConvertOptions options{.format = {Encoding::montgomery}, .output = {Encoding::pasta}};
  Bytes compressed(raw.begin(), raw.begin() + 4);
  append(compressed, engine.convert(Group::bn254_g1, ByteView(raw).subspan(4, 1024), options));
  append(compressed, engine.convert(Group::bn254_g2, ByteView(raw).last(256), options));
  CHECK(failures_of(compressed).empty());
  compressed[4 + (9 * 32) + 31] ^= 0x80;
  CHECK(failures_of(compressed) == CheckList{Check::lagrange});
}

TEST_CASE("a Groth16 key's known secrets and twins are checked") {
  require_group(Group::bn254_g2);
  const Bytes key = prover_file("gnark/groth16_cubic.vk");
  CHECK(failures_of(with_copy(key, 224, 128, 64)) == CheckList{Check::known_secret});  // gamma
  CHECK(failures_of(with_copy(key, 0, 192, 32)) == CheckList{Check::consistency});  // delta in G1
  const Bytes proving = prover_file("gnark/groth16_cubic.pk");
  const std::size_t a = 169 + (3 * 64) + 4;
  const std::size_t b1 = a + (proving[a - 1] * std::size_t{64}) + 4;
  CHECK(failures_of(with_copy(proving, a, b1, 64)) == CheckList{Check::consistency});
  CHECK(failures_of(read_file(vector_path("circom/bn254/no_contribution_key.json"))) ==
        CheckList{Check::known_secret});

  Json json = read_json("circom/bn254/verification_key.json");
  json["vk_alpha_1"] = json["IC"][0];
  const std::string text = json.dump();
  CHECK(failures_of(Bytes(text.begin(), text.end())) == CheckList{Check::consistency});
}

TEST_CASE("a PLONK key's pairing lines are checked") {
  require_group(Group::bn254_g2);
  Bytes key = prover_file("gnark/plonk_bn254_commit.vk");
  key.at(20'000) ^= 1;
  CHECK(failures_of(key) == CheckList{Check::consistency});
}

TEST_CASE("powers with no header are checked against tau G2") {
  require_group(Group::bn254_g2);
  const Bytes powers = prover_file("aztec/bn254_g1.dat");
  const std::string tau_g2 = vector_path("provers/aztec/bn254_g2.dat");
  CHECK(report_on(powers).not_checked == CheckList{Check::powers});
  CHECK(std::ranges::count(report_on(powers, tau_g2).checks, Check::powers) == 1);
  CHECK(failures_of(powers, tau_g2).empty());
  CHECK(failures_of(with_copy(powers, 640, 6400, 64), tau_g2) == CheckList{Check::powers});
  CHECK(failures_of(with_copy(powers, 0, 64, 64)) == CheckList{Check::known_secret});
  CHECK(failures_of(prover_file("eigenda/g1.point"), tau_g2) == CheckList{Check::powers});
}

TEST_CASE("a plain list that starts with the generator is a setup only on request") {
  require_group(Group::bn254_g2);
  const Bytes list = with_copy(prover_file("aztec/bn254_g1.dat"), 0, 64, 64);
  const PointFileOptions plain{.group = Group::bn254_g1};
  const Report report = report_on(list, "", plain);
  CHECK((report.valid() && report.not_checked == CheckList{Check::powers}));
  CHECK_FALSE(report_on(list, vector_path("provers/aztec/bn254_g2.dat"), plain).valid());
}

}  // namespace
}  // namespace pointmill::test
