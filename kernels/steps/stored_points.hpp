// The steps that only move points, which are the same for every kind of field.
#pragma once

#include "kernels/api/point_steps.hpp"
#include "kernels/steps/launcher.hpp"

namespace pointmill::kernels::inline PM_TARGET {

template <class Point>
struct GatherTask {
  const Point* in;
  const u32* indices;
  Point* out;

  PM_FN void operator()(size_t i) const { out[i] = in[indices[i]]; }
};

template <class Point>
struct EraseTask {
  Point* points;
  const u32* indices;

  PM_FN void operator()(size_t i) const { points[indices[i]] = {}; }
};

/// `Run` is a `Launcher`. All zeros must be infinity.
template <class Run>
class StoredPointSteps : public PointSteps {
  using Point = typename Run::Point;

 public:
  explicit StoredPointSteps(Queue& queue) : run_(queue) {}

  Points allocate(size_t count) override { return run_.allocate(count); }

  void copy(const Points& from, const Points& to) override {
    run_.queue().copy(to.data(), from.data(), from.size_bytes());
  }

  Points gather(const Points& points, std::span<const u32> indices) override {
    const Array<const u32> list(run_.queue(), indices);
    const Points out = run_.allocate(list.size());
    run_.each(list.size(), GatherTask<Point>{Run::data(points), list.data(), Run::data(out)});
    return out;
  }

  void erase(const Points& points, std::span<const u32> indices) override {
    const Array<const u32> list(run_.queue(), indices);
    run_.each(list.size(), EraseTask<Point>{Run::data(points), list.data()});
  }

 protected:
  Run run_;
};

}  // namespace pointmill::kernels::inline PM_TARGET
