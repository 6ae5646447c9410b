// Wahby and Boneh's constructions #3 and #6: one map, plus a short multiple of a fixed base. No
// branch or address depends on the message.
#pragma once

#include "kernels/math/codec/bytes.hpp"
#include "kernels/math/curve/fixed_base.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// The base is the group's standard hash of the empty message under this tag.
inline constexpr std::string_view pad_base_dst = "POINTMILL-V01-EXTRA-BASE";
inline constexpr unsigned pad_bits = 128;

/// Adds to each point the multiple that the last 16 of its `stride` uniform bytes name.
template <class F, class Curve>
struct PadTask {
  const u8* uniform;
  size_t stride;
  size_t count;
  const StoredAffine<Curve>* table;
  StoredJacobian<Curve>* points;

  PM_FN void operator()(size_t number) const {
    const Pack<F> pack(number, count);
    Integer<2> k[F::width];
    for (unsigned lane = 0; lane < F::width; ++lane) {
      k[lane] =
          read_integer<2>(uniform + ((pack[lane] + 1) * stride) - (pad_bits / 8), Endian::big);
    }
    store_point(
        add_fixed_multiple<Curve, Timing::constant>(load_point(points, pack), table, pad_bits, k),
        points, pack);
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
