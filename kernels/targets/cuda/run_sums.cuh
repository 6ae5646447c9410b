// The bucket engine's kernel.
//
// The entries are sorted by key and cut into equal runs, one for each thread, so no thread's work
// depends on how the entries are spread over the keys. The thread in whose run a key starts owns
// that key's sum. A run that starts in the middle of a key leaves that part as a piece, and the
// next level adds the pieces to their owners' sums in the same way.
#pragma once

#include "kernels/math/curve/xyzz.hpp"
#include "kernels/math/msm/entries.hpp"
#include "kernels/targets/cuda/shared_sum.cuh"

namespace pointmill::kernels::inline PM_TARGET {

inline constexpr u32 shortest_run = 8;

/// `Source` is the stored form of the points, affine or XYZZ.
template <class F, class Curve, class Source>
struct RunSumsTask {
  using Sum = StoredXyzz<Curve>;
  static constexpr bool is_wide = sizeof(F) > 64;
  static constexpr bool is_affine = !std::same_as<Source, Sum>;

  const Source* points;
  const u32* keys;
  /// Null above the first level: there entry i is piece i, and `no_entry` marks a run without one.
  const u32* terms;
  u32 count;
  u32 runs;
  Sum* sums;
  /// One for each run, and after them room for those of the levels above.
  Sum* pieces;
  u32* piece_keys;
  bool adds = true;  ///< To what `sums` holds, and not to infinity.

  template <class Level = RunSumsTask>
  constexpr Level next_level() const {
    const u32 fewer = (runs + shortest_run - 1) / shortest_run;
    return {pieces, piece_keys, nullptr, runs, fewer, sums, pieces + runs, piece_keys + runs};
  }

  /// The first level leaves out the `no_entry` keys at the end. Each thread finds them for itself,
  /// so that the host need not wait for their number.
  PM_INLINE u32 used_entries() const {
    if (terms == nullptr || keys[count - 1] != no_entry) return count;
    u32 low = 0;
    PM_NO_UNROLL
    for (u32 high = count - 1; low < high;) {
      const u32 middle = low + ((high - low) / 2);
      if (keys[middle] == no_entry) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  PM_INLINE void operator()(size_t run) const {
    const u32 used = used_entries();
    const u32 run_length = std::max((used + runs - 1) / runs, u32{shortest_run});
    const u32 start = static_cast<u32>(run) * run_length;
    if (start >= used) {
      piece_keys[run] = no_entry;
      return;
    }
    const u32 end = std::min(start + run_length, used);
    u32 key = keys[start];
    bool is_piece = start > 0 && keys[start - 1] == key;
    piece_keys[run] = is_piece ? key : no_entry;

    std::conditional_t<is_wide, SharedSum<F>, Xyzz<F>> sum{};
    bool starts = true;
    PM_NO_UNROLL
    for (u32 i = start; i < end;) {
      if (key != no_entry) {
        const bool is_new = starts && (is_piece || !adds);
        if (is_new) {
          // A first point is only copied. On a turn of its own, it would wait for the additions of
          // the warp's other lanes.
          const bool has_second = i + 1 < end && keys[i + 1] == key;
          sum = has_second ? to_xyzz(signed_point(term_at(i++))) : Xyzz<F>{};
        } else if (starts) {
          sum = read(sums + key);
        }
        add(sum, term_at(i), is_new && is_affine);
      }
      const u32 next = ++i < end ? keys[i] : no_entry;
      starts = next != key;
      if (starts) {
        if (key != no_entry) write(sum, is_piece ? pieces + run : sums + key);
        key = next;
        is_piece = false;
      }
    }
  }

  PM_INLINE u32 term_at(u32 entry) const {
    return terms == nullptr ? term_of(entry, false) : terms[entry];
  }

  PM_INLINE auto signed_point(u32 term) const {
    auto point = read(points + point_of(term));
    if (is_negative(term)) point.y = -point.y;
    return point;
  }

  PM_INLINE void add(Xyzz<F>& sum, u32 term, bool sum_is_affine) const {
    accumulate_var<Curve>(sum, signed_point(term), sum_is_affine);
  }

  PM_INLINE void add(SharedSum<F>& sum, u32 term, bool /*sum_is_affine*/) const {
    const Source* const stored = points + point_of(term);
    if constexpr (is_affine) {
      if (stored->is_infinity_var()) return;
    } else {
      if (any(is_zero_var(part(stored->z)))) return;
    }
    sum.template add_var<Curve, is_affine>([&](unsigned i) {
      if constexpr (!is_affine) {
        if (i >= 2) return part(i == 2 ? stored->z : stored->zzz);
      }
      const F value = part(i == 0 ? stored->x : stored->y);
      return i == 1 && is_negative(term) ? -value : value;
    });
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
