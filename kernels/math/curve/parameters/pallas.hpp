// The parameters of pallas.
// Written by tools/derive_constants.py: change that, not this.
#pragma once

#include "kernels/math/curve/curve.hpp"

namespace pointmill::kernels::inline PM_TARGET::curves {

struct pallas_field {
  static constexpr auto modulus =
      hex<4>("40000000000000000000000000000000224698fc094cf91b992d30ed00000001");
  /// Also i^2 in the quadratic extension.
  static constexpr auto non_square = 5;
  static constexpr auto non_square_inverse =
      element<4>("19999999999999999999999999999999a74f7064d0853071707879f866666667");
  /// non_square^-q, where q is the odd part of p - 1.
  static constexpr auto sylow_inverse =
      element<4>("2cd5282c53116b5cb4ed8e647196dad184a0a1d8859f066ff0b87c7db2ce91f6");
  /// non_square^-((q - 1) / 2).
  static constexpr auto sylow_correction =
      element<4>("23af204dacc8035c939824490374ee31768aa39f2f220c4c5a3248de300b5c9");
};

struct pallas {
  using Prime = pallas_field;
  static constexpr auto family = Family::plain;
  static constexpr auto degree = 1U;
  static constexpr auto b = element<4>("5");
  static constexpr auto order =
      hex<4>("40000000000000000000000000000000224698fc0994a8dd8c46eb2100000001");
  static constexpr auto generator =
      std::array{element<4>("40000000000000000000000000000000224698fc094cf91b992d30ed00000000"),
                 element<4>("2")};
  static constexpr auto cofactor_is_one = true;
  static constexpr auto cofactor_is_odd = true;
  static constexpr auto tate_filter = TateFilter::none;
  static constexpr auto tate_coefficient_bits = 0U;
  /// (beta x, y) = [lambda](x, y) on the group.
  static constexpr auto beta =
      element<4>("12ccca834acdba712caad5dc57aab1b01d1f8bd237ad31491dad5ebdfdfe4ab9");
  /// a0, b0, a1, b1 modulo 2^128, with a + b lambda = 0 modulo r.
  static constexpr auto glv_basis = std::array{
      hex<2>("49e69d1640f049157fcae1c700000001"), hex<2>("b61962e9bf5766ac734ed86d00000000"),
      hex<2>("49e69d1640a899538cb1279300000000"), hex<2>("93cd3a2c8198e2690c7c095a00000001")};
  /// The coordinates of (2^320, 0) in that basis.
  static constexpr auto glv_shares =
      std::array{hex<4>("24f34e8b2066389a431f0256800000002c35fbd4d086862e0"),
                 hex<4>("1279a745902a2654e32c49e4bffffffff61afdea68480fa55")};
};

}  // namespace pointmill::kernels::inline PM_TARGET::curves
