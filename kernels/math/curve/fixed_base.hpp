// Multiples of a fixed point, from a table.
#pragma once

#include "kernels/math/curve/jacobian.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// Entry `digits * j + d` of a table is [d 16^j] times its point.
struct FixedBase {
  static constexpr unsigned digit_bits = 4;
  static constexpr unsigned digits = 1U << digit_bits;

  static constexpr size_t size(unsigned bits) { return divide_up(bits, digit_bits) * digits; }
};

/// `Point` is the stored form of any curve over the same field as `Curve`.
template <class F, class Curve, class Point, class Projective>
struct FixedBaseTask {
  const Point* base;
  size_t count;
  Projective* out;

  PM_FN void operator()(size_t number) const {
    static_assert(FixedBase::digits % F::width == 0, "a pack lies within a row");
    const Pack<F> pack(number, count);
    const auto shift = static_cast<unsigned>(pack[0] / FixedBase::digits * FixedBase::digit_bits);
    const auto bit_of = [&](unsigned lane, unsigned bit) {
      return bit >= shift && ((pack[lane] >> (bit - shift)) & 1) != 0;
    };
    const Affine<F> p = load_point<F>([&](unsigned) { return base; });
    store_point(multiple_var<Curve>(p, shift + FixedBase::digit_bits, bit_of), out, pack);
  }
};

/// The point that each lane's `index` picks: infinity for 0, and else `entry(index)`. It reads all
/// `count` of them, so no address depends on an index.
template <FieldLanes F, class Entry>
PM_FN Affine<F> scan(const u32 (&index)[F::width], unsigned count, const Entry& entry) {
  Affine<F> found{zero<F>(), zero<F>(),
                  Mask<F>::where([&](unsigned lane) { return index[lane] == 0; })};
  PM_NO_UNROLL
  for (unsigned i = 1; i < count; ++i) {
    const Affine<F> candidate = entry(i);
    const auto wanted = Mask<F>::where([&](unsigned lane) { return index[lane] == i; });
    found.x = select(wanted, candidate.x, found.x);
    found.y = select(wanted, candidate.y, found.y);
  }
  return found;
}

/// sum + [k]P, for each lane's k below 2^bits, and the table of a P of large order.
template <class Curve, Timing T, FieldLanes F, class Point, unsigned N>
PM_NOINLINE Jacobian<F> add_fixed_multiple(Jacobian<F> sum, const Point* table, unsigned bits,
                                           const Integer<N> (&k)[F::width]) {
  PM_NO_UNROLL
  for (unsigned low = 0; low < bits; low += FixedBase::digit_bits, table += FixedBase::digits) {
    u32 digit[F::width];
    for (unsigned lane = 0; lane < F::width; ++lane)
      digit[lane] = bits_from(k[lane], low) % FixedBase::digits;
    if constexpr (T == Timing::variable) {
      sum = add<Curve, T>(sum, load_point<F>([&](unsigned lane) { return table + digit[lane]; }));
    } else {
      const auto entry = [&](unsigned d) {
        return Affine<F>{splat<F>(table[d].x), splat<F>(table[d].y), {}};
      };
      sum = add<Curve, T>(sum, scan<F>(digit, FixedBase::digits, entry));
    }
  }
  return sum;
}

}  // namespace pointmill::kernels::inline PM_TARGET
