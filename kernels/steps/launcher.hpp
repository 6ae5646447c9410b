// What all steps share: typed resident memory, and launching tasks on a target.
//
// A target (cpu/scalar_target.hpp, cpu/ifma_target.hpp, cuda/cuda_target.cuh) supplies:
//   Fp<Prime>    the lanes of a prime field
//   RandomWord   u32, or a vector of them
//   Sum<Curve>   the stored form of the bucket engine's results
//   tuning       see `Tuning`
//   launch       runs task(0) to task(n - 1), in any order
//   sum_by_key   the bucket engine
#pragma once

#include "kernels/backend.hpp"
#include "kernels/field/lanes.hpp"
#include "kernels/queue.hpp"
#include "kernels/steps/tuning.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// `size` items in a queue's memory.
template <class T>
class Array {
 public:
  Array() = default;
  Array(Queue& queue, size_t size) : Array(queue.allocate(size * sizeof(T)), size) {}
  /// The host's items, which must outlive the step.
  Array(Queue& queue, std::span<T> host)
    requires std::is_const_v<T>
      : Array(queue.share(host.data(), host.size_bytes()), host.size()) {}

  T* data() const { return reinterpret_cast<T*>(memory_.get()); }
  size_t size() const { return size_; }

  std::vector<T> download(Queue& queue) const {
    std::vector<T> host(size_);
    queue.download(host.data(), data(), size_ * sizeof(T));
    return host;
  }

 private:
  using Memory =
      std::shared_ptr<std::conditional_t<std::is_const_v<T>, const std::byte, std::byte>>;

  Array(Memory memory, size_t size) : memory_(std::move(memory)), size_(size) {}

  Memory memory_;
  size_t size_ = 0;
};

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

  Points finish(const Points& points) const {
    queue_->finish();
    return points;
  }

  /// The indices whose verdict is not zero.
  Indices flagged(const Array<u8>& verdicts) const {
    const std::vector<u8> host = verdicts.download(*queue_);
    Indices indices;
    for (size_t i = 0; i < host.size(); ++i) {
      if (host[i] != 0) indices.push_back(static_cast<u32>(i));
    }
    return indices;
  }

 private:
  Queue* queue_;
};

}  // namespace pointmill::kernels::inline PM_TARGET
