// Small files of each prover, built from their layouts. Readers know these files by their points,
// so the points are real multiples of the generators.
#pragma once

#include <string>
#include <vector>

#include "tests/formats/reading.hpp"

namespace pointmill::test {

struct ProverSample {
  std::string kind;
  std::string outline;  ///< As `outline` gives it.
  Data data;
  /// From this length on, a part of it is still known for its kind.
  std::size_t known_from = 0;
  /// The lengths at which a part of it is a whole file of another kind or version.
  std::vector<std::size_t> whole_at;
};

/// These multiples of the generator, as records.
Data multiples(Group group, const PointFormat& format, const std::vector<std::uint64_t>& factors);

/// Each binary kind that the curve of `g1` has, in each form.
std::vector<ProverSample> prover_samples(Group g1);

/// A snarkjs Groth16 key, Groth16 proof, PLONK key and fflonk proof on BN254.
std::vector<ProverSample> snarkjs_json_samples();

}  // namespace pointmill::test
