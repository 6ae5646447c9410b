// Records to resident points: canonical bytes, then the curve equation.
#pragma once

#include "kernels/math/codec/layout.hpp"
#include "kernels/math/curve/points.hpp"
#include "kernels/math/field/sqrt.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// What a record says. The coordinates are below p whatever the status.
template <class Curve>
struct Record {
  Coordinate<Curve> x;
  Coordinate<Curve> y;
  ReadStatus status;
  bool compressed;
  bool large;
};

/// Returns whether the padding is zero.
template <class Curve>
PM_FN bool read_coordinate(const u8* record, const Layout& layout, unsigned which,
                           Coordinate<Curve>& value) {
  u64 stray = 0;
  PM_UNROLL
  for (unsigned k = 0; k < Curve::degree; ++k) {
    const u8* const bytes = record + coefficient_offset<Curve>(layout, which, k);
    for (unsigned i = 0; i < layout.padding; i += 8)
      stray |= read_word<u64>(bytes + i, Endian::little);
    value.c[k] = read_integer<Coordinate<Curve>::words>(bytes + layout.padding, layout.endian);
  }
  return stray == 0;
}

/// Accepts exactly the bytes that the writer could produce for some pair of coordinates, and those
/// of `Layout::old_arkworks`.
template <class Curve>
PM_FN void parse_record(const u8* bytes, const Layout& layout, Record<Curve>& record) {
  constexpr auto p = Curve::Prime::modulus;
  auto& [x, y, status, compressed, large] = record;
  compressed = layout.form == Form::compressed;
  if (layout.form == Form::mixed) {
    const u8 flags = bytes[0] & layout.flag_mask;
    compressed = flags != layout.uncompressed.small && flags != layout.uncompressed.infinity;
  }
  y = {};
  bool sound = read_coordinate<Curve>(bytes, layout, 0, x);
  if (!compressed) sound &= read_coordinate<Curve>(bytes, layout, 1, y);

  u64& word = flag_word<Curve>(layout, compressed, x, y);
  u8 flags = static_cast<u8>(word >> flag_shift) & layout.flag_mask;
  word ^= u64{flags} << flag_shift;
  if (layout.has_flag_byte()) flags = bytes[flag_byte_offset<Curve>(layout)];
  PM_UNROLL
  for (unsigned k = 0; k < Curve::degree; ++k) sound = sound && x.c[k] < p && y.c[k] < p;

  const FlagValues values = compressed ? layout.compressed : layout.uncompressed;
  if (layout.old_arkworks && flags == values.infinity && y.c[0].word[0] == 1) y.c[0].word[0] = 0;
  bool infinite = flags == values.infinity && is_zero(x) && is_zero(y);
  if (layout.infinity_byte) {
    // The coordinates beside a set flag are not part of the value.
    const u8 flag = bytes[coordinates_size<Curve>];
    infinite = flag == 1;
    sound = infinite || (sound && flag == 0);
  }
  large = flags == values.large;
  if (!infinite) sound = sound && (large || flags == values.small);
  if (!infinite && !compressed && values.large != values.small && (large || !layout.old_arkworks)) {
    sound = sound && large == has_large_sign<Curve>(layout, y);
  }
  status = infinite ? ReadStatus::infinity : ReadStatus::finite;
  if (!sound) status = ReadStatus::bad_encoding;
  if (status != ReadStatus::finite) x = y = {};
}

template <class F, class Curve>
struct ReadTask {
  const u8* bytes;
  Layout layout;
  size_t count;
  StoredAffine<Curve>* points;
  ReadStatus* statuses;

  PM_FN void operator()(size_t number) const {
    const Pack<F> pack(number, count);
    Record<Curve> record[F::width];
    for (unsigned lane = 0; lane < F::width; ++lane) {
      parse_record(bytes + (pack[lane] * layout.stride), layout, record[lane]);
    }
    const auto finite =
        Mask<F>::where([&](unsigned lane) { return record[lane].status == ReadStatus::finite; });
    const auto compressed = Mask<F>::where([&](unsigned lane) { return record[lane].compressed; });

    F x = coordinate([&](unsigned lane) { return &record[lane].x; });
    if constexpr (Curve::family == Family::montgomery) x = x + constant<F, Curve::x_shift>();
    F y = all(compressed) ? zero<F>() : coordinate([&](unsigned lane) { return &record[lane].y; });
    Mask<F> wrong_sign;
    const F y_squared = right_side<Curve>(x);
    if (any(compressed & finite)) {
      const auto large = Mask<F>::where([&](unsigned lane) { return record[lane].large; });
      const Root<F> root = sqrt(y_squared);
      const Integers<F> plain = to_integers(root.value);
      const auto is_large = Mask<F>::where(
          [&](unsigned lane) { return has_large_sign<Curve>(layout, plain.lane[lane]); });
      y = select(compressed, negate_where(is_large ^ large, root.value), y);
      wrong_sign = compressed & large & root.found & is_zero_var(y);
    }
    const Mask<F> on_curve = is_zero(square(y) - y_squared);

    store_point(Affine<F>{x, y, ~(finite & on_curve) | wrong_sign}, points, pack);
    for (unsigned lane = 0; lane < F::width; ++lane) {
      ReadStatus status = record[lane].status;
      if (finite[lane] && !on_curve[lane]) status = ReadStatus::not_on_curve;
      if (finite[lane] && wrong_sign[lane]) status = ReadStatus::bad_encoding;
      statuses[pack[lane]] = status;
    }
  }

  template <class At>
  PM_INLINE F coordinate(const At& at) const {
    constexpr int scale = 64 * Coordinate<Curve>::words;
    if (!layout.montgomery) return from_integers<F>(at);
    if constexpr (F::Base::radix_bits == scale) {
      return load<F>(at);
    } else {
      return from_integers<F, scale>(at);
    }
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
