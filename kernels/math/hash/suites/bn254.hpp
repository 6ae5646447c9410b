// The constants of hashing and of uniform encodings on bn254.
// Written by tools/derive_constants.py: change that, not this.
#pragma once

#include "kernels/math/curve/parameters/bn254.hpp"
#include "kernels/math/hash/suite.hpp"

namespace pointmill::kernels::inline PM_TARGET {

template <>
struct Suite<curves::bn254_g1> {
  using Hash = Sha256;
  static constexpr auto chunk_size = size_t{48};
  struct Svdw {
    static constexpr auto signs = Signs::rfc;
    static constexpr auto z = element<4>("1");
    static constexpr auto c1 = element<4>("4");
    static constexpr auto c2 =
        element<4>("183227397098d014dc2822db40c0ac2ecbc0b548b438e5469e10460b6c3e7ea3");
    static constexpr auto c3 = element<4>("16789af3a83522eb353c98fc6b36d713d5d8d1cc5dffffffa");
    static constexpr auto c4 =
        element<4>("10216f7ba065e00de81ac1e7808072c9dd2b2385cd7b438469602eb24829a9bd");
  };
};

template <>
struct Suite<curves::bn254_g2> {
  using Hash = Sha256;
  static constexpr auto chunk_size = size_t{48};
  struct Svdw {
    static constexpr auto signs = Signs::rfc;
    static constexpr auto z = element<4>("1", "0");
    static constexpr auto c1 =
        element<4>("2b149d40ceb8aaae81be18991be06ac3b5b4c5e559dbefa33267e6dc24a138e6",
                   "9713b03af0fed4cd2cafadeed8fdf4a74fa084e52d1852e4a2bd0685c315d2");
    static constexpr auto c2 =
        element<4>("183227397098d014dc2822db40c0ac2ecbc0b548b438e5469e10460b6c3e7ea3", "0");
    static constexpr auto c3 =
        element<4>("29fd332ab7260112b801fa95b21af64e2e6da55f90a3e510fcbe57377b5ca1ec",
                   "303d1eff1426764bf8408aee24ba0b865e76f77b1267a846b1e9154d01565034");
    static constexpr auto c4 =
        element<4>("17365bbe63b1d2078632fe0eb2ac5a41b4e6a9c08b98676721010b008d4eaf99",
                   "f57ffe5fc79e19cd689d7aa4209cad8fe164d7f4694786b388732a995d03755");
  };
};

}  // namespace pointmill::kernels::inline PM_TARGET
