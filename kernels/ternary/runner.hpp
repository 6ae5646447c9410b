// What the ternary steps share: resident points and matrices, and launching tasks.
#pragma once

#include "kernels/steps/runner.hpp"
#include "kernels/ternary/matrices.hpp"
#include "kernels/ternary/points.hpp"

namespace pointmill::kernels::inline PM_TARGET::ternary {

template <class Target, class Curve>
class Runner {
 public:
  using F = LanesOf<Target, Curve>;
  using Point = StoredPoint<Curve>;

  explicit Runner(Queue& queue) : queue_(&queue) {}

  Queue& queue() const { return *queue_; }

  static Point* data(const Points& points) { return reinterpret_cast<Point*>(points.data()); }

  Points allocate(size_t count) const {
    return {queue_->allocate(count * sizeof(Point)), count, sizeof(Point)};
  }

  template <class Task>
  void each(size_t count, const Task& task) const {
    if (count > 0) Target::launch(*queue_, count, task);
  }

  template <class Task>
  void packs(size_t count, const Task& task) const {
    each(Pack<F>::count_for(count), task);
  }

  Points finish(const Points& points) const {
    queue_->finish();
    return points;
  }

  Array<const u64> solver() const {
    return {*queue_, ternary_matrix(Curve::group, TernaryMatrix::solver)};
  }

 private:
  Queue* queue_;
};

}  // namespace pointmill::kernels::inline PM_TARGET::ternary
