// The parameters of bls12_377.
// Written by tools/derive_constants.py: change that, not this.
#pragma once

#include "kernels/math/curve/curve.hpp"

namespace pointmill::kernels::inline PM_TARGET::curves {

struct bls12_377_field {
  static constexpr auto modulus = hex<6>(
      "1ae3a4617c510eac63b05c06ca1493b1a22d9f300f5138f"
      "1ef3622fba094800170b5d44300000008508c00000000001");
  /// Also i^2 in the quadratic extension.
  static constexpr auto non_square = -5;
  static constexpr auto non_square_inverse = element<6>(
      "10222f6db0fd6f343bd03737460c589dc7b4f91cd5fd889"
      "129207b63c6bf8000dd39e5c1ccccccd1c9ed9999999999a");
  /// non_square^-q, where q is the odd part of p - 1.
  static constexpr auto sylow_inverse = element<6>(
      "ee51cadd171b408b740fe40ea6ebf640cd79acb23798b7"
      "3b6ebd15231c3501464f2415a45e61fdc4e65f3e60a5280e");
  /// non_square^-((q - 1) / 2).
  static constexpr auto sylow_correction = element<6>(
      "eb5ec8af6efa364aa90e989261b338415448ddc8164d53"
      "aa3f04d80814964177183eb84b473448d6cb3c8627ddbd3f");
  static constexpr auto root_chain = std::to_array<ChainStep>(
      {{1, 0, 5, 0},  {1, 1, 7, 1}, {1, 1, 4, 0},  {0, 1, 1, 0},  {2, 0, 2, 0}, {2, 2, 1, 0},
       {2, 2, 7, 2},  {0, 2, 5, 0}, {2, 0, 5, 0},  {2, 2, 7, 2},  {2, 2, 4, 0}, {2, 2, 1, 0},
       {2, 2, 46, 0}, {3, 2, 5, 2}, {3, 3, 7, 3},  {3, 3, 4, 2},  {3, 3, 1, 2}, {2, 3, 46, 2},
       {3, 2, 5, 2},  {3, 3, 7, 3}, {3, 3, 4, 2},  {2, 3, 1, 2},  {3, 2, 5, 2}, {3, 3, 7, 3},
       {3, 3, 4, 2},  {3, 3, 1, 2}, {2, 3, 45, 2}, {0, 2, 47, 0}, {0, 0, 45, 1}});
};

struct bls12_377 {
  using Prime = bls12_377_field;
  static constexpr auto family = Family::bls12;
  static constexpr auto z_magnitude = std::uint64_t{0x8508c00000000001};
  static constexpr auto z_is_negative = false;
  static constexpr auto order =
      hex<4>("12ab655e9a2ca55660b44d1e5c37b00159aa76fed00000010a11800000000001");
  static constexpr auto arkworks_uses_zcash = false;
  /// a0, b0, a1, b1 modulo 2^128, with a + b lambda = 0 modulo r.
  static constexpr auto glv_basis =
      std::array{hex<2>("1"), hex<2>("badde8336ffffffef5ee800000000000"),
                 hex<2>("452217cc900000010a11800000000001"), hex<2>("1")};
  /// The coordinates of (2^320, 0) in that basis.
  static constexpr auto glv_shares = std::array{
      hex<4>("db65247b102cb27b9"), hex<4>("3b3f7aa969fd371607f72ed32af90181e7d14b4d66c5a9efc")};
};

struct bls12_377_g1 : bls12_377 {
  static constexpr auto degree = 1U;
  static constexpr auto b = element<6>("1");
  static constexpr auto generator =
      std::array{element<6>("8848defe740a67c8fc6225bf87ff5485951e2caa9d41bb"
                            "188282c8bd37cb5cd5481512ffcd394eeab9b16eb21be9ef"),
                 element<6>("1914a69c5102eff1f674f5d30afeec4bd7fb348ca3e52d9"
                            "6d182ad44fb82305c2fe3d3634a9591afd82de55559c8ea6")};
  static constexpr auto cofactor_is_one = false;
  static constexpr auto cofactor_is_odd = false;
  /// (beta x, y) = [lambda](x, y) on the group.
  static constexpr auto beta = element<6>(
      "1ae3a4617c510eabc8756ba8f8c524eb8882a75cc9bc8e3"
      "59064ee822fb5bffd1e945779fffffffffffffffffffffff");
  static constexpr auto tate_filter = TateFilter::none;
  static constexpr auto tate_coefficient_bits = 1U;
};

struct bls12_377_g2 : bls12_377 {
  static constexpr auto degree = 2U;
  static constexpr auto b = element<6>("0",
                                       "10222f6db0fd6f343bd03737460c589dc7b4f91cd5fd889"
                                       "129207b63c6bf8000dd39e5c1ccccccd1c9ed9999999999a");
  static constexpr auto generator =
      std::array{element<6>("18480be71c785fec89630a2a3841d01c565f071203e5031"
                            "7ea501f557db6b9b71889f52bb53540274e3e48f7c005196",
                            "ea6040e700403170dc5a51b1b140d5532777ee6651cecb"
                            "e7223ece0799c9de5cf89984bff76fe6b26bfefa6ea16afe"),
                 element<6>("690d665d446f7bd960736bcbb2efb4de03ed7274b49a58"
                            "e458c282f832d204f2cf88886d8c7c2ef094094409fd4ddf",
                            "f8169fd28355189e549da3151a70aa61ef11ac3d591bf1"
                            "2463b01acee304c24279b83f5e52270bd9a1cdd185eb8f93")};
  static constexpr auto cofactor_is_one = false;
  static constexpr auto cofactor_is_odd = true;
  /// (beta x, y) = [lambda](x, y) on the group.
  static constexpr auto beta = element<6>(
      "9b3af05dd14f6ec619aaf7d34594aab"
      "c5ed1347970dec00452217cc900000008508c00000000001");
  static constexpr auto psi_factors =
      std::array{element<6>("9b3af05dd14f6ec619aaf7d34594aab"
                            "c5ed1347970dec00452217cc900000008508c00000000002",
                            "0"),
                 element<6>("1680a40796537cac0c534db1a79beb1400398f50ad1dec1"
                            "bce649cf436b0f6299588459bff27d8e6e76d5ecf1391c63",
                            "0")};
  static constexpr auto tate_filter = TateFilter::none;
  static constexpr auto tate_coefficient_bits = 0U;
};

}  // namespace pointmill::kernels::inline PM_TARGET::curves
