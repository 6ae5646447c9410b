// The constants of hashing and of uniform encodings on p256.
// Written by tools/derive_constants.py: change that, not this.
#pragma once

#include "kernels/math/curve/parameters/p256.hpp"
#include "kernels/math/hash/suite.hpp"

namespace pointmill::kernels::inline PM_TARGET {

template <>
struct Suite<curves::p256> {
  using Hash = Sha256;
  static constexpr auto chunk_size = size_t{48};
  using Isogenous = curves::p256;
  struct Sswu {
    static constexpr auto signs = Signs::rfc;
    static constexpr auto z =
        element<4>("ffffffff00000001000000000000000000000000fffffffffffffffffffffff5");
    /// The map's poles go to x = b / (pole a).
    static constexpr auto pole =
        element<4>("ffffffff00000001000000000000000000000000fffffffffffffffffffffff5");
    /// A root of the norm of z over non_square.
    static constexpr auto z_root =
        element<4>("25ac71c31e27646736870398ae7f554d8472e008b3aa2a49d332cbd81bcc3b80");
    static constexpr auto minus_a_over_b =
        element<4>("2dae530220a2913b8c3a121f7b3d0c92155cd54848f82bdfe43087fdf358cf1");
  };
  static constexpr auto lift = Lift::identity;
};

}  // namespace pointmill::kernels::inline PM_TARGET
