// BLS12 curves small enough to test exhaustively.
// Written by tools/derive_constants.py: change that, not this.
#pragma once

#include "kernels/math/curve/curve.hpp"

namespace pointmill::kernels::inline PM_TARGET::curves {

struct toy_odd_field {
  static constexpr auto modulus = hex<1>("2d7");
  /// Also i^2 in the quadratic extension.
  static constexpr auto non_square = -1;
};

struct toy_odd {
  using Prime = toy_odd_field;
  static constexpr auto family = Family::bls12;
  static constexpr auto z_magnitude = std::uint64_t{0x4};
  static constexpr auto z_is_negative = false;
  static constexpr auto order = hex<4>("f1");
  static constexpr auto arkworks_uses_zcash = false;
  /// a0, b0, a1, b1 modulo 2^128, with a + b lambda = 0 modulo r.
  static constexpr auto glv_basis = std::array{
      hex<2>("1"), hex<2>("fffffffffffffffffffffffffffffff1"), hex<2>("10"), hex<2>("1")};
  /// The coordinates of (2^320, 0) in that basis.
  static constexpr auto glv_shares =
      std::array{hex<4>("ef010fef010fef010fef010fef010fef010fef010fef010fef010fef010fef01"),
                 hex<4>("10fef010fef010fef010fef010fef010fef010fef010fef010fef010fef0110")};
};

struct toy_odd_g1 : toy_odd {
  static constexpr auto degree = 1U;
  static constexpr auto b = element<1>("7");
  static constexpr auto generator = std::array{element<1>("2d"), element<1>("13c")};
  static constexpr auto cofactor_is_one = false;
  static constexpr auto cofactor_is_odd = true;
  /// (beta x, y) = [lambda](x, y) on the group.
  static constexpr auto beta = element<1>("119");
  static constexpr auto tate_filter = TateFilter::none;
  static constexpr auto tate_coefficient_bits = 0U;
};

struct toy_even_field {
  static constexpr auto modulus = hex<1>("1c27");
  /// Also i^2 in the quadratic extension.
  static constexpr auto non_square = -1;
};

struct toy_even {
  using Prime = toy_even_field;
  static constexpr auto family = Family::bls12;
  static constexpr auto z_magnitude = std::uint64_t{0x5};
  static constexpr auto z_is_negative = true;
  static constexpr auto order = hex<4>("259");
  static constexpr auto arkworks_uses_zcash = false;
  /// a0, b0, a1, b1 modulo 2^128, with a + b lambda = 0 modulo r.
  static constexpr auto glv_basis = std::array{
      hex<2>("1"), hex<2>("ffffffffffffffffffffffffffffffe8"), hex<2>("19"), hex<2>("1")};
  /// The coordinates of (2^320, 0) in that basis.
  static constexpr auto glv_shares =
      std::array{hex<4>("42e00da17006d0b803685c01b42e00da17006d0b803685c01b42e00da17006d1"),
                 hex<4>("4501472280a3914051c8a028e4501472280a3914051c8a028e4501472280a391")};
};

struct toy_even_g1 : toy_even {
  static constexpr auto degree = 1U;
  static constexpr auto b = element<1>("1");
  static constexpr auto generator = std::array{element<1>("17d0"), element<1>("36")};
  static constexpr auto cofactor_is_one = false;
  static constexpr auto cofactor_is_odd = false;
  /// (beta x, y) = [lambda](x, y) on the group.
  static constexpr auto beta = element<1>("14f8");
  static constexpr auto tate_filter = TateFilter::orders_2_3;
  static constexpr auto tate_coefficient_bits = 1U;
};

}  // namespace pointmill::kernels::inline PM_TARGET::curves
