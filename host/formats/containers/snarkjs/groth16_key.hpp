// What a Groth16 .zkey holds beside its points: the circuit's sizes, and its matrices A and B.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "host/formats/containers/snarkjs/file.hpp"
#include "pointmill/report.hpp"

namespace pointmill::formats {

struct CircuitSizes {
  Group g1;
  Group g2;
  std::uint64_t variables;      ///< The wires, with the constant 1. More than `public_inputs`.
  std::uint64_t public_inputs;  ///< The wires from 1 to this one.
  std::uint64_t domain;         ///< A power of two.
};

inline constexpr std::uint32_t coefficients_id = 4;

/// An entry of section 4, as it lies in the file.
struct Coefficient {
  std::uint32_t matrix;  ///< 0 for A, 1 for B.
  std::uint32_t constraint;
  std::uint32_t wire;
  std::array<std::uint8_t, scalar_size> value;  ///< Times 2^512 mod r, little-endian.
};

/// Its points come from `OpenedFile::reread`. `header_g1` has alpha, beta and delta, and
/// `header_g2` has beta, gamma and delta. The others are `IC`, `A`, `B1`, `B2`, `C` and `H`.
class Groth16Key {
 public:
  /// Takes `OpenedFile::stream`. Any other kind of file is an input error.
  explicit Groth16Key(const ByteStream& file);
  Groth16Key(const Groth16Key&) = delete;
  Groth16Key& operator=(const Groth16Key&) = delete;

  [[nodiscard]] const CircuitSizes& sizes() const { return sizes_; }
  /// As many as section 4 has room for.
  [[nodiscard]] std::uint64_t coefficient_count() const;

  /// Hands them over in blocks, in file order. A wrong count, an index out of range or a value of
  /// r or more is an input error.
  void read_coefficients(const std::function<void(std::span<const Coefficient>)>& receive);

  /// Those same faults, and infinity where it should not be or not where it should.
  std::vector<Problem> find_problems();

 private:
  /// Stops at the first fault.
  std::optional<Problem> scan(const std::function<void(std::span<const Coefficient>)>& receive);

  ByteStream stream_;
  SnarkjsFile file_;
  CircuitSizes sizes_;
  Chunk coefficients_;
};

}  // namespace pointmill::formats
