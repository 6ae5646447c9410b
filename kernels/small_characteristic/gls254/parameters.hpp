// GLS254, and the constants of its map, which follow from b and t at compile time.
#pragma once

#include "kernels/common/prelude.hpp"

namespace pointmill::kernels::inline PM_TARGET::binary {

/// GF(2)[X] / (X^M + X^K + 1), a bit at a time. For constants. The formulas need M = 3 modulo 4,
/// and that the trace of an element is its bit 0.
template <unsigned M, unsigned K>
struct Trinomial {
  static_assert(M % 4 == 3 && M < 128 && K % 2 == 1);
  static constexpr unsigned degree = M;
  static constexpr u128 modulus = (u128{1} << M) | (u128{1} << K) | 1;

  static constexpr u128 product(u128 a, u128 b) {
    u128 result = 0;
    for (; b != 0; b >>= 1) {
      if ((b & 1) != 0) result ^= a;
      a <<= 1;
      if ((a >> M) != 0) a ^= modulus;
    }
    return result;
  }

  /// By the binary Euclidean algorithm. `divisor` is not 0.
  static constexpr u128 quotient(u128 dividend, u128 divisor) {
    u128 other_dividend = 0;
    u128 other_divisor = modulus;
    while (divisor != 1) {
      if ((divisor & 1) != 0) {
        if (divisor < other_divisor) {
          std::swap(divisor, other_divisor);
          std::swap(dividend, other_dividend);
        }
        divisor ^= other_divisor;
        dividend ^= other_dividend;
      }
      divisor >>= 1;
      dividend = ((dividend & 1) != 0 ? dividend ^ modulus : dividend) >> 1;
    }
    return dividend;
  }

  static constexpr u128 square_root(u128 a) {
    for (unsigned i = 1; i < M; ++i) a = product(a, a);
    return a;
  }
};

/// y^2 + x y = x^3 + u x^2 + B over the extension of `Field` by u^2 = u + 1. Its order is twice an
/// odd number. The map's parameter is t = X.
template <class Field, u128 B>
struct CurveOver {
  static constexpr u128 b = B;
  static constexpr u128 root_b = Field::square_root(B);

  /// Of the map's candidate J, from 1 to 3, whose x is t_J c.
  template <unsigned J>
  struct Candidate {
    // t_1, t_2 and t_3 are t, 1 + t and t + t^2, each over 1 + t + t^2.
    static constexpr u128 numerator = J == 1 ? 0b010 : J == 2 ? 0b011 : 0b110;
    static constexpr u128 t = Field::quotient(numerator, 0b111);
    static constexpr u128 over_t = Field::quotient(1, t);
    static constexpr u128 root_b_over_t = Field::product(root_b, over_t);
    static constexpr u128 to_first = Field::quotient(0b010, numerator);  ///< t_1 / t_J
    static constexpr u128 from_first_squared =
        Field::quotient(1, Field::product(to_first, to_first));
  };
};

constexpr u128 joined(u64 high, u64 low) { return (u128{high} << 64) | low; }

using Gf127 = Trinomial<127, 63>;

struct Gls254 : CurveOver<Gf127, joined(0x59c8202cb9e6e0ae, 0x2e6d944fa54de7e5)> {
  /// r, lowest word first.
  static constexpr std::array<u64, 4> order{0x877daba2a44750a5, 0xdac40d1195270779,
                                            0xffffffffffffffff, 0x1fffffffffffffff};
  /// x0, x1, lambda0 and lambda1.
  static constexpr std::array<u128, 4> generator{joined(0x30923d664e35dd35, 0x71e2ef2b084a1f42),
                                                 joined(0x3703bc2465316c2a, 0x84e0df4a9e499ccd),
                                                 joined(0x1a03c12cb6aeb80e, 0xa9d779edc1d425fe),
                                                 joined(0x5c6748a76924b561, 0x39c5fd46dfc7190a)};
};

}  // namespace pointmill::kernels::inline PM_TARGET::binary
