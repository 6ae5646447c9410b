#include "kernels/api/pairing_steps.hpp"
#include "tests/kernels/probes.hpp"

// The target comes before the formulas.
#include "kernels/targets/ifma/ifma_begin.hpp"
#include "kernels/targets/ifma/ifma_target.hpp"

// Its instruction set is now switched on.
#include "kernels/math/pairing/parameters/bls12_377.hpp"
#include "kernels/math/pairing/parameters/bls12_381.hpp"
#include "kernels/math/pairing/parameters/bn254.hpp"
#include "kernels/steps/pairing_steps.hpp"

namespace pointmill::kernels {
namespace {

template <class Pairing>
constexpr Registration pairing_row(Group g2) {
  return {TargetId::ifma, g2, PairingSteps::kind, make_steps<PairingStepsOn<IfmaTarget, Pairing>>};
}

}  // namespace

std::span<const Registration> checked_pairing_steps() {
  static constexpr Registration table[] = {
      pairing_row<curves::bls12_381_pairing>(Group::bls12_381_g2),
      pairing_row<curves::bls12_377_pairing>(Group::bls12_377_g2),
      pairing_row<curves::bn254_pairing>(Group::bn254_g2)};
  return table;
}

}  // namespace pointmill::kernels

#include "kernels/targets/ifma/ifma_end.hpp"
