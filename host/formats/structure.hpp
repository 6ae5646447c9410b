// What a container claims of its points beyond their validity. A reader states the claims, and
// host/jobs/verify checks them.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pointmill/files.hpp"

namespace pointmill::formats {

/// Consecutive points of a section. By default, its first one.
struct Slice {
  std::string section;
  Group group = Group::bls12_381_g1;
  std::uint64_t first = 0;
  std::uint64_t count = 1;
};

/// Each point is tau times the one before.
struct Powers {
  Slice points;
  bool from_generator = true;
};

/// The Lagrange form of the first `points.count` powers, in natural order.
struct LagrangeForm {
  Slice points;
  unsigned field_generator = 0;  ///< The root of unity is a power of this.
  /// The section of those powers. Empty if the file has none.
  std::string powers;
};

/// Points of G1 and G2 that are the same multiples of their bases, one by one.
struct Twins {
  Slice g1;
  Slice g2;
};

/// gnark's precomputed lines of a point of G2, as the file has them.
struct PairingLines {
  Slice point;
  Bytes table;
  bool descending = false;  ///< The order of the lines: descending in an SRS, ascending in a key.
};

/// e(g1, g2) as snarkjs writes it: 12 big-endian elements, in the order of its JSON.
struct PairingValue {
  std::string name;
  Slice g1;
  Slice g2;
  Bytes value;
};

/// The contributions of a snarkjs file: section 7 of a `.ptau`, or section 10 of a `.zkey`.
struct Ceremony {
  bool of_key = false;
  unsigned power = 0;  ///< These two are a `.ptau`'s.
  unsigned ceremony_power = 0;
  Bytes records;
  std::uint64_t offset = 0;  ///< Of `records` in the file.
};

/// One entry of Ethereum's `deposit_data.json`.
struct DepositRecord {
  std::array<std::uint8_t, 48> key{};
  std::array<std::uint8_t, 32> credentials{};
  std::uint64_t amount_gwei = 0;
  std::array<std::uint8_t, 96> signature{};
  std::array<std::uint8_t, 32> message_root{};
  std::array<std::uint8_t, 32> data_root{};
  std::array<std::uint8_t, 4> fork_version{};
  std::string network_name;  ///< Empty if the file has none. No root or signature covers it.
  std::uint64_t key_line = 0;
  std::uint64_t signature_line = 0;
};

struct Structure {
  std::vector<Slice> generators;  ///< Single points that must be their group's generator.
  std::vector<Powers> powers;
  std::vector<LagrangeForm> lagrange;
  /// It is a plain list that starts with the generator, so its `powers` are only a guess.
  bool presumed = false;
  std::optional<Slice> tau_g2;  ///< Where it is not the second of some `powers`.

  std::vector<Twins> twins;
  /// The bases are the groups' generators. Otherwise they are the first of `twins`.
  bool twins_of_generators = true;
  std::optional<Slice> alpha_g1;  ///< These four are a Groth16 key's, where it has them.
  std::optional<Slice> beta_g2;
  std::optional<Slice> gamma_g2;
  std::optional<Slice> delta_g2;

  std::vector<PairingLines> lines;
  std::optional<PairingValue> pairing_value;
  std::optional<Ceremony> ceremony;
  std::vector<DepositRecord> deposits;  ///< A file that has these has no other structure.

  /// Whether the reader checks counts, indices or where infinity lies, and what it found. Unlike
  /// all the above, which are known once the file is open, these are complete when it is read.
  bool reader_checks = false;
  std::vector<Problem> problems;

  std::vector<std::string> notes;  ///< On what the reader passed over, for `Report::notes`.
};

inline constexpr const char* plonk_key_note =
    "The key's commitments and polynomials were not compared with each other or with a circuit.";

/// What `open_points` returns.
class StructuredFile : public PointFile {
 public:
  /// Empty for a plain list, and where a section or a range was picked.
  [[nodiscard]] virtual const Structure& structure() const = 0;
  /// Reads a slice of the structure again. A pipe that has a structure is copied for this.
  [[nodiscard]] virtual std::unique_ptr<PointSource> reread(const Slice& slice) const = 0;
};

}  // namespace pointmill::formats
