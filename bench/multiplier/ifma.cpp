// clang-format off: the instruction set must be switched on before the formulas are read.
#include "bench/multiplier/multiplier.hpp"
#include "kernels/targets/ifma/ifma_begin.hpp"
#include "bench/multiplier/chains.hpp"
#include "kernels/targets/ifma/ifma_field.hpp"
// clang-format on

namespace pointmill::bench {
namespace {

void run_bare() {
  // More sums than the units have stages.
  constexpr unsigned sums = 16;
  const kernels::Vector factor = kernels::broadcast(0x9e3779b97f4a7);
  kernels::Vector sum[sums];
  PM_UNROLL
  for (kernels::Vector& each : sum) each = factor;
  for (unsigned done = 0; done < bare_instructions; done += sums) {
    PM_UNROLL
    for (kernels::Vector& each : sum)
      asm volatile("vpmadd52luq %1, %1, %0" : "+v"(each) : "v"(factor));
  }
}

}  // namespace

Multiplier ifma_multiplier() {
  // An instruction gives half of a product of limbs, in eight lanes. A reduction has a low half
  // more for each quotient digit, and spares one.
  constexpr double limbs = kernels::Limbs<kernels::curves::bls12_381_field>::count;
  return {.name = "AVX-512 IFMA",
          .backend = "cpu-avx512ifma",
          .run_bare = run_bare,
          .counts = {.product = 2 * limbs * limbs / 8,
                     .square = limbs * (limbs + 1) / 8,
                     .reduction = 2 * limbs * limbs / 8},
          .chains = kernels::ChainsOn<kernels::IfmaField>::all()};
}

}  // namespace pointmill::bench

#include "kernels/targets/ifma/ifma_end.hpp"
