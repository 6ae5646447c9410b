// The parameters of bn254.
// Written by tools/derive_constants.py: change that, not this.
#pragma once

#include "kernels/math/curve/curve.hpp"

namespace pointmill::kernels::inline PM_TARGET::curves {

struct bn254_field {
  static constexpr auto modulus =
      hex<4>("30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47");
  /// Also i^2 in the quadratic extension.
  static constexpr auto non_square = -1;
};

struct bn254 {
  using Prime = bn254_field;
  static constexpr auto family = Family::bn;
  static constexpr auto z_magnitude = std::uint64_t{0x44e992b44a6909f1};
  static constexpr auto z_is_negative = false;
  static constexpr auto order =
      hex<4>("30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001");
  static constexpr auto arkworks_uses_zcash = false;
  /// a0, b0, a1, b1 modulo 2^128, with a + b lambda = 0 modulo r.
  static constexpr auto glv_basis =
      std::array{hex<2>("89d3256894d213e3"), hex<2>("90b27db71147a6037dee441482b0eed8"),
                 hex<2>("6f4d8248eeb859fd0be4e1541221250b"), hex<2>("89d3256894d213e3")};
  /// The coordinates of (2^320, 0) in that basis.
  static constexpr auto glv_shares =
      std::array{hex<4>("2d91d232ec7e0b3d76eb9c714773a6ef3"),
                 hex<4>("24ccef014a773d2cf7a7bd9d4391eb18da5e38cfb5eaa26da")};
};

struct bn254_g1 : bn254 {
  static constexpr auto degree = 1U;
  static constexpr auto b = element<4>("3");
  static constexpr auto generator = std::array{element<4>("1"), element<4>("2")};
  static constexpr auto cofactor_is_one = true;
  static constexpr auto cofactor_is_odd = true;
  /// (beta x, y) = [lambda](x, y) on the group.
  static constexpr auto beta = element<4>("59e26bcea0d48bacd4f263f1acdb5c4f5763473177fffffe");
  static constexpr auto tate_filter = TateFilter::none;
  static constexpr auto tate_coefficient_bits = 0U;
};

struct bn254_g2 : bn254 {
  static constexpr auto degree = 2U;
  static constexpr auto b =
      element<4>("2b149d40ceb8aaae81be18991be06ac3b5b4c5e559dbefa33267e6dc24a138e5",
                 "9713b03af0fed4cd2cafadeed8fdf4a74fa084e52d1852e4a2bd0685c315d2");
  static constexpr auto generator =
      std::array{element<4>("1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed",
                            "198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2"),
                 element<4>("12c85ea5db8c6deb4aab71808dcb408fe3d1e7690c43d37b4ce6cc0166fa7daa",
                            "90689d0585ff075ec9e99ad690c3395bc4b313370b38ef355acdadcd122975b")};
  static constexpr auto cofactor_is_one = false;
  static constexpr auto cofactor_is_odd = true;
  /// (beta x, y) = [lambda](x, y) on the group.
  static constexpr auto beta =
      element<4>("30644e72e131a0295e6dd9e7e0acccb0c28f069fbb966e3de4bd44e5607cfd48");
  static constexpr auto psi_factors =
      std::array{element<4>("2fb347984f7911f74c0bec3cf559b143b78cc310c2c3330c99e39557176f553d",
                            "16c9e55061ebae204ba4cc8bd75a079432ae2a1d0b7c9dce1665d51c640fcba2"),
                 element<4>("63cf305489af5dcdc5ec698b6e2f9b9dbaae0eda9c95998dc54014671a0135a",
                            "7c03cbcac41049a0704b5a7ec796f2b21807dc98fa25bd282d37f632623b0e3")};
  static constexpr auto tate_filter = TateFilter::none;
  static constexpr auto tate_coefficient_bits = 0U;
};

}  // namespace pointmill::kernels::inline PM_TARGET::curves
