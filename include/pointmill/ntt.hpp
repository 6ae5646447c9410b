// The options of `Engine::ntt`.
#pragma once

#include <cstdint>

#include "pointmill/types.hpp"

namespace pointmill {

/// The transform of n scalars v is the n values of sum v[j] x^j at x = coset root^i, for i from 0.
struct NttOptions {
  bool inverse = false;  ///< Undo the transform that the other options describe.
  Bytes coset;           ///< A big-endian scalar other than 0. Empty: 1.
  /// The root is generator^((r - 1) / n). 0: `ntt_generator`. snarkjs takes 5, and halo2 on
  /// BN254 7.
  std::uint64_t generator = 0;
  Bytes root;               ///< In place of `generator`: a big-endian scalar of order n.
  std::uint64_t batch = 1;  ///< Splits the scalars into this many equal vectors.
  ScalarEncoding encoding = ScalarEncoding::big_endian;  ///< Of the input and the output.
  bool strict = false;  ///< Refuse values of r and above, which are otherwise reduced.
};

/// That of gnark and arkworks: 5 on BN254, Pallas and Vesta, 7 on BLS12-381 and 22 on BLS12-377.
/// Throws a usage error unless the group `has_ntt`.
std::uint64_t ntt_generator(Group group);

}  // namespace pointmill
