// The steps of a curve's optimal ate pairing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "kernels/api/steps.hpp"

namespace pointmill::kernels {

/// Products of Miller loops, before their final exponentiation. Targets agree only on what
/// `not_one` says of them.
using PairingValues = Buffer<struct MillerValue>;

/// Cuts a list into runs: run k ends before item `ends[k]`, and starts where run k - 1 ends. A run
/// may be empty, and the last one ends with the list.
using RunEnds = std::span<const std::uint32_t>;

/// Either group of the curve names these steps. Points come from the `PointSteps` of G1 and of G2,
/// and are in their subgroups; on others the results are unspecified. Nothing is constant-time.
class PairingSteps : public Steps {
 public:
  static constexpr std::string_view kind = "pairing";

  /// For each run, the product of the Miller loops of its pairs (g1[i], g2[i]). A pair with
  /// infinity counts as 1.
  virtual PairingValues miller_loops(const Points& g1, const Points& g2, RunEnds ends) = 0;
  /// The product of each run.
  virtual PairingValues products(const PairingValues& values, RunEnds ends) = 0;
  /// The values that the final exponentiation does not take to 1, ascending.
  virtual Indices not_one(const PairingValues& values) = 0;

  /// The runs whose product of pairings is not 1, ascending. Vector lanes and GPU threads work on
  /// several runs at once, so one call for all checks is much quicker than a call for each.
  Indices failing_products(const Points& g1, const Points& g2, RunEnds ends) {
    return not_one(miller_loops(g1, g2, ends));
  }

  /// Values as bytes that any target's `read` takes, back to back.
  virtual Bytes write(const PairingValues& values) = 0;
  virtual PairingValues read(ByteView records) = 0;

  /// Whether `table` holds the lines that gnark precomputes for `g2`, one point. An SRS lists them
  /// by `descending` bits of the loop, and a PLONK key by ascending ones.
  virtual bool has_gnark_lines(const Points& g2, ByteView table, bool descending) = 0;
  /// The final exponentiation of each value, to the power that snarkjs uses: 12 big-endian
  /// elements, in the order of its JSON. Of one Miller loop, that is `vk_alphabeta_12`.
  virtual Bytes snarkjs_values(const PairingValues& values) = 0;
};

}  // namespace pointmill::kernels
