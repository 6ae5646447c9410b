// The parameters of the pairing on bls12_377.
// Written by tools/derive_constants.py: change that, not this.
#pragma once

#include "kernels/math/curve/parameters/bls12_377.hpp"
#include "pointmill/types.hpp"

namespace pointmill::kernels::inline PM_TARGET::curves {

struct bls12_377_pairing {
  using G1 = bls12_377_g1;
  using G2 = bls12_377_g2;
  static constexpr auto group = Group::bls12_377_g1;
  /// Fp12 is Fp2 with a w whose sixth power is xi_real + i.
  static constexpr auto xi_real = 0;
  /// Whether G2's b is G1's times w^6, or over it.
  static constexpr auto twist_multiplies = false;
  /// w^(k (p - 1)), for k from 1 to 5.
  static constexpr auto frobenius =
      std::array{element<6>("9a9975399c019633c1e30682567f915c8a45e0f94ebc8e"
                            "c681bf34a3aa559db57668e558eb0188e938a9d1104f2031",
                            "0"),
                 element<6>("9b3af05dd14f6ec619aaf7d34594aab"
                            "c5ed1347970dec00452217cc900000008508c00000000002",
                            "0"),
                 element<6>("1680a40796537cac0c534db1a79beb1400398f50ad1dec1"
                            "bce649cf436b0f6299588459bff27d8e6e76d5ecf1391c63",
                            "0"),
                 element<6>("9b3af05dd14f6ec619aaf7d34594aab"
                            "c5ed1347970dec00452217cc900000008508c00000000001",
                            "0"),
                 element<6>("cd70cb3fc936348d0351d498233f1fe379531411832232"
                            "f6648a9a9fc0b9c4e3e21b7467077c05853e2c1be0e9fc32",
                            "0")};
};

}  // namespace pointmill::kernels::inline PM_TARGET::curves
