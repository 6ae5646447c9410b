// The parameters of the pairing on bls12_381.
// Written by tools/derive_constants.py: change that, not this.
#pragma once

#include "kernels/math/curve/parameters/bls12_381.hpp"
#include "pointmill/types.hpp"

namespace pointmill::kernels::inline PM_TARGET::curves {

struct bls12_381_pairing {
  using G1 = bls12_381_g1;
  using G2 = bls12_381_g2;
  static constexpr auto group = Group::bls12_381_g1;
  /// Fp12 is Fp2 with a w whose sixth power is xi_real + i.
  static constexpr auto xi_real = 1;
  /// Whether G2's b is G1's times w^6, or over it.
  static constexpr auto twist_multiplies = true;
  /// w^(k (p - 1)), for k from 1 to 5.
  static constexpr auto frobenius =
      std::array{element<6>("1904d3bf02bb0667c231beb4202c0d1f0fd603fd3cbd5f4f"
                            "7b2443d784bab9c4f67ea53d63e7813d8d0775ed92235fb8",
                            "fc3e2b36c4e03288e9e902231f9fb854a14787b6c7b36f"
                            "ec0c8ec971f63c5f282d5ac14d6c7ec22cf78a126ddc4af3"),
                 element<6>("0",
                            "1a0111ea397fe699ec02408663d4de85aa0d857d89759ad4"
                            "897d29650fb85f9b409427eb4f49fffd8bfd00000000aaac"),
                 element<6>("6af0e0437ff400b6831e36d6bd17ffe48395dabc2d3435e"
                            "77f76e17009241c5ee67992f72ec05f4c81084fbede3cc09",
                            "6af0e0437ff400b6831e36d6bd17ffe48395dabc2d3435e"
                            "77f76e17009241c5ee67992f72ec05f4c81084fbede3cc09"),
                 element<6>("1a0111ea397fe699ec02408663d4de85aa0d857d89759ad4"
                            "897d29650fb85f9b409427eb4f49fffd8bfd00000000aaad",
                            "0"),
                 element<6>("5b2cfd9013a5fd8df47fa6b48b1e045f39816240c0b8fee"
                            "8beadf4d8e9c0566c63a3e6e257f87329b18fae980078116",
                            "144e4211384586c16bd3ad4afa99cc9170df3560e77982d0"
                            "db45f3536814f0bd5871c1908bd478cd1ee605167ff82995")};
};

}  // namespace pointmill::kernels::inline PM_TARGET::curves
