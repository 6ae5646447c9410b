// Groth16 proofs and verifying keys on BN254 and BLS12-381, and snarkjs's JSON for them.
#pragma once

#include <string>
#include <string_view>

#include "pointmill/types.hpp"

namespace pointmill {

/// The format of the points below: big-endian x and y, c1 before c0. On BN254 it is EIP-197's.
inline constexpr PointFormat proof_format{Encoding::standard, Form::uncompressed};

struct Proof {
  Group group = Group::bn254_g1;  ///< G1 of the curve.
  Bytes a;
  Bytes b;  ///< In G2.
  Bytes c;
  Bytes public_inputs;  ///< Big-endian scalars, without the constant 1.
};

struct VerifyingKey {
  Group group = Group::bn254_g1;  ///< G1 of the curve.
  Bytes alpha;
  Bytes beta;  ///< This and the next two are in G2.
  Bytes gamma;
  Bytes delta;
  Bytes inputs;  ///< snarkjs's IC: a point for the constant 1, and one for each public input.
};

struct ProofOptions {
  /// Use a key in which two of beta, gamma and delta are equal up to sign, under which anyone can
  /// prove anything. snarkjs's keys are such until someone contributes.
  bool allow_insecure_key = false;
  /// A bad proof is missed with probability at most 2^-soundness_bits. From 1.
  unsigned soundness_bits = 128;
};

/// The texts of snarkjs's `proof.json` and `public.json`.
std::string proof_json(const Proof& proof);
std::string public_json(const Proof& proof);

/// These read the same texts, and `verification_key.json`. They check the syntax only, and throw an
/// input error that names the place. `group` serves a proof that names no curve, as rapidsnark's.
Proof parse_proof(std::string_view proof_text, std::string_view public_text,
                  Group group = Group::bn254_g1);
VerifyingKey parse_verifying_key(std::string_view text);

/// The same from files.
Proof read_proof(const std::string& proof_path, const std::string& public_path,
                 Group group = Group::bn254_g1);
VerifyingKey read_verifying_key(const std::string& path);

}  // namespace pointmill
