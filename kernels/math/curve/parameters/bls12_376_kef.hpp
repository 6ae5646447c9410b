// The parameters of bls12_376_kef.
// Written by tools/derive_constants.py: change that, not this.
#pragma once

#include "kernels/math/curve/curve.hpp"

namespace pointmill::kernels::inline PM_TARGET::curves {

struct bls12_376_kef_field {
  static constexpr auto modulus = hex<6>(
      "ea4ce6919c7e9da513d75a5627c38344bcd510d6c9940f"
      "5ed48752a49ef938f617216eb1f402881353681caaaaaaab");
  /// Also i^2 in the quadratic extension.
  static constexpr auto non_square = -1;
};

struct bls12_376_kef {
  using Prime = bls12_376_kef_field;
  static constexpr auto family = Family::bls12;
  static constexpr auto z_magnitude = std::uint64_t{0x78383f2600000001};
  static constexpr auto z_is_negative = true;
  static constexpr auto order =
      hex<4>("c734c9428876f0384334fc1cb852a71933b8f2c9102a034f0707e4c00000001");
  static constexpr auto arkworks_uses_zcash = false;
  /// a0, b0, a1, b1 modulo 2^128, with a + b lambda = 0 modulo r.
  static constexpr auto glv_basis =
      std::array{hex<2>("1"), hex<2>("c78b3870afcc465b0f8f81b400000000"),
                 hex<2>("3874c78f5033b9a4f0707e4c00000001"), hex<2>("1")};
  /// The coordinates of (2^320, 0) in that basis.
  static constexpr auto glv_shares = std::array{
      hex<4>("148fc5a2e5e5a65339"), hex<4>("488d468757c8475ee2ee6b673e90caa1234b47017026d4004")};
};

struct bls12_376_kef_g1 : bls12_376_kef {
  static constexpr auto degree = 1U;
  static constexpr auto b = element<6>("1");
  static constexpr auto generator =
      std::array{element<6>("a6c067b4d1f8293869233035ef115072a17d001c720531"
                            "4145afb56c236b1e9d629d737d8765ea8ddc37570aac56f6"),
                 element<6>("62e7e91745ac142659f401d7ca250d5a4de44299e36065"
                            "91427e7a4e0f7713ad67907e192b0286b6f07d3dfba1ffcf")};
  static constexpr auto cofactor_is_one = false;
  static constexpr auto cofactor_is_odd = false;
  /// (beta x, y) = [lambda](x, y) on the group.
  static constexpr auto beta = element<6>(
      "5d8c8306c5e2da178f682fb2c2734ee"
      "fbec3352b46f8f231cd3ba4e9779d4bfbd7e2ab600000004");
  static constexpr auto tate_filter = TateFilter::orders_2_3;
  static constexpr auto tate_coefficient_bits = 60U;
};

}  // namespace pointmill::kernels::inline PM_TARGET::curves
