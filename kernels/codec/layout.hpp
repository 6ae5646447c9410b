// Every point encoding as data, so that one reader and one writer serve them all.
#pragma once

#include "kernels/backend.hpp"
#include "kernels/codec/bytes.hpp"
#include "kernels/curve/curve.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// The flag bits that a record has for each kind of point, in place in their byte.
struct FlagValues {
  u8 small;  ///< A finite point whose y is not large.
  u8 large;
  u8 infinity;  ///< Equal to `small` where zero coordinates alone mean infinity.
};

struct Layout {
  size_t stride = 0;
  Form form = Form::uncompressed;
  Endian endian = Endian::big;
  bool c1_first = false;
  bool montgomery = false;     ///< Coefficients are multiplied by 2^(8 element size).
  bool infinity_byte = false;  ///< One follows the coordinates, and then padding.
  unsigned padding = 0;        ///< Zero bytes before each coefficient.
  /// The flags lie in the top bits of x's highest coefficient or, if this is set, of the last
  /// coordinate's.
  bool flags_last = false;
  u8 flag_mask = 0;
  FlagValues compressed{};
  FlagValues uncompressed{};
};

/// The pairing curves' encodings.
template <class Curve>
void describe(Layout& layout, Encoding encoding) {
  using M = Modulus<typename Curve::Prime>;
  // gnark follows ZCash wherever its three flags fit.
  const bool is_zcash =
      encoding == Encoding::arkworks ? Curve::arkworks_uses_zcash : M::bits + 3 <= 64 * M::words;
  if (encoding == Encoding::evm) {
    // EIP-2537 pads to 64 bytes, and reverses the order of EIP-197.
    layout.padding = (32 - (8 * M::words % 32)) % 32;
    layout.c1_first = layout.padding == 0;
  } else if (encoding == Encoding::snarkjs || encoding == Encoding::montgomery ||
             encoding == Encoding::montgomery_flagged) {
    layout.endian = Endian::little;
    layout.montgomery = true;
    layout.infinity_byte = encoding == Encoding::montgomery_flagged;
  } else if (is_zcash) {
    layout.c1_first = true;
    layout.flag_mask = 0xe0;
    layout.compressed = {0x80, 0xa0, 0xc0};
    layout.uncompressed = {0x00, 0x00, 0x40};
  } else if (encoding == Encoding::arkworks) {
    layout.endian = Endian::little;
    layout.flags_last = true;
    layout.flag_mask = 0xc0;
    layout.compressed = layout.uncompressed = {0x00, 0x80, 0x40};
  } else {
    layout.c1_first = true;
    layout.flag_mask = 0xc0;
    layout.compressed = {0x80, 0xc0, 0x40};
  }
}

/// `format` is resolved.
template <class Curve>
Layout layout_of(const PointFormat& format) {
  Layout layout{.stride = format.stride, .form = format.form};
  if constexpr (Curve::family == Family::plain) {
    layout.compressed = {0x02, 0x03, 0x00};
    layout.uncompressed = {0x04, 0x04, 0x00};
  } else if constexpr (Curve::family == Family::montgomery) {
    // No flags are stored, so a record is never infinity, and a compressed one has the even y.
    layout.endian = Endian::little;
    layout.compressed = {0, 1, 1};
    layout.uncompressed = {0, 0, 1};
  } else {
    describe<Curve>(layout, format.encoding);
  }
  return layout;
}

/// SEC 1 has its flags in a byte of their own, before the coordinates.
template <class Curve>
inline constexpr size_t prefix_size = Curve::family == Family::plain ? 1 : 0;

/// The sign that a record stores for a plain y. Without a pairing, "large" means odd.
template <class Curve>
PM_FN bool has_large_sign(const Coordinate<Curve>& y) {
  if constexpr (HasPairing<Curve>) {
    return is_large<typename Curve::Prime>(y);
  } else {
    return (y.c[0].word[0] & 1) != 0;
  }
}

template <class Curve>
constexpr size_t record_size(const Layout& layout) {
  const size_t coordinate = sizeof(Coordinate<Curve>) + (size_t{Curve::degree} * layout.padding);
  return prefix_size<Curve> + (coordinate * (layout.form == Form::compressed ? 1 : 2)) +
         (layout.infinity_byte ? sizeof(u64) : 0);
}

/// Where the padding of coefficient k of a coordinate (0 for x, 1 for y) starts in a record.
template <class Curve>
constexpr size_t coefficient_offset(const Layout& layout, unsigned coordinate, unsigned k) {
  const unsigned place =
      (coordinate * Curve::degree) + (layout.c1_first ? Curve::degree - 1 - k : k);
  return prefix_size<Curve> + (size_t{place} * (layout.padding + (8 * Coordinate<Curve>::words)));
}

/// Where the infinity byte lies.
template <class Curve>
inline constexpr size_t coordinates_size = size_t{16} * Coordinate<Curve>::words * Curve::degree;

/// The word whose top byte holds the flags.
template <class Curve>
constexpr u64& flag_word(const Layout& layout, bool compressed, Coordinate<Curve>& x,
                         Coordinate<Curve>& y) {
  constexpr unsigned top = Coordinate<Curve>::words - 1;
  return layout.flags_last && !compressed ? y.c[Curve::degree - 1].word[top]
                                          : x.c[Curve::degree - 1].word[top];
}

inline constexpr unsigned flag_shift = 56;

}  // namespace pointmill::kernels::inline PM_TARGET
