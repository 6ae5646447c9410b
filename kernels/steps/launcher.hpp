// What all steps share: launching tasks on a target.
//
// A target (targets/NAME/NAME_target.*) supplies:
//   Fp<Prime>    the lanes of a prime field
//   RandomWord   u32, or a vector of them
//   Sum<Curve>   the stored form of the bucket engine's results
//   tuning       see `Tuning`
//   launch       runs task(0) to task(n - 1), in any order
//   sum_by_key   the bucket engine
//   random_order 0 to n - 1, shuffled for the syndrome test
//   NarrowHorner with several lanes: the task that ends an MSM of few rows
#pragma once

#include "kernels/api/steps.hpp"
#include "kernels/math/field/lanes.hpp"
#include "kernels/targets/array.hpp"
#include "kernels/targets/tuning.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// For points stored as `StoredPoint`, and tasks over packs of `Lanes`.
template <class Target, class Lanes, class StoredPoint>
class Launcher {
 public:
  using Point = StoredPoint;

  explicit Launcher(Queue& queue) : queue_(&queue) {}

  Queue& queue() const { return *queue_; }

  static Point* data(const Points& points) { return reinterpret_cast<Point*>(points.data()); }

  Points allocate(size_t count) const {
    return {queue_->allocate(count * sizeof(Point)), count, sizeof(Point)};
  }

  template <class Task>
  void each(size_t count, const Task& task) const {
    if (count > 0) Target::launch(*queue_, count, task);
  }

  /// Runs a task over the packs that hold `count` items.
  template <class Task>
  void packs(size_t count, const Task& task) const {
    each(Pack<Lanes>::count_for(count), task);
  }

  /// The indices whose verdict is not zero.
  Indices flagged(const Array<u8>& verdicts) const {
    Indices indices;
    for (const Flag& flag : queue_->raised(verdicts.data(), verdicts.size(), 1).listed) {
      indices.push_back(flag.index);
    }
    return indices;
  }

 private:
  Queue* queue_;
};

}  // namespace pointmill::kernels::inline PM_TARGET
