#include "bench/multiplier/chains.hpp"
#include "kernels/targets/scalar/scalar_field.hpp"

namespace pointmill::bench {
namespace {

void run_bare() {
  constexpr unsigned unrolled = 16;
  constexpr std::uint64_t factor = 0x9e3779b97f4a7c15;
  for (unsigned done = 0; done < bare_instructions; done += unrolled) {
    PM_UNROLL
    for (unsigned i = 0; i < unrolled; ++i) {
      std::uint64_t low = 0;
      std::uint64_t high = 0;
      asm volatile("mulx %2, %0, %1" : "=&r"(low), "=&r"(high) : "r"(factor), "d"(factor));
    }
  }
}

}  // namespace

Multiplier mulx_multiplier() {
  // A reduction has one product more for each quotient digit.
  constexpr double words = kernels::Modulus<kernels::curves::bls12_381_field>::words;
  return {.name = "mulx and adx",
          .backend = "scalar",
          .run_bare = run_bare,
          .counts = {.product = words * words,
                     .square = words * (words + 1) / 2,
                     .reduction = words * (words + 1)},
          .chains = kernels::ChainsOn<kernels::ScalarField>::all()};
}

}  // namespace pointmill::bench
