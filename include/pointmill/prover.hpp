// A Groth16 prover for circom circuits.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "pointmill/engine.hpp"
#include "pointmill/proofs.hpp"

namespace pointmill {

namespace detail {
class ProvingKey;
}

/// A snarkjs `.zkey` on BN254 or BLS12-381, validated once and kept where proofs are made. Copies
/// share the key. It may be used from several threads at once, and may outlive its engine.
///
/// Where the key does not fit the engine's memory limit, each proof reads and validates its points
/// again, and the file must stay as it is.
///
/// Each proof is blinded with fresh randomness, and verified before it is returned. The library's
/// copies of the witness are wiped. Proving is not constant-time.
class Prover {
 public:
  /// Throws `InvalidPoints` if the key has any. `loading` follows this call alone, while a watch
  /// on `engine` also follows every proof.
  Prover(const Engine& engine, const std::string& zkey_path, const Checks& checks = {},
         Watch loading = {});

  /// This prover with its calls watched, as by `Engine::watched`.
  [[nodiscard]] Prover watched(Watch watch) const;

  /// From a scalar below r for each wire, the first of which is 1. A witness that breaks the
  /// circuit is an `Error` of kind `invalid_witness`, and one of the wrong length of kind `input`.
  [[nodiscard]] Proof prove(ByteView witness,
                            ScalarEncoding encoding = ScalarEncoding::big_endian) const;
  /// From the bytes of a `.wtns` file.
  [[nodiscard]] Proof prove_wtns(ByteView wtns) const;
  /// From a `.wtns` file. The path "-" is standard input.
  [[nodiscard]] Proof prove_file(const std::string& wtns_path) const;

  [[nodiscard]] const VerifyingKey& verifying_key() const;
  [[nodiscard]] std::uint64_t wires() const;  ///< The constant 1 included.
  [[nodiscard]] std::uint64_t public_inputs() const;
  [[nodiscard]] std::string_view backend() const;

 private:
  std::shared_ptr<detail::EngineState> state_;
  std::shared_ptr<const detail::ProvingKey> key_;
};

}  // namespace pointmill
