// What the processor targets share.
#pragma once

#include "kernels/targets/cpu/bucket_engine.hpp"
#include "kernels/targets/cpu/narrow_horner.hpp"
#include "kernels/targets/cpu/random_order.hpp"
#include "kernels/targets/tuning.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// `Lanes` is the target's prime field.
template <template <class> class Lanes>
struct HostTarget {
  template <class Prime>
  using Fp = Lanes<Prime>;
  template <class Curve>
  using Sum = StoredAffine<Curve>;
  template <class Curve>
  using NarrowHorner = NarrowHornerTask<FieldOf<HostTarget, Curve>, Curve>;

  template <class Task>
  static void launch(Queue& queue, size_t count, const Task task) {
    constexpr size_t between_checkpoints = 512;
    queue.begin_kernel(__PRETTY_FUNCTION__, count);
    for (size_t i = 0; i < count; queue.checkpoint()) {
      for (const size_t end = std::min(i + between_checkpoints, count); i < end; ++i) task(i);
    }
    queue.end_kernel();
  }

  static Array<u32> random_order(Queue& queue, const Key& key, size_t count) {
    const Array<u32> order(queue, count);
    queue.begin_kernel("Shuffle", count);
    fill_in_random_order(key, {order.data(), count});
    queue.end_kernel();
    return order;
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
    RunSummer<Curve, FieldOf<HostTarget, Curve>>(queue, points, sorted.data()).sum(segments, out);
    queue.end_kernel();
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
