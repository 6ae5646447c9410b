// The parameters of vesta.
// Written by tools/derive_constants.py: change that, not this.
#pragma once

#include "kernels/math/curve/curve.hpp"

namespace pointmill::kernels::inline PM_TARGET::curves {

struct vesta_field {
  static constexpr auto modulus =
      hex<4>("40000000000000000000000000000000224698fc0994a8dd8c46eb2100000001");
  /// Also i^2 in the quadratic extension.
  static constexpr auto non_square = 5;
  static constexpr auto non_square_inverse =
      element<4>("19999999999999999999999999999999a74f7064d0a1dd256b4f914066666667");
  /// non_square^-q, where q is the odd part of p - 1.
  static constexpr auto sylow_inverse =
      element<4>("2235e1a7415bf936f4c8f353124086c14ad38b9084b8a80c57eecda0a84b6836");
  /// non_square^-((q - 1) / 2).
  static constexpr auto sylow_correction =
      element<4>("1bcb0d966b119c718718ff9e27041647c906ef5faf4f75cb7982edea90e3d9d8");
};

struct vesta {
  using Prime = vesta_field;
  static constexpr auto family = Family::plain;
  static constexpr auto degree = 1U;
  static constexpr auto b = element<4>("5");
  static constexpr auto order =
      hex<4>("40000000000000000000000000000000224698fc094cf91b992d30ed00000001");
  static constexpr auto generator =
      std::array{element<4>("40000000000000000000000000000000224698fc0994a8dd8c46eb2100000000"),
                 element<4>("2")};
  static constexpr auto cofactor_is_one = true;
  static constexpr auto cofactor_is_odd = true;
  static constexpr auto tate_filter = TateFilter::none;
  static constexpr auto tate_coefficient_bits = 0U;
  /// (beta x, y) = [lambda](x, y) on the group.
  static constexpr auto beta =
      element<4>("397e65a7d7c1ad71aee24b27e308f0a61259527ec1d4752e619d1840af55f1b1");
  /// a0, b0, a1, b1 modulo 2^128, with a + b lambda = 0 modulo r.
  static constexpr auto glv_basis = std::array{
      hex<2>("49e69d1640a899538cb1279300000001"), hex<2>("b61962e9bf0fb6ea80351e3900000000"),
      hex<2>("93cd3a2c8198e2690c7c095a00000001"), hex<2>("49e69d1640a899538cb1279300000001")};
  /// The coordinates of (2^320, 0) in that basis.
  static constexpr auto glv_shares =
      std::array{hex<4>("1279a745902a2654e32c49e4c0000000361afdea685cc1579"),
                 hex<4>("1279a745903c12455ff2b871bffffffff61afdea6853283ae")};
};

}  // namespace pointmill::kernels::inline PM_TARGET::curves
