// The parameters of secp256k1.
// Written by tools/derive_constants.py: change that, not this.
#pragma once

#include "kernels/math/curve/curve.hpp"

namespace pointmill::kernels::inline PM_TARGET::curves {

struct secp256k1_field {
  static constexpr auto modulus =
      hex<4>("fffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f");
  /// Also i^2 in the quadratic extension.
  static constexpr auto non_square = -1;
};

struct secp256k1 {
  using Prime = secp256k1_field;
  static constexpr auto family = Family::plain;
  static constexpr auto degree = 1U;
  static constexpr auto b = element<4>("7");
  static constexpr auto order =
      hex<4>("fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141");
  static constexpr auto generator =
      std::array{element<4>("79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798"),
                 element<4>("483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8")};
  static constexpr auto cofactor_is_one = true;
  static constexpr auto cofactor_is_odd = true;
  static constexpr auto tate_filter = TateFilter::none;
  static constexpr auto tate_coefficient_bits = 0U;
};

}  // namespace pointmill::kernels::inline PM_TARGET::curves
