// Checks the Miller loop's lines as gnark precomputes them for a fixed point of G2.
//
// A table has two rows, with a slot in each for every digit of the loop. A slot holds the line
// y = slope x - offset. A zero digit has the tangent in row 0, and zeros in row 1. Any other has
// two lines that lead from T to 2 T + Q: through 2 T or through T + Q, by gnark's version. On a BN
// curve one more slot in each row holds the two last chords.
#pragma once

#include "kernels/math/pairing/miller.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// In Montgomery form with a radix of whole words, below p.
template <class Curve>
struct GnarkLine {
  Coordinate<Curve> slope;
  Coordinate<Curve> offset;
};

template <class Curve>
inline constexpr unsigned gnark_row_slots =
    loop_digits<Curve>().count + (Curve::family == Family::bn ? 1 : 0);

/// One item: whether `lines`, row 0 and then row 1, each by ascending digits, belong to `point`.
/// The slopes are checked, not computed, which takes no inversion.
template <class F, class Curve>
struct GnarkLinesTask {
  const StoredAffine<Curve>* point;
  const GnarkLine<Curve>* lines;
  u8* matches;

  PM_FN void operator()(size_t /*item*/) const { *matches = static_cast<u8>(all_match()); }

 private:
  PM_FN bool all_match() const {
    static constexpr LoopDigits digits = loop_digits<Curve>();
    const GnarkLine<Curve>* const second_row = lines + gnark_row_slots<Curve>;
    const Affine<F> q = load_point<F>([&](unsigned) { return point; });
    if (any(q.infinity)) return false;
    Affine<F> t = q;
    PM_NO_UNROLL
    for (unsigned bit = digits.count; bit-- > 0;) {
      const Affine<F> before = t;
      const bool doubled = follow(lines[bit], t, nullptr);
      const GnarkLine<Curve>& second = second_row[bit];
      if (digits.digit[bit] == 0) {
        if (!doubled || !is_zero(second.slope) || !is_zero(second.offset)) return false;
        continue;
      }
      const Affine<F> term = digits.digit[bit] > 0 ? q : -q;
      if (!doubled && !follow(lines[bit], t, &term)) return false;
      if (!follow(second, t, doubled ? &term : &before)) return false;
    }
    if constexpr (Curve::family == Family::bn) {
      const Affine<F> image = psi<Curve>(q);
      const Affine<F> last = -psi<Curve>(image);
      return follow(second_row[digits.count], t, &image) && follow(lines[digits.count], t, &last);
    } else {
      return true;
    }
  }

  /// If the line is the chord from `t` to `other`, or the tangent where that is null, adds that
  /// point to `t` and returns true.
  PM_NOINLINE static bool follow(const GnarkLine<Curve>& line, Affine<F>& t,
                                 const Affine<F>* other) {
    constexpr int radix_bits = 64 * Coordinate<Curve>::words;
    const F slope = from_integers<F, radix_bits>([&](unsigned) { return &line.slope; });
    const F offset = from_integers<F, radix_bits>([&](unsigned) { return &line.offset; });
    const F run = other != nullptr ? other->x - t.x : times<2>(t.y);
    const F rise = other != nullptr ? other->y - t.y : times<3>(square(t.x));
    if (!all(~is_zero(run) & is_zero((slope * run) - rise) &
             is_zero((slope * t.x) - offset - t.y))) {
      return false;
    }
    t.x = reduced(square(slope) - t.x - (other != nullptr ? other->x : t.x));
    t.y = offset - (slope * t.x);
    return true;
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
