// Scalars on their way into an MSM: reduced, made short, and perhaps split in two.
#pragma once

#include "kernels/api/steps.hpp"
#include "kernels/math/codec/bytes.hpp"
#include "kernels/math/field/montgomery.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// A magnitude, with the sign in the top bit. Once split, each half of the words is one of those.
using Scalar = Integer<4>;

inline constexpr u64 sign_bit = u64{1} << 63;

/// The bits that signed digits of half a split scalar cover: the magnitude's, and one to carry
/// into.
inline constexpr unsigned half_scalar_bits = 128;

/// From two's complement.
template <unsigned N>
constexpr Integer<N> to_sign_and_magnitude(const Integer<N>& value) {
  if ((value.word[N - 1] & sign_bit) == 0) return value;
  Integer<N> negated = Integer<N>{} - value;
  negated.word[N - 1] |= sign_bit;
  return negated;
}

/// What the window planner knows of some scalars.
struct ScalarSummary {
  u64 total_bits = 0;
  u32 longest = 0;
  u32 first_unreduced = 0xffffffff;

  constexpr void merge(const ScalarSummary& other) {
    total_bits += other.total_bits;
    longest = std::max(longest, other.longest);
    first_unreduced = std::min(first_unreduced, other.first_unreduced);
  }
};

/// Reads scalars into (-r/2, r/2), so that -1 is as cheap as 1. Task t takes the scalars
/// t * run to t * run + run - 1.
template <class Curve, class Point>
struct LoadScalarsTask {
  const u8* bytes;
  ScalarFormat format;
  size_t count;
  size_t run;
  Scalar* scalars;
  ScalarSummary* summaries;
  /// Null, or each scalar's base. Half of a proving key's may be infinity, and then cost nothing.
  const Point* bases;

  PM_FN void operator()(size_t number) const {
    constexpr Scalar r = Curve::order;
    constexpr Scalar half = r >> 1;
    const Endian endian =
        format.encoding == ScalarEncoding::big_endian ? Endian::big : Endian::little;
    ScalarSummary summary;
    for (size_t i = number * run; i < count && i < (number + 1) * run; ++i) {
      Scalar k = read_integer<4>(bytes + (i * format.stride), endian);
      if (!(k < r)) {
        summary.merge({.first_unreduced = static_cast<u32>(i)});
        k = reduce(k);
      }
      if (format.encoding == ScalarEncoding::montgomery) {
        constexpr u64 factor = negated_inverse(r.word[0]);
        k = montgomery_reduce(resized<8>(k), r, factor);
      }
      if (bases != nullptr && bases[i].is_infinity_var()) k = {};
      const u64 negative = half < k;
      k = choose(negative, r - k, k);
      summary.merge({.total_bits = bit_length(k), .longest = bit_length(k)});
      k.word[3] |= negative << 63;
      scalars[i] = k;
    }
    summaries[number] = summary;
  }

  /// Long division, one bit of the quotient at a time.
  PM_FN static Scalar reduce(Scalar k) {
    constexpr unsigned spare = 256 - bit_length(Curve::order);
    constexpr Scalar top =
        resized<4>(resized<8>(Curve::order) * ((Integer<4>{{0, 0, 0, sign_bit}}) >> (255 - spare)));
    Scalar multiple = top;
    for (unsigned i = 0; i <= spare; ++i, multiple = multiple >> 1) k = reduce_once(k, multiple);
    return k;
  }
};

/// k = k0 + k1 lambda modulo r with both below 2^127, by rounding to the nearest lattice point:
/// Gallant, Lambert and Vanstone, "Faster Point Multiplication on Elliptic Curves with Efficient
/// Endomorphisms".
template <class Curve>
struct SplitScalarsTask {
  Scalar* scalars;

  PM_FN void operator()(size_t i) const {
    constexpr auto basis = Curve::glv_basis;
    constexpr auto shares = Curve::glv_shares;
    Scalar k = scalars[i];
    const u64 sign = k.word[3] & sign_bit;
    k.word[3] ^= sign;
    Integer<2> half[2] = {resized<2>(k), {}};
    PM_UNROLL
    for (unsigned v = 0; v < 2; ++v) {
      const Integer<8> scaled = k * shares[v];  // 320 bits lie below the point
      const Integer<2> rounded = resized<2>(scaled >> 320) + Integer<2>{{scaled.word[4] >> 63}};
      subtract_from(half[0], resized<2>(rounded * basis[2 * v]));
      subtract_from(half[1], resized<2>(rounded * basis[(2 * v) + 1]));
    }
    const Integer<2> k0 = to_sign_and_magnitude(half[0]);
    const Integer<2> k1 = to_sign_and_magnitude(half[1]);
    scalars[i] = {{k0.word[0], k0.word[1] ^ sign, k1.word[0], k1.word[1] ^ sign}};
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
