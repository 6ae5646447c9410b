// The bucket engine of the processor targets.
//
// The entries are sorted by key, and each key's are cut into runs of a limited length, so that a
// million equal keys cost no more than random ones. The runs are sorted by length. The lanes of a
// pack then take runs that are nearly always equally long, so they start, add and store together.
// A hundred packs or more each make one addition in turn, and share an inversion. A key that has
// several runs leaves a piece for each, and the same engine sums the pieces.
#pragma once

#include "kernels/math/curve/pair_adder.hpp"
#include "kernels/math/msm/entries.hpp"
#include "kernels/targets/array.hpp"
#include "kernels/targets/cpu/counting_sort.hpp"
#include "kernels/targets/cpu/shared_inverse.hpp"

namespace pointmill::kernels::inline PM_TARGET {

template <class Curve, FieldLanes F>
class RunSummer {
  using Point = StoredAffine<Curve>;
  using Adder = PairAdder<Curve, F>;
  using Base = typename F::Base;
  static constexpr unsigned width = F::width;

 public:
  RunSummer(Queue& queue, const Point* points, const u32* terms)
      : queue_(&queue), points_(points), terms_(terms) {}

  /// Writes each segment's sum to `out[key]`, unless it is infinity. There is at least one.
  void sum(std::span<const Segment> segments, Point* out) {
    // Longer runs need more inversions in a row, and shorter ones more stores and loads.
    const u32 entries = segments.back().end;
    const auto longest = static_cast<u32>(std::max<double>(
        {2, std::sqrt(entries / 64.0), entries / static_cast<double>(2 * most_packs * width)}));
    const RunList list = cut_into_runs(segments, longest, width);
    const Array<Point> pieces(*queue_, list.pieces.empty() ? 0 : list.pieces.back().end);
    queue_->zero(pieces.data(), pieces.size() * sizeof(Point));
    outputs_[0] = out;
    outputs_[1] = pieces.data();

    next_ = list.runs.data();
    end_ = next_ + list.runs.size();
    for (Summand<F> lone; end_ != next_ && (end_ - width)->size == 1;) {
      end_ -= width;
      Operands only;
      find(only, end_, 0);
      load(lone, only);
      store(lone, end_);
    }
    walk();
    if (list.pieces.empty()) return;
    std::vector<u32> terms(pieces.size());
    for (size_t i = 0; i < terms.size(); ++i) terms[i] = term_of(i, false);
    RunSummer(*queue_, pieces.data(), terms.data()).sum(list.pieces, out);
  }

 private:
  struct Addition {
    Summand<F> sum;
    Summand<F> term;
    PendingPair<F> pending;
  };

  struct Operands {
    const Point* point[width];
    Mask<F> negative;
  };

  /// Where one pack is. Its runs are `width` neighbours in the list, the longest first.
  struct Cursor {
    const EntryRun* runs = nullptr;
    const EntryRun* ended = nullptr;  ///< Those that the pending addition completes.
    u32 taken = 0;                    ///< Operands of `runs`, up to and including `next`.
    bool adding = false;
    Operands first;
    Operands next;
  };

  /// More packs share an inversion more widely, but must stay in the second-level cache.
  static constexpr size_t most_packs = (size_t{width == 1 ? 384 : 600} << 10) / sizeof(Addition);
  /// Packs from a request to its use: long enough for main memory to answer.
  static constexpr size_t ahead = divide_up(3, width);

