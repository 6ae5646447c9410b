// The parameters of curve25519.
// Written by tools/derive_constants.py: change that, not this.
#pragma once

#include "kernels/math/curve/curve.hpp"

namespace pointmill::kernels::inline PM_TARGET::curves {

struct curve25519_field {
  static constexpr auto modulus =
      hex<4>("7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed");
  /// Also i^2 in the quadratic extension.
  static constexpr auto non_square = 2;
  static constexpr auto non_square_inverse =
      element<4>("3ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7");
  /// non_square^-q, where q is the odd part of p - 1.
  static constexpr auto sylow_inverse =
      element<4>("547cdb7fb03e20f4d4b2ff66c2042858d0bce7f952d01b873b11e4d8b5f15f3d");
  /// non_square^-((q - 1) / 2).
  static constexpr auto sylow_correction =
      element<4>("547cdb7fb03e20f4d4b2ff66c2042858d0bce7f952d01b873b11e4d8b5f15f3e");
};

struct curve25519 {
  using Prime = curve25519_field;
  static constexpr auto family = Family::montgomery;
  static constexpr auto degree = 1U;
  static constexpr auto a =
      element<4>("2aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa984914a144");
  static constexpr auto b =
      element<4>("7b425ed097b425ed097b425ed097b425ed097b425ed097b4260b5e9c7710c864");
  static constexpr auto order =
      hex<4>("1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed");
  static constexpr auto generator =
      std::array{element<4>("2aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaad245a"),
                 element<4>("20ae19a1b8a086b4e01edd2c7748d14c923d4d7e6d7c61b229e9c5a27eced3d9")};
  static constexpr auto cofactor_is_one = false;
  static constexpr auto cofactor_is_odd = false;
  static constexpr auto tate_filter = TateFilter::none;
  static constexpr auto tate_coefficient_bits = 0U;
  /// A / 3: our x less the Montgomery x.
  static constexpr auto x_shift =
      element<4>("2aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaad2451");
};

}  // namespace pointmill::kernels::inline PM_TARGET::curves
