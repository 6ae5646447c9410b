// Resident points to records. No branch or address depends on a point.
#pragma once

#include "kernels/math/codec/layout.hpp"
#include "kernels/math/curve/points.hpp"

namespace pointmill::kernels::inline PM_TARGET {

template <class Curve>
PM_FN void write_coordinate(const Coordinate<Curve>& value, u8* record, const Layout& layout,
                            unsigned which) {
  PM_UNROLL
  for (unsigned k = 0; k < Curve::degree; ++k) {
    u8* const bytes = record + coefficient_offset<Curve>(layout, which, k);
    for (unsigned i = 0; i < layout.padding; i += 8) write_word(u64{0}, bytes + i, Endian::little);
    write_integer(value.c[k], bytes + layout.padding, layout.endian);
  }
}

/// Infinity comes with zero coordinates.
template <class Curve>
PM_FN void write_record(Coordinate<Curve> x, Coordinate<Curve> y, bool infinite,
                        const Layout& layout, u8* bytes) {
  const bool compressed = layout.form == Form::compressed;
  const FlagValues values = compressed ? layout.compressed : layout.uncompressed;
  const Integer<1> finite_flags =
      choose<1>(has_large_sign<Curve>(layout, y), {{values.large}}, {{values.small}});
  const u64 flags = choose<1>(infinite, {{values.infinity}}, finite_flags).word[0];
  flag_word<Curve>(layout, compressed, x, y) |= (flags & layout.flag_mask) << flag_shift;
  if (layout.has_flag_byte()) bytes[flag_byte_offset<Curve>(layout)] = static_cast<u8>(flags);
  write_coordinate<Curve>(x, bytes, layout, 0);
  if (!compressed) write_coordinate<Curve>(y, bytes, layout, 1);
  if (layout.infinity_byte)
    write_word(u64{infinite}, bytes + coordinates_size<Curve>, Endian::little);
}

template <class F, class Curve>
struct WriteTask {
  const StoredAffine<Curve>* points;
  size_t count;
  Layout layout;
  u8* bytes;

  PM_FN void operator()(size_t number) const {
    const Pack<F> pack(number, count);
    Affine<F> p =
        load_point<F, Timing::constant>([&](unsigned lane) { return points + pack[lane]; });
    if constexpr (Curve::family == Family::montgomery)
      p.x = select(p.infinity, p.x, p.x - constant<F, Curve::x_shift>());
    const Integers<F> x = plain(p.x);
    const Integers<F> y = plain(p.y);
    for (unsigned lane = 0; lane < F::width; ++lane) {
      write_record<Curve>(x.lane[lane], y.lane[lane], p.infinity[lane], layout,
                          bytes + (pack[lane] * layout.stride));
    }
  }

  PM_INLINE Integers<F> plain(const F& value) const {
    return layout.montgomery ? to_integers<64 * Coordinate<Curve>::words>(value)
                             : to_integers(value);
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
