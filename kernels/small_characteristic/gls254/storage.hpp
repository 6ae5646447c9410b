// Elements and points in memory.
//
// Between the tasks of one step they stay in lanes, in arrays with an entry for each pack. Only
// records, strings and a step's `Points` have an entry for each item.
#pragma once

#include "kernels/small_characteristic/gls254/lambda.hpp"

namespace pointmill::kernels::inline PM_TARGET::binary {

/// x0, x1, lambda0 and lambda1, each below 2^127. These are also the bytes of an uncompressed
/// record.
struct StoredPoint {
  Bits part[4];
};

/// The 16 bytes that are `count` after those at `start`.
PM_INLINE const Bits* part_after(const Bits* start, unsigned count) { return start + count; }
PM_INLINE const u8* part_after(const u8* start, unsigned count) {
  return start + (count * sizeof(Bits));
}

/// Element number `index` of those at `at(lane)`, with all 128 bits of each coefficient.
template <class B, class At>
PM_INLINE Element<B> gather_element(const At& at, unsigned index) {
  return {B::gather([&](unsigned lane) { return part_after(at(lane), 2 * index); }),
          B::gather([&](unsigned lane) { return part_after(at(lane), (2 * index) + 1); })};
}

template <class B, class At>
PM_INLINE void scatter_element(const Element<B>& a, const At& at, unsigned index) {
  a.c0.scatter([&](unsigned lane) { return at(lane) + (2 * index); });
  a.c1.scatter([&](unsigned lane) { return at(lane) + (2 * index) + 1; });
}

template <class B>
PM_INLINE Element<B> canonical(const Element<B>& a) {
  return {canonical(a.c0), canonical(a.c1)};
}

template <class B>
PM_INLINE Element<B> without_top_bits(const Element<B>& a) {
  return {without_top_bit(a.c0), without_top_bit(a.c1)};
}

template <class B, class At>
PM_FN LambdaAffine<B> gather_point(const At& at) {
  return {gather_element<B>(at, 0), gather_element<B>(at, 1)};
}

template <class B>
PM_FN void scatter_point(const LambdaAffine<B>& p, StoredPoint* points, const Pack<B>& pack) {
  const auto at = [&](unsigned lane) { return points[pack[lane]].part; };
  scatter_element(canonical(p.x), at, 0);
  scatter_element(canonical(p.lambda), at, 1);
}

}  // namespace pointmill::kernels::inline PM_TARGET::binary
