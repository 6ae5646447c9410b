// The constants of hashing and of uniform encodings on secp256k1.
// Written by tools/derive_constants.py: change that, not this.
#pragma once

#include "kernels/math/curve/parameters/secp256k1.hpp"
#include "kernels/math/hash/suite.hpp"

namespace pointmill::kernels::inline PM_TARGET {

template <>
struct Suite<curves::secp256k1> {
  using Hash = Sha256;
  static constexpr auto chunk_size = size_t{48};
  struct Isogenous {
    using Prime = curves::secp256k1_field;
    static constexpr auto degree = 1U;
    static constexpr auto a =
        element<4>("3f8731abdd661adca08a5558f0f5d272e953d363cb6f0e5d405447c01a444533");
    static constexpr auto b = element<4>("6eb");
  };
  struct Isogeny {
    static constexpr auto kernel =
        std::array{element<4>("76d6e37b21c1ee0efbe2596a8daa112a0369b5b20faf20dde2952b309546368a"),
                   element<4>("1")};
    static constexpr auto x_numerator =
        std::array{element<4>("8e38e38e38e38e38e38e38e38e38e38e38e38e38e38e38e38e38e38daaaaa8c7"),
                   element<4>("7d3d4c80bc321d5b9f315cea7fd44c5d595d2fc0bf63b92dfff1044f17c6581"),
                   element<4>("534c328d23f234e6e2a413deca25caece4506144037c40314ecbd0b53d9dd262"),
                   element<4>("8e38e38e38e38e38e38e38e38e38e38e38e38e38e38e38e38e38e38daaaaa88c")};
    static constexpr auto y_numerator =
        std::array{element<4>("4bda12f684bda12f684bda12f684bda12f684bda12f684bda12f684b8e38e23c"),
                   element<4>("c75e0c32d5cb7c0fa9d0a54b12a0a6d5647ab046d686da6fdffc90fc201d71a3"),
                   element<4>("29a6194691f91a73715209ef6512e576722830a201be2018a765e85a9ecee931"),
                   element<4>("2f684bda12f684bda12f684bda12f684bda12f684bda12f684bda12f38e38d84")};
  };
  struct DualIsogeny {
    static constexpr auto kernel =
        std::array{element<4>("830db42c4a14b0a5ac09e231d0c74f9ca9876e19fac59fb609ce46ef2393409c"),
                   element<4>("1")};
    static constexpr auto x_numerator =
        std::array{element<4>("54"),
                   element<4>("a4607468f701c68840f0c9f3c7c6a43a854a4eacfb32e30c5fec55a7cf345395"),
                   element<4>("61b68589429614b5813c463a18e9f39530edc33f58b3f6c139c8ddf47268509"),
                   element<4>("1")};
    static constexpr auto y_numerator =
        std::array{element<4>("1c"),
                   element<4>("b98d84f79623cf7c76743bbc1818950b7dbb95239457e7d620086d9282a06aa6"),
                   element<4>("89291c84de3e11f1041da6957255eed5fc964a4df050df221d6ad4ce6ab9c5a5"),
                   element<4>("1")};
  };
  struct Sswu {
    static constexpr auto signs = Signs::rfc;
    static constexpr auto z =
        element<4>("fffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc24");
    /// The map's poles go to x = b / (pole a).
    static constexpr auto pole =
        element<4>("fffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc24");
    /// A root of the norm of z over non_square.
    static constexpr auto z_root =
        element<4>("ce020cfd8dbfec1a852ec04c707bd50113e7b0ff58b87622d798d636cfc3b1d6");
    static constexpr auto minus_a_over_b =
        element<4>("77a706550b266497a771af00d12c870954b8415cbed64e7baeded9a6d06d8633");
  };
  static constexpr auto lift = Lift::dual_isogeny;
  /// 1 / 3 modulo r.
  static constexpr auto lift_multiplier =
      hex<4>("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa9d1c9e899ca306ad27fe1945de0242b81");
  /// (sqrt(-3) - 1) / 2 and its square, where sqrt(-3) is itself a square.
  static constexpr auto swift_cube_roots =
      std::array{element<4>("851695d49a83f8ef919bb86153cbcb16630fb68aed0a766a3ec693d68e6afa40"),
                 element<4>("7ae96a2b657c07106e64479eac3434e99cf0497512f58995c1396c28719501ee")};
  static constexpr auto swift_half =
      element<4>("7fffffffffffffffffffffffffffffffffffffffffffffffffffffff7ffffe18");
};

}  // namespace pointmill::kernels::inline PM_TARGET
