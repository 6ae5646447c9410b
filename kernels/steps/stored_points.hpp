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
struct ScatterTask {
  const Point* in;  ///< Null for infinities.
  const u32* indices;
  Point* out;

  PM_FN void operator()(size_t i) const { out[indices[i]] = in == nullptr ? Point{} : in[i]; }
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

  void scatter(const Points& from, std::span<const u32> indices, const Points& to) override {
    const Array<const u32> list(run_.queue(), indices);
    run_.each(list.size(), ScatterTask<Point>{Run::data(from), list.data(), Run::data(to)});
  }

  void erase(const Points& points, std::span<const u32> indices) override {
    scatter({}, indices, points);
  }

  RaisedFlags decode(std::span<const RecordRun> runs, const Points& out,
                     ReadStatus least_listed) override {
    constexpr size_t whole_packs = 64;
    Queue& queue = run_.queue();
    const Array<ReadStatus> statuses(queue, out.size());
    size_t at = 0;
    for (const RecordRun& run : runs) {
      const size_t stride = run.format.stride;
      const size_t most = divide_up(queue.upload_bytes(), stride * whole_packs) * whole_packs;
      for (size_t first = 0, count = 0; first < run.count; first += count, at += count) {
        count = std::min(most, run.count - first);
        const size_t start = first * stride;
        const auto records = run.fill
                                 ? queue.upload(from_offset(run.fill, start), count * stride)
                                 : queue.share(run.bytes.data() + start,
                                               std::min(count * stride, run.bytes.size() - start));
        decode_resident(reinterpret_cast<const u8*>(records.get()), run.format,
                        out.slice(at, count), statuses.data() + at);
      }
    }
    return queue.raised(reinterpret_cast<const u8*>(statuses.data()), out.size(),
                        static_cast<u8>(least_listed));
  }

  /// Queues the decoding of `out.size()` records.
  virtual void decode_resident(const u8* records, const PointFormat& format, const Points& out,
                               ReadStatus* statuses) = 0;

 protected:
  Run run_;
};

}  // namespace pointmill::kernels::inline PM_TARGET
