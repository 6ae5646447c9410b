// What the steps over prime fields share: the bucket engine, and the way back to affine points.
#pragma once

#include "kernels/math/curve/normalize.hpp"
#include "kernels/math/msm/entries.hpp"
#include "kernels/steps/launcher.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// Room for entries of the bucket engine.
class EntryList {
 public:
  EntryList(Queue& queue, size_t size) : keys_(queue, size), terms_(queue, size) {}

  Entries entries() const { return {keys_.data(), terms_.data()}; }
  size_t size() const { return keys_.size(); }

 private:
  Array<u32> keys_;
  Array<u32> terms_;
};

template <class Target, class Curve>
class Runner : public Launcher<Target, FieldOf<Target, Curve>, StoredAffine<Curve>> {
 public:
  using F = FieldOf<Target, Curve>;
  using Point = StoredAffine<Curve>;
  using Projective = StoredJacobian<Curve>;
  using Sum = typename Target::template Sum<Curve>;

  using Launcher<Target, F, Point>::Launcher;

  /// The points whose plain coordinates, x then y, are in a constant array.
  template <const auto& Coordinates>
  Points points_from() const {
    static constexpr auto table = residues<F>(Coordinates);
    const Points points = this->allocate(Coordinates.size() / 2);
    this->queue().copy(points.data(), this->queue().share(&table, sizeof table).get(),
                       sizeof table);
    return points;
  }

  /// `out[key]` becomes the sum of that key's entries, for each key below `key_count`.
  template <class Source>
  void sum_by_key(const Source* points, const EntryList& list, Sum* out, size_t key_count) const {
    this->queue().zero(out, key_count * sizeof(Sum));
    if (list.size() == 0) return;
    Target::template sum_by_key<Curve>(this->queue(), points, list.entries(), list.size(), out,
                                       key_count);
  }

  template <Timing T = Timing::constant, class Source>
  void normalize(const Source* in, size_t count, Point* out) const {
    const size_t lanes = std::max(divide_up(count, Target::tuning.inversion_chain),
                                  std::min(count, size_t{Target::tuning.lanes}));
    const size_t whole_packs = std::min(count, Pack<F>::count_for(lanes) * F::width);
    this->packs(whole_packs, NormalizeTask<F, Source, Curve, T>{in, out, count, whole_packs});
  }

  /// These points, in affine form.
  template <Timing T = Timing::constant, class Source>
  Points to_affine(const Array<Source>& projective) const {
    const Points points = this->allocate(projective.size());
    normalize<T>(projective.data(), projective.size(), this->data(points));
    return points;
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
