// snarkjs's JSON verifying keys and proofs, for Groth16, PLONK and fflonk.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/formats/structure.hpp"
#include "host/formats/text/text_reader.hpp"

namespace pointmill::formats {

/// The point, or list of points, in one member.
struct JsonPoints {
  std::string name;
  Group group;
  bool infinity_allowed = false;
  /// Uncompressed, in the group's default encoding. A point with a coordinate of p or more, or a z
  /// that is neither 0 nor 1, becomes a record that does not decode.
  Bytes records;
  std::vector<std::uint64_t> lines;
};

struct SnarkjsJson {
  std::string_view kind;  ///< Such as "snarkjs Groth16 proof" or "snarkjs Groth16 verifying key".
  Group g1;
  std::vector<JsonPoints> members;  ///< In file order. It has all that its kind should.
  Structure structure;

  /// Null if there is none.
  [[nodiscard]] const JsonPoints* find(std::string_view name) const;
};

/// A text with no "curve", such as rapidsnark's proof, is on the curve of `unnamed`, or else on
/// the one that the length of its numbers tells. Throws an input error that names the line.
SnarkjsJson read_snarkjs_json(TextReader& text, std::optional<Group> unnamed = {});

}  // namespace pointmill::formats
