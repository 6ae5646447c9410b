#include "tests/kernels/probes.hpp"

#include "kernels/cpu/ifma_begin.hpp"
#include "kernels/cpu/ifma_target.hpp"
#include "kernels/hash/suites/bls12_377.hpp"
#include "kernels/hash/suites/bls12_381.hpp"
#include "kernels/hash/suites/bn254.hpp"
#include "kernels/hash/suites/curve25519.hpp"
#include "kernels/steps/hash_steps.hpp"

namespace pointmill::kernels {

template <class Curve>
constexpr StepsFactory<HashSteps> hash_steps =
    make_steps<HashSteps, HashStepsOn<IfmaTarget, Curve>>;

std::span<const Registration> checked_hash_steps() {
  static constexpr Registration table[] = {
      {.group = Group::bls12_381_g1, .hash = hash_steps<curves::bls12_381_g1>},
      {.group = Group::bls12_381_g2, .hash = hash_steps<curves::bls12_381_g2>},
      {.group = Group::bls12_377_g2, .hash = hash_steps<curves::bls12_377_g2>},
      {.group = Group::bn254_g2, .hash = hash_steps<curves::bn254_g2>},
      {.group = Group::curve25519, .hash = hash_steps<curves::curve25519>}};
  return table;
}

}  // namespace pointmill::kernels

#include "kernels/cpu/ifma_end.hpp"
