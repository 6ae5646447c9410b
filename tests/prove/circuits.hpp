// The circom circuits among the vectors.
#pragma once

#include <string>

#include "host/types/pairing_groups.hpp"
#include "tests/jobs/fixtures.hpp"

namespace pointmill::test {

/// A folder with a key, a witness, and snarkjs's verifying key and proof.
struct Circuit {
  Circuit(Group of, std::string_view name) : group(of) {
    require_group(group);
    require_group(g2_of(group));
    const std::string curve = group == Group::bn254_g1 ? "bn254" : "bls12_381";
    folder =
        name == "circom" ? "circom/" + curve : "groth16-zkey/" + curve + "/" + std::string(name);
    proof_name = name == "circom" ? "proof.json" : "circom.proof";
  }

  [[nodiscard]] std::string path(const std::string& file) const {
    return vector_path(folder + "/" + file);
  }
  [[nodiscard]] std::string text(const std::string& file) const {
    const Bytes bytes = read_file(path(file));
    return {bytes.begin(), bytes.end()};
  }
  [[nodiscard]] VerifyingKey key() const {
    return read_verifying_key(path("verification_key.json"));
  }
  [[nodiscard]] Proof proof() const { return read_proof(path(proof_name), path("public.json")); }
  /// Little-endian.
  [[nodiscard]] Bytes witness() const { return read_scalars(path("witness.wtns")).bytes; }

  Group group;
  std::string folder;
  std::string proof_name;
};

inline constexpr Group groth16_groups[] = {Group::bn254_g1, Group::bls12_381_g1};

}  // namespace pointmill::test
