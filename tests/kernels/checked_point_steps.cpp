#include "tests/kernels/probes.hpp"

#include "kernels/cpu/ifma_begin.hpp"
#include "kernels/cpu/ifma_target.hpp"
#include "kernels/curve/parameters/bls12_377.hpp"
#include "kernels/curve/parameters/bls12_381.hpp"
#include "kernels/curve/parameters/bn254.hpp"
#include "kernels/steps/point_steps.hpp"
#include "kernels/steps/sum_steps.hpp"

namespace pointmill::kernels {

template <class Curve>
constexpr StepsFactory<PointSteps> point_steps =
    make_steps<PointSteps, PointStepsOn<IfmaTarget, Curve>>;

std::span<const Registration> checked_point_and_sum_steps() {
  // BLS12-377 has the largest i^2, and so the largest magnitudes.
  static constexpr Registration table[] = {
      {Driver::ifma, Group::bls12_377_g2, point_steps<curves::bls12_377_g2>,
       make_steps<SumSteps, SumStepsOn<IfmaTarget, curves::bls12_377_g2>>},
      {Driver::ifma, Group::bls12_381_g1, point_steps<curves::bls12_381_g1>},
      {Driver::ifma, Group::bn254_g2, point_steps<curves::bn254_g2>}};
  return table;
}

}  // namespace pointmill::kernels

#include "kernels/cpu/ifma_end.hpp"
