// The parameters of the pairing on bn254.
// Written by tools/derive_constants.py: change that, not this.
#pragma once

#include "kernels/math/curve/parameters/bn254.hpp"
#include "pointmill/types.hpp"

namespace pointmill::kernels::inline PM_TARGET::curves {

struct bn254_pairing {
  using G1 = bn254_g1;
  using G2 = bn254_g2;
  static constexpr auto group = Group::bn254_g1;
  /// Fp12 is Fp2 with a w whose sixth power is xi_real + i.
  static constexpr auto xi_real = 9;
  /// Whether G2's b is G1's times w^6, or over it.
  static constexpr auto twist_multiplies = false;
  /// w^(k (p - 1)), for k from 1 to 5.
  static constexpr auto frobenius =
      std::array{element<4>("1284b71c2865a7dfe8b99fdd76e68b605c521e08292f2176d60b35dadcc9e470",
                            "246996f3b4fae7e6a6327cfe12150b8e747992778eeec7e5ca5cf05f80f362ac"),
                 element<4>("2fb347984f7911f74c0bec3cf559b143b78cc310c2c3330c99e39557176f553d",
                            "16c9e55061ebae204ba4cc8bd75a079432ae2a1d0b7c9dce1665d51c640fcba2"),
                 element<4>("63cf305489af5dcdc5ec698b6e2f9b9dbaae0eda9c95998dc54014671a0135a",
                            "7c03cbcac41049a0704b5a7ec796f2b21807dc98fa25bd282d37f632623b0e3"),
                 element<4>("5b54f5e64eea80180f3c0b75a181e84d33365f7be94ec72848a1f55921ea762",
                            "2c145edbe7fd8aee9f3a80b03b0b1c923685d2ea1bdec763c13b4711cd2b8126"),
                 element<4>("183c1e74f798649e93a3661a4353ff4425c459b55aa1bd32ea2c810eab7692f",
                            "12acf2ca76fd0675a27fb246c7729f7db080cb99678e2ac024c6b8ee6e0c2c4b")};
};

}  // namespace pointmill::kernels::inline PM_TARGET::curves
