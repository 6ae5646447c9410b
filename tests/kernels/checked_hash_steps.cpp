#include "tests/kernels/probes.hpp"

#include "kernels/targets/ifma/ifma_begin.hpp"
#include "kernels/targets/ifma/ifma_target.hpp"

#include "kernels/math/hash/suites/bls12_377.hpp"
#include "kernels/math/hash/suites/bls12_381.hpp"
#include "kernels/math/hash/suites/bn254.hpp"
#include "kernels/math/hash/suites/curve25519.hpp"
#include "kernels/math/hash/suites/secp256k1.hpp"
#include "kernels/steps/hash_steps.hpp"

namespace pointmill::kernels {
namespace {

template <class Curve>
constexpr Registration hash_row(Group group) {
  return {TargetId::ifma, group, HashSteps::kind, make_steps<HashStepsOn<IfmaTarget, Curve>>};
}

}  // namespace

std::span<const Registration> checked_hash_steps() {
  static constexpr Registration table[] = {hash_row<curves::bls12_381_g1>(Group::bls12_381_g1),
                                           hash_row<curves::bls12_381_g2>(Group::bls12_381_g2),
                                           hash_row<curves::bls12_377_g2>(Group::bls12_377_g2),
                                           hash_row<curves::bn254_g2>(Group::bn254_g2),
                                           hash_row<curves::secp256k1>(Group::secp256k1),
                                           hash_row<curves::curve25519>(Group::curve25519)};
  return table;
}

}  // namespace pointmill::kernels

#include "kernels/targets/ifma/ifma_end.hpp"