  /// Each sweep finishes one addition of each pack and begins the next, while the pack is in the
  /// cache. Sweeps alternate in direction, as Montgomery's trick needs.
  void walk() {
    const size_t packs = std::min(static_cast<size_t>(end_ - next_) / width, size_t{most_packs});
    const Array<Addition> additions(*queue_, packs);
    std::vector<Cursor> cursors(packs);
    auto inverted = one<Base>();
    for (bool forward = true;; forward = !forward) {
      const auto nth = [&](size_t i) { return forward ? i : packs - 1 - i; };
      auto product = one<Base>();
      bool any_begun = false;
      for (size_t i = 0; i < std::min(size_t{ahead}, packs); ++i) request(cursors[nth(i)]);
      for (size_t i = 0; i < packs; ++i) {
        const Point* const* soon = nullptr;
        if (i + ahead < packs) {
          soon = request(cursors[nth(i + ahead)]);
          if constexpr (width == 1) prefetch(additions.data() + nth(i + ahead));
        }
        Cursor& cursor = cursors[nth(i)];
        auto& [sum, term, pending] = additions.data()[nth(i)];
        if (cursor.adding) Adder::finish(sum, term, pending, inverted, soon);
        // The next request would otherwise wait for each of these in turn.
        if (i + ahead + 1 < packs) {
          const Cursor& later = cursors[nth(i + ahead + 1)];
          prefetch_terms(later.runs, later.taken);
        }
        if (cursor.ended != nullptr) store(sum, cursor.ended);
        cursor.adding = cursor.runs != nullptr;
        if (!cursor.adding) continue;
        if (cursor.taken == 2) load(sum, cursor.first);
        load(term, cursor.next);
        Adder::begin(sum, term, pending, product);
        any_begun = true;
      }
      if (!any_begun) return;
      inverted = inverse_var(product);
    }
  }

  /// Finds the operands of a pack's next addition, in new runs if its own have ended. Returns the
  /// points that the cache has yet to be asked for, or null.
  PM_INLINE const Point* const* request(Cursor& cursor) {
    cursor.ended = nullptr;
    if (cursor.runs == nullptr || cursor.taken == cursor.runs->size) {
      cursor.ended = std::exchange(cursor.runs, nullptr);
      if (next_ == end_) return nullptr;
      cursor.runs = std::exchange(next_, next_ + width);
      if (end_ - next_ > std::ptrdiff_t{ahead * width}) prefetch_terms(next_ + (ahead * width), 0);
      find(cursor.first, cursor.runs, 0);
      for (const Point* point : cursor.first.point) prefetch(point);
      cursor.taken = 1;
    }
    find(cursor.next, cursor.runs, cursor.taken++);
    return cursor.next.point;
  }

  PM_INLINE void prefetch_terms(const EntryRun* runs, u32 i) const {
    if (runs == nullptr || i >= runs[width - 1].size) return;
    PM_UNROLL
    for (unsigned lane = 0; lane < width; ++lane) prefetch(terms_ + runs[lane].start + i);
  }

  /// Point i of each run, or infinity past its end.
  PM_INLINE void find(Operands& found, const EntryRun* runs, u32 i) const {
    static constexpr Point nothing{};
    u32 negative = 0;
    const auto take = [&](unsigned lane) {
      const u32 term = terms_[runs[lane].start + i];
      found.point[lane] = points_ + point_of(term);
      negative |= u32{is_negative(term)} << lane;
    };
    if (i < runs[width - 1].size) [[likely]] {
      PM_UNROLL
      for (unsigned lane = 0; lane < width; ++lane) take(lane);
    } else {
      std::ranges::fill(found.point, &nothing);
      for (unsigned lane = 0; i < runs[lane].size; ++lane) take(lane);
    }
    found.negative = {negative};
  }

  PM_INLINE static void load(Summand<F>& to, const Operands& from) {
    load_summand(to, from.point);
    if (any(from.negative)) to.y = width == 1 ? -to.y : negate_where(from.negative, to.y);
  }

  PM_NOINLINE void store(const Summand<F>& sum, const EntryRun* runs) const {
    const auto target = [&](unsigned lane) {
      return outputs_[runs[lane].is_piece ? 1 : 0] + runs[lane].place;
    };
    kernels::store(sum.x, [&](unsigned lane) { return &target(lane)->x; }, ~sum.infinity);
    kernels::store(sum.y, [&](unsigned lane) { return &target(lane)->y; }, ~sum.infinity);
  }

  Queue* queue_;
  const Point* points_;
  const u32* terms_;
  Point* outputs_[2] = {};          ///< The keys' sums, and the pieces.
  const EntryRun* next_ = nullptr;  ///< The runs that no pack has taken yet.
  const EntryRun* end_ = nullptr;
};

}  // namespace pointmill::kernels::inline PM_TARGET
