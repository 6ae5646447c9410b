// Options of the engine's pairing checks and BLS signatures. Set their members by name.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "pointmill/options.hpp"
#include "pointmill/types.hpp"

namespace pointmill {

struct PairingOptions {
  PointFormat g1_format;
  PointFormat g2_format;
  Checks checks;
  Membership membership = Membership::tested;
  /// How many consecutive pairs each product has. Together they take all the pairs. Empty: one
  /// product of them all.
  std::vector<std::uint64_t> lengths;
};

/// The domain separation tag of Ethereum's signatures.
inline constexpr std::string_view ethereum_dst = "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_";

/// BLS signatures on BLS12-381, with keys in G1 and signatures in G2.
struct SignatureOptions {
  std::string dst{ethereum_dst};
  PointFormat key_format;  ///< These two describe buffers; a `PointSource` names its own.
  PointFormat signature_format;
  /// `soundness_bits` bounds all of a call's errors together. A key is never allowed to be
  /// infinity, and keys and signatures may repeat, whatever this says.
  Checks checks;
};

}  // namespace pointmill
