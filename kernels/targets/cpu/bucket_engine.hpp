// The bucket engine of the processor targets.
//
// The entries are sorted by key and cut into equal runs, one for each of some hundred lanes. All
// lanes then walk their runs in step, so that a step's additions are independent and share an
// inversion, however the entries are spread over the keys. A key whose entries fall into several
// runs leaves a piece in each, and the same engine sums the pieces.
#pragma once

#include "kernels/math/msm/entries.hpp"
#include "kernels/targets/array.hpp"
#include "kernels/targets/cpu/affine_adder.hpp"
#include "kernels/targets/cpu/counting_sort.hpp"
#include "kernels/targets/cpu/shared_inverse.hpp"
#include "kernels/targets/cpu/single_adder.hpp"
#include "kernels/targets/tuning.hpp"

namespace pointmill::kernels::inline PM_TARGET {

template <class Curve, FieldLanes F>
class RunSummer {
  using Point = StoredAffine<Curve>;
  static constexpr unsigned width = F::width;
  using Adder = std::conditional_t<width == 1, SingleAdder<Curve, F>, AffineAdder<Curve, F>>;
  using Product = typename Adder::Product;

 public:
  /// `segments` is not empty.
  RunSummer(Queue& queue, const Point* points, const u32* terms, std::span<const Segment> segments,
            Point* out)
      : queue_(&queue), points_(points), terms_(terms), segments_(segments), out_(out) {
    cut_runs();
  }

  /// Writes each sum that is not infinity to `out[key]`.
  void run() {  // NOLINT(misc-no-recursion): the pieces are far fewer than the entries
    walk();
    if (piece_segments_.empty()) return;
    std::vector<u32> terms(piece_segments_.back().end);
    for (size_t i = 0; i < terms.size(); ++i) terms[i] = term_of(i, false);
    RunSummer(*queue_, pieces_.data(), terms.data(), piece_segments_, out_).run();
  }

 private:
  /// Where the lanes of one pack are in the list.
  struct Cursors {
    u32 next[width] = {};
    u32 stop[width] = {};  ///< Where the present sum ends: with its segment, or with the run.
    u32 end[width] = {};
    u32 segment[width] = {};
    Point* target[width] = {};
    Point* last_piece[width] = {};  ///< For a sum that the end of the run cuts short.
  };

  struct Operands {
    const Point* point[width];
    Mask<F> negative;
  };

  static constexpr size_t cache_line = 64;
  /// Packs from a request to its use: long enough for main memory to answer.
  static constexpr size_t ahead = divide_up(3, width);

  /// More lanes share an inversion more widely, but leave more pieces and fill the cache.
  size_t lanes_for(size_t entries) const {
    constexpr size_t cache_bytes = size_t{384} << 10;
    constexpr size_t most = cache_bytes / sizeof(Adder) * width;
    const auto balanced = static_cast<size_t>(std::sqrt(40.0 * static_cast<double>(entries)));
    // Where sums are short, runs can end between them and leave no pieces.
    const size_t lanes =
        std::min({most, std::max(balanced, segments_.size() / 2), divide_up(entries, 2)});
    return divide_up(lanes, width) * width;
  }

  void cut_runs() {
    const u32 count = segments_.back().end;
    const size_t lanes = lanes_for(count);
    const auto length = static_cast<u32>(std::max<size_t>(2, divide_up(count, lanes)));
    const u32 slack = std::max<u32>(1, length / 32);
    cursors_.resize(lanes / width);
    pieces_ = Array<Point>(*queue_, 2 * lanes);
    queue_->zero(pieces_.data(), 2 * lanes * sizeof(Point));

    u32 segment = 0;
    size_t lane = 0;
    for (u32 start = 0; start < count; ++lane) {
      Cursors& c = cursors_[lane / width];
      const size_t l = lane % width;
      while (segments_[segment].end <= start) ++segment;
      const u32 first = segment;
      u32 end = static_cast<u32>(std::min<size_t>(count, size_t{start} + length));
      while (segments_[segment].end < end) ++segment;
      if (segments_[segment].end - end <= slack) end = segments_[segment].end;

      const bool continues = start != (first == 0 ? 0 : segments_[first - 1].end);
      const bool cut_short = end != segments_[segment].end;
      c.next[l] = start;
      c.end[l] = end;
      c.segment[l] = first;
      c.stop[l] = std::min(end, segments_[first].end);
      const bool first_is_piece = continues || (cut_short && first == segment);
      c.target[l] = first_is_piece ? new_piece(first) : out_ + segments_[first].key;
      if (cut_short && first != segment) c.last_piece[l] = new_piece(segment);
      steps_ = std::max(steps_, end - start);
      start = end;
    }
    cursors_.resize(divide_up(lane, width));
  }

  Point* new_piece(u32 segment) {
    const u32 key = segments_[segment].key;
    const u32 index = piece_segments_.empty() ? 0 : piece_segments_.back().end;
    if (index == 0 || piece_segments_.back().key != key) piece_segments_.push_back({key, index});
    ++piece_segments_.back().end;
    return pieces_.data() + index;
  }

