// The parameters of bls12_377_kef.
// Written by tools/derive_constants.py: change that, not this.
#pragma once

#include "kernels/math/curve/curve.hpp"

namespace pointmill::kernels::inline PM_TARGET::curves {

struct bls12_377_kef_field {
  static constexpr auto modulus = hex<6>(
      "16c06316cabdde5b00fdb45ba6a5ba3484e34c52377be48"
      "86858d90a5426e595e6f3b3fd8f94772366dd48007aaaaab");
  /// Also i^2 in the quadratic extension.
  static constexpr auto non_square = -1;
};

struct bls12_377_kef {
  using Prime = bls12_377_kef_field;
  static constexpr auto family = Family::bls12;
  static constexpr auto z_magnitude = std::uint64_t{0x816163471f000001};
  static constexpr auto z_is_negative = true;
  static constexpr auto order =
      hex<4>("10b392a66821715b61cc16222373e51032deb308a6575eae0f87c68e3e000001");
  static constexpr auto arkworks_uses_zcash = false;
  /// a0, b0, a1, b1 modulo 2^128, with a + b lambda = 0 modulo r.
  static constexpr auto glv_basis =
      std::array{hex<2>("1"), hex<2>("be9cb4e5f05c6c42c77c3971c2000000"),
                 hex<2>("41634b1a0fa393bd3883c68e3e000001"), hex<2>("1")};
  /// The coordinates of (2^320, 0) in that basis.
  static constexpr auto glv_shares = std::array{
      hex<4>("f53f81ab270312925"), hex<4>("3ea43f6e2c839b488537b4391a61163b83393a00b48860f84")};
};

struct bls12_377_kef_g1 : bls12_377_kef {
  static constexpr auto degree = 1U;
  static constexpr auto b = element<6>("1");
  static constexpr auto generator =
      std::array{element<6>("30396a5137f264f2becd2a7bfc22c1cc695cea7436a5a2"
                            "feaf84f258f33d681315cf127f18847ed626d5f5eb1af6a5"),
                 element<6>("155031a362e45b2df2739f9c97100980de85b9aa5f062da"
                            "f688993ff2e7628beb3b81499dce248348163348b94b774e")};
  static constexpr auto cofactor_is_one = false;
  static constexpr auto cofactor_is_odd = false;
  /// (beta x, y) = [lambda](x, y) on the group.
  static constexpr auto beta = element<6>(
      "870d76a811013f9396f03f95453a8a0"
      "c92a4e558e16bcab753d66eda98ea1406767b1f207000004");
  static constexpr auto tate_filter = TateFilter::orders_2_3;
  static constexpr auto tate_coefficient_bits = 60U;
};

}  // namespace pointmill::kernels::inline PM_TARGET::curves
