// The parameters of p256.
// Written by tools/derive_constants.py: change that, not this.
#pragma once

#include "kernels/math/curve/curve.hpp"

namespace pointmill::kernels::inline PM_TARGET::curves {

struct p256_field {
  static constexpr auto modulus =
      hex<4>("ffffffff00000001000000000000000000000000ffffffffffffffffffffffff");
  /// Also i^2 in the quadratic extension.
  static constexpr auto non_square = -1;
};

struct p256 {
  using Prime = p256_field;
  static constexpr auto family = Family::plain;
  static constexpr auto degree = 1U;
  static constexpr auto a =
      element<4>("ffffffff00000001000000000000000000000000fffffffffffffffffffffffc");
  static constexpr auto b =
      element<4>("5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b");
  static constexpr auto order =
      hex<4>("ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551");
  static constexpr auto generator =
      std::array{element<4>("6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296"),
                 element<4>("4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5")};
  static constexpr auto cofactor_is_one = true;
  static constexpr auto cofactor_is_odd = true;
  static constexpr auto tate_filter = TateFilter::none;
  static constexpr auto tate_coefficient_bits = 0U;
};

}  // namespace pointmill::kernels::inline PM_TARGET::curves