  /// Each sweep finishes one step and begins the next, pack by pack, while the pack is in the
  /// cache. Sweeps alternate in direction, as Montgomery's trick needs.
  void walk() {
    const size_t packs = cursors_.size();
    const Array<Adder> storage(*queue_, packs);
    Adder* const adders = storage.data();
    for (size_t i = 0; i < packs; ++i) new (adders + i) Adder;
    auto inverse = one<Product>();
    for (u32 step = 0; step <= steps_; ++step) {
      auto product = one<Product>();
      bool needs_inverse = false;
      const auto nth = [&](size_t i) { return step % 2 == 0 ? i : packs - 1 - i; };
      Operands queued[ahead + 1];
      for (size_t i = 0; i < std::min(ahead, packs); ++i) request(cursors_[nth(i)], queued[i]);
      for (size_t i = 0; i < packs; ++i) {
        if (i + ahead < packs) request(cursors_[nth(i + ahead)], queued[(i + ahead) % (ahead + 1)]);
        if constexpr (width == 1) {
          if (i + (2 * ahead) < packs) prefetch_lists(cursors_[nth(i + (2 * ahead))]);
          if (i + ahead < packs) prefetch(adders + nth(i + ahead));
        }
        Adder& adder = adders[nth(i)];
        Cursors& cursors = cursors_[nth(i)];
        adder.finish(inverse);
        deliver(adder, cursors);
        if (step < steps_) needs_inverse |= begin(adder, cursors, queued[i % (ahead + 1)], product);
      }
      if (needs_inverse) inverse = inverse_var(product);
    }
  }

  template <class T>
  PM_INLINE static void prefetch(const T* object) {
    const auto* const bytes = reinterpret_cast<const char*>(object);
    PM_UNROLL
    for (size_t at = 0; at < sizeof(T); at += cache_line) __builtin_prefetch(bytes + at);
  }

  /// What `request` and `deliver` will touch. A pack's lanes miss the cache all at once there, but
  /// a single lane would wait for each miss in turn.
  PM_INLINE void prefetch_lists(const Cursors& c) const {
    prefetch(terms_ + c.next[0]);
    if (c.next[0] != c.stop[0]) return;
    prefetch(segments_.data() + c.segment[0] + 1);
    prefetch(c.target[0]);
  }

  /// Finds each lane's next point, infinity where its run has ended, and asks the cache for it.
  void request(const Cursors& c, Operands& operands) const {
    static constexpr Point nothing{};
    u32 negative = 0;
    for (unsigned lane = 0; lane < width; ++lane) {
      const bool live = c.next[lane] != c.end[lane];
      const u32* const term = terms_ + (live ? c.next[lane] : 0);
      if constexpr (width > 1) __builtin_prefetch(term + (cache_line / sizeof(u32)), 0, 2);
      operands.point[lane] = live ? points_ + point_of(*term) : &nothing;
      negative |= u32{is_negative(*term)} << lane;
      prefetch(operands.point[lane]);
    }
    operands.negative = {negative};
  }

  /// Moves the cursors past these operands, and starts adding them.
  static bool begin(Adder& adder, Cursors& c, const Operands& operands, Product& product) {
    for (unsigned lane = 0; lane < width; ++lane) c.next[lane] += u32{c.next[lane] != c.end[lane]};
    if constexpr (width == 1) {
      return adder.begin(*operands.point[0], any(operands.negative), product);
    } else {
      Affine<F> q = load_point<F>([&](unsigned lane) { return operands.point[lane]; });
      q.y = negate_where(operands.negative, q.y);
      return adder.begin(q, product);
    }
  }

  /// Stores the sums that are complete, and moves their lanes on to the next segment.
  void deliver(Adder& adder, Cursors& c) const {
    const auto done = Mask<F>::where([&](unsigned lane) { return c.next[lane] == c.stop[lane]; });
    if (!any(done)) return;
    adder.store_finite(done, [&](unsigned lane) { return c.target[lane]; });
    adder.clear(done);
    for (u32 left = done.bits; left != 0; left &= left - 1) {
      const unsigned lane = trailing_zeros(left);
      if (c.next[lane] == c.end[lane]) {
        c.stop[lane] = no_entry;
        continue;
      }
      const Segment& segment = segments_[++c.segment[lane]];
      c.stop[lane] = std::min(c.end[lane], segment.end);
      c.target[lane] = segment.end > c.end[lane] ? c.last_piece[lane] : out_ + segment.key;
    }
  }

  Queue* queue_;
  const Point* points_;
  const u32* terms_;
  std::span<const Segment> segments_;
  Point* out_;
  std::vector<Cursors> cursors_;
  u32 steps_ = 0;
  Array<Point> pieces_;
  std::vector<Segment> piece_segments_;
};

/// What the processor targets share. `Lanes` is their prime field.
template <template <class> class Lanes>
struct HostTarget {
  template <class Prime>
  using Fp = Lanes<Prime>;
  template <class Curve>
  using Sum = StoredAffine<Curve>;

  template <class Task>
  static void launch(Queue& queue, size_t count, const Task task) {
    constexpr size_t between_checkpoints = 512;
    queue.begin_kernel(__PRETTY_FUNCTION__, count);
    for (size_t i = 0; i < count; queue.checkpoint()) {
      for (const size_t end = std::min(i + between_checkpoints, count); i < end; ++i) task(i);
    }
    queue.end_kernel();
  }

  /// `out` is all infinity on entry.
  template <class Curve>
  static void sum_by_key(Queue& queue, const Sum<Curve>* points, Entries entries, size_t count,
                         Sum<Curve>* out, size_t key_count) {
    const Array<u32> sorted(queue, count);
    queue.begin_kernel("Sort", count);
    const std::vector<Segment> segments =
        counting_sort(entries.keys, entries.terms, count, key_count, sorted.data());
    queue.end_kernel();
    if (segments.empty()) return;
    queue.begin_kernel("RunSums", count);
    RunSummer<Curve, FieldOf<HostTarget, Curve>>(queue, points, sorted.data(), segments, out).run();
    queue.end_kernel();
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
