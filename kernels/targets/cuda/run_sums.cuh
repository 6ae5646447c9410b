// The bucket engine's kernel.
//
// The entries are sorted by key and cut into equal runs, one for each thread, so no thread's work
// depends on how the entries are spread over the keys. The thread in whose run a key starts owns
// that key's sum. A run that starts in the middle of a key leaves that part as a piece, and the
// next level adds the pieces to their owners' sums in the same way.
#pragma once

#include "kernels/math/curve/xyzz.hpp"
#include "kernels/math/msm/entries.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// `Source` is the stored form of the points, affine or XYZZ.
template <class F, class Curve, class Source>
struct RunSumsTask {
  using Sum = StoredXyzz<Curve>;

  const Source* points;
  const u32* keys;
  /// Null above the first level: there entry i is piece i, and `no_entry` marks a run without one.
  const u32* terms;
  u32 count;
  u32 run_length;
  Sum* sums;
  Sum* pieces;
  u32* piece_keys;

  PM_INLINE void operator()(size_t run) const {
    const u32 start = static_cast<u32>(run) * run_length;
    const u32 end = std::min(start + run_length, u32{count});
    u32 key = keys[start];
    const bool continues = start > 0 && keys[start - 1] == key;
    piece_keys[run] = continues ? key : no_entry;
    Sum* target = continues ? pieces + run : nullptr;

    Xyzz<F> sum{};
    PM_NO_UNROLL
    for (u32 i = start; i < end;) {
      if (key != no_entry) {
        if (target == nullptr) {
          target = sums + key;
          sum = terms == nullptr ? read(target) : Xyzz<F>{};
        }
        const u32 term = terms == nullptr ? term_of(i, false) : terms[i];
        auto point = read(points + point_of(term));
        if (is_negative(term)) point.y = -point.y;
        accumulate_var<Curve>(sum, point);
      }
      const u32 next = ++i < end ? keys[i] : no_entry;
      if (next != key) {
        if (key != no_entry) write(sum, target);
        key = next;
        target = nullptr;
      }
    }
  }

  PM_INLINE static F part(const Coordinate<Curve>& stored) {
    return load<F>([&](unsigned) { return &stored; });
  }

  PM_INLINE static Xyzz<F> read(const Sum* p) {
    return {part(p->x), part(p->y), part(p->z), part(p->zzz)};
  }

  PM_INLINE static Affine<F> read(const StoredAffine<Curve>* p) {
    const StoredAffine<Curve> copy = *p;
    return {part(copy.x), part(copy.y), {copy.is_infinity_var()}};
  }

  PM_INLINE static void write(const Xyzz<F>& sum, Sum* p) {
    store(sum.x, [&](unsigned) { return &p->x; });
    store(sum.y, [&](unsigned) { return &p->y; });
    store(sum.zz, [&](unsigned) { return &p->z; });
    store(sum.zzz, [&](unsigned) { return &p->zzz; });
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
