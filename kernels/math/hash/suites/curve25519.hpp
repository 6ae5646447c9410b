// The constants of hashing and of uniform encodings on curve25519.
// Written by tools/derive_constants.py: change that, not this.
#pragma once

#include "kernels/math/curve/parameters/curve25519.hpp"
#include "kernels/math/hash/suite.hpp"

namespace pointmill::kernels::inline PM_TARGET {

template <>
struct Suite<curves::curve25519> {
  using Hash = Sha512;
  static constexpr auto chunk_size = size_t{48};
  using Isogenous = curves::curve25519;
  static constexpr auto montgomery_a = element<4>("76d06");
  static constexpr auto lift = Lift::low_order;
  /// x and y of the seven finite points whose order divides 8.
  static constexpr auto low_order =
      std::array{element<4>("2b62f409c0b00d31a85bdd479637b485156f4a9ca58e00c15962ebe627281031"),
                 element<4>("46ce3ed6a9617c5ad6b7d3eb19d74ba86cc403d6127fe4b29778eb7c6daf84d3"),
                 element<4>("2aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaad2452"),
                 element<4>("6be4f497f9a9c2afc21fa77ad7f4a6ef635a11c7284a9363e9a248ef9c884415"),
                 element<4>("1bc4a7b87f8cd833138c7036f06eeaf069a2e47005c7b5bcf36fb4e6742c0c3"),
                 element<4>("173a6c76c2ba719bce3935ffba04afeadf5bbcb971559722f0efc7bdfb7f9a36"),
                 element<4>("2aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaad2451"),
                 element<4>("0"),
                 element<4>("1bc4a7b87f8cd833138c7036f06eeaf069a2e47005c7b5bcf36fb4e6742c0c3"),
                 element<4>("68c593893d458e6431c6ca0045fb501520a443468eaa68dd0f103842048065b7"),
                 element<4>("2aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaad2452"),
                 element<4>("141b0b6806563d503de05885280b59109ca5ee38d7b56c9c165db7106377bbd8"),
                 element<4>("2b62f409c0b00d31a85bdd479637b485156f4a9ca58e00c15962ebe627281031"),
                 element<4>("3931c129569e83a529482c14e628b457933bfc29ed801b4d6887148392507b1a")};
};

}  // namespace pointmill::kernels::inline PM_TARGET
