// A circom circuit: the matrices A, B and C of its constraints.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "host/formats/containers/snarkjs/file.hpp"

namespace pointmill::formats {

struct MatrixEntry {
  std::uint32_t matrix = 0;  ///< 0 for A, 1 for B, 2 for C.
  std::uint32_t constraint = 0;
  std::uint32_t wire = 0;
  std::array<std::uint8_t, scalar_size> value{};  ///< Little-endian.
};

class R1csFile {
 public:
  explicit R1csFile(const std::string& path);
  R1csFile(const R1csFile&) = delete;
  R1csFile& operator=(const R1csFile&) = delete;

  /// The entries of A, B and C in the first constraint, then those in the second, and so on.
  std::optional<MatrixEntry> next();

  Group g1 = Group::bn254_g1;
  std::uint32_t wires = 0;
  std::uint32_t public_wires = 0;  ///< Outputs and inputs. They follow wire 0, the constant 1.
  std::uint32_t constraints = 0;

 private:
  ByteStream stream_;
  SnarkjsFile file_;
  Chunk entries_;
  std::uint64_t rows_started_ = 0;  ///< Three for each constraint.
  std::uint32_t left_in_row_ = 0;
};

}  // namespace pointmill::formats
