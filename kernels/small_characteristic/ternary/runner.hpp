// What the ternary steps share: their lanes, and the solver's matrix.
#pragma once

#include "kernels/small_characteristic/ternary/matrices.hpp"
#include "kernels/small_characteristic/ternary/points.hpp"
#include "kernels/steps/launcher.hpp"

namespace pointmill::kernels::inline PM_TARGET::ternary {

template <class Target, class Curve>
class Runner : public Launcher<Target, LanesOf<Target, Curve>, StoredPoint<Curve>> {
 public:
  using F = LanesOf<Target, Curve>;
  using Launcher<Target, F, StoredPoint<Curve>>::Launcher;

  Array<const u64> solver() const {
    return {this->queue(), ternary_matrix(Curve::group, TernaryMatrix::solver)};
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET::ternary
