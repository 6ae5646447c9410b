// Every point encoding as data, so that one reader and one writer serve them all.
#pragma once

#include "kernels/api/steps.hpp"
#include "kernels/math/codec/bytes.hpp"
#include "kernels/math/curve/curve.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// The flag bits that a record has for each kind of point, in place in their byte.
struct FlagValues {
  u8 small;  ///< A finite point whose y is not large.
  u8 large;
  u8 infinity;  ///< Equal to `small` where zero coordinates alone mean infinity.
};

enum class FlagPlace : u8 {
  in_x,     ///< The top bits of x's highest coefficient.
  in_last,  ///< Those of the last coordinate's.
  byte_before,
  byte_after,
};

struct Layout {
  size_t stride = 0;
  Form form = Form::uncompressed;
  Endian endian = Endian::big;
  bool c1_first = false;
  bool montgomery = false;     ///< Coefficients are multiplied by 2^(8 element size).
  bool infinity_byte = false;  ///< One follows the coordinates, and then padding.
  bool odd_is_large = false;   ///< Otherwise y is large if it is above (p - 1) / 2.
  /// Whether uncompressed records may also be as arkworks 0.3 wrote them: with no sign flag
  /// whatever y is, and with (0, 1) beside the infinity flag.
  bool old_arkworks = false;
  unsigned padding = 0;  ///< Zero bytes before each coefficient.
  FlagPlace flag_place = FlagPlace::in_x;
  u8 flag_mask = 0;  ///< The bits that the flags take from a coordinate.
  FlagValues compressed{};
  FlagValues uncompressed{};

  [[nodiscard]] constexpr bool has_flag_byte() const {
    return flag_place == FlagPlace::byte_before || flag_place == FlagPlace::byte_after;
  }
};

template <class Curve>
constexpr bool follows_zcash(Encoding encoding) {
  if (encoding == Encoding::gnark) return Modulus<typename Curve::Prime>::spare_bits >= 3;
  if constexpr (HasPairing<Curve>) {
    if (encoding == Encoding::arkworks) return Curve::arkworks_uses_zcash;
  }
  return encoding == Encoding::zcash;
}

/// `format` is resolved.
template <class Curve>
Layout layout_of(const PointFormat& format) {
  using M = Modulus<typename Curve::Prime>;
  Layout layout{.stride = format.stride, .form = format.form};
  switch (follows_zcash<Curve>(format.encoding) ? Encoding::zcash : format.encoding) {
    case Encoding::zcash:
      layout.c1_first = true;
      layout.flag_mask = 0xe0;
      layout.compressed = {0x80, 0xa0, 0xc0};
      layout.uncompressed = {0x00, 0x00, 0x40};
      break;
    case Encoding::gnark:
      layout.c1_first = true;
      layout.flag_mask = 0xc0;
      layout.compressed = {0x80, 0xc0, 0x40};
      break;
    case Encoding::arkworks:
      layout.endian = Endian::little;
      layout.flag_place = M::spare_bits >= 2 ? FlagPlace::in_last : FlagPlace::byte_after;
      layout.flag_mask = M::spare_bits >= 2 ? 0xc0 : 0;
      layout.compressed = layout.uncompressed = {0x00, 0x80, 0x40};
      layout.old_arkworks = true;
      break;
    case Encoding::evm:
      // EIP-2537 pads to 64 bytes, and reverses the order of EIP-197.
      layout.padding = (32 - (8 * M::words % 32)) % 32;
      layout.c1_first = layout.padding == 0;
      break;
    case Encoding::snarkjs:
    case Encoding::montgomery:
    case Encoding::montgomery_flagged:
      layout.endian = Endian::little;
      layout.montgomery = true;
      layout.infinity_byte = format.encoding == Encoding::montgomery_flagged;
      break;
    case Encoding::sec1:
      layout.odd_is_large = true;
      layout.flag_place = FlagPlace::byte_before;
      layout.compressed = {0x02, 0x03, 0x00};
      layout.uncompressed = {0x04, 0x04, 0x00};
      break;
    case Encoding::native:
      // No flags are stored, so a record is never infinity, and a compressed one has the even y.
      layout.endian = Endian::little;
      layout.odd_is_large = true;
      layout.compressed = {0, 1, 1};
      layout.uncompressed = {0, 0, 1};
      break;
    case Encoding::pasta:
      // x = 0 can stand for infinity because b is not a square.
      layout.endian = Endian::little;
      layout.odd_is_large = true;
      layout.flag_mask = 0x80;
      layout.compressed = {0x00, 0x80, 0x00};
      break;
    case Encoding::standard:
    case Encoding::ternary_compressed:
      throw std::logic_error("not an encoding of points over a prime field");
  }
  return layout;
}

/// The sign that a record stores for a plain y.
template <class Curve>
PM_FN bool has_large_sign(const Layout& layout, const Coordinate<Curve>& y) {
  return layout.odd_is_large ? (y.c[0].word[0] & 1) != 0 : is_large<typename Curve::Prime>(y);
}

template <class Curve>
constexpr size_t record_size(const Layout& layout) {
  const size_t coordinate = sizeof(Coordinate<Curve>) + (size_t{Curve::degree} * layout.padding);
  return (coordinate * (layout.form == Form::compressed ? 1 : 2)) +
         (layout.has_flag_byte() ? 1 : 0) + (layout.infinity_byte ? sizeof(u64) : 0);
}

/// For a layout that has one.
template <class Curve>
constexpr size_t flag_byte_offset(const Layout& layout) {
  return layout.flag_place == FlagPlace::byte_before ? 0 : record_size<Curve>(layout) - 1;
}

/// Where the padding of coefficient k of a coordinate (0 for x, 1 for y) starts in a record.
template <class Curve>
constexpr size_t coefficient_offset(const Layout& layout, unsigned coordinate, unsigned k) {
  const unsigned place =
      (coordinate * Curve::degree) + (layout.c1_first ? Curve::degree - 1 - k : k);
  return (layout.flag_place == FlagPlace::byte_before ? 1 : 0) +
         (size_t{place} * (layout.padding + (8 * Coordinate<Curve>::words)));
}

/// Where the infinity byte lies.
template <class Curve>
inline constexpr size_t coordinates_size = size_t{16} * Coordinate<Curve>::words * Curve::degree;

/// The word whose top byte holds the flags.
template <class Curve>
constexpr u64& flag_word(const Layout& layout, bool compressed, Coordinate<Curve>& x,
                         Coordinate<Curve>& y) {
  constexpr unsigned top = Coordinate<Curve>::words - 1;
  return layout.flag_place == FlagPlace::in_last && !compressed ? y.c[Curve::degree - 1].word[top]
                                                                : x.c[Curve::degree - 1].word[top];
}

inline constexpr unsigned flag_shift = 56;

}  // namespace pointmill::kernels::inline PM_TARGET
