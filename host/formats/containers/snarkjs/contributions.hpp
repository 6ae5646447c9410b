// The records of a snarkjs ceremony.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "host/formats/structure.hpp"

namespace pointmill::formats {

/// A contribution whose secrets come from 2^log2_iterations rounds of SHA-256 on a public value.
struct Beacon {
  unsigned log2_iterations = 0;
  ByteView value;
};

/// Refers to `Ceremony::records`. A `.ptau` has the secrets tau, alpha and beta, and a `.zkey`
/// delta.
struct ContributionRecord {
  /// In the `snarkjs` encoding. Each secret's value after it, then s and s x for each secret x.
  Bytes g1;
  /// A `.ptau`'s tau and beta after it. Then T x for each secret.
  Bytes g2;
  ByteView hash_state;  ///< Empty in a `.zkey`.
  ByteView hash;        ///< A `.ptau`'s next challenge, or a `.zkey`'s transcript.
  std::string name;
  std::optional<Beacon> beacon;
};

struct Contributions {
  ByteView circuit_hash;  ///< Empty in a `.ptau`.
  std::vector<ContributionRecord> records;
};

/// Throws an input error, which starts with `file_name`, if the records are malformed.
Contributions parse_contributions(const Ceremony& ceremony, Group g1, Group g2,
                                  const std::string& file_name);

}  // namespace pointmill::formats
