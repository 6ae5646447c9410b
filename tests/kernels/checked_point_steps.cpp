#include "tests/kernels/probes.hpp"

#include "kernels/targets/ifma/ifma_begin.hpp"
#include "kernels/targets/ifma/ifma_target.hpp"

#include "kernels/math/curve/parameters/bls12_377.hpp"
#include "kernels/math/curve/parameters/bls12_381.hpp"
#include "kernels/math/curve/parameters/bn254.hpp"
#include "kernels/steps/point_steps.hpp"
#include "kernels/steps/sum_steps.hpp"

namespace pointmill::kernels {
namespace {

template <class Curve>
constexpr Registration point_row(Group group) {
  return {TargetId::ifma, group, PointSteps::kind, make_steps<PointStepsOn<IfmaTarget, Curve>>};
}

}  // namespace

std::span<const Registration> checked_point_and_sum_steps() {
  // BLS12-377 has the largest i^2, and so the largest magnitudes.
  static constexpr Registration table[] = {
      point_row<curves::bls12_377_g2>(Group::bls12_377_g2),
      {TargetId::ifma, Group::bls12_377_g2, SumSteps::kind,
       make_steps<SumStepsOn<IfmaTarget, curves::bls12_377_g2>>},
      point_row<curves::bls12_381_g1>(Group::bls12_381_g1),
      point_row<curves::bn254_g2>(Group::bn254_g2)};
  return table;
}

}  // namespace pointmill::kernels

#include "kernels/targets/ifma/ifma_end.hpp"
