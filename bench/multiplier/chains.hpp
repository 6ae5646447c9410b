// Chains of field operations in which each waits for the one before, over any lanes.
#pragma once

#include "bench/multiplier/multiplier.hpp"
#include "kernels/math/curve/parameters/bls12_381.hpp"
#include "kernels/math/field/power.hpp"

namespace pointmill::kernels::inline PM_TARGET {

template <template <class> class Lanes>
class ChainsOn {
 public:
  static bench::FieldChains all() {
    unsigned squarings = 2;
    for (const ChainStep& step : Prime::root_chain) squarings += step.squarings;
    constexpr unsigned multiplications = Prime::root_chain.size() + 1;
    return {
        .multiplication = {run_multiplications, length * F::width, 0},
        .squaring = {run_squarings, 0, length * F::width},
        .exponentiation = {run_exponentiation, multiplications * F::width, squarings * F::width},
        .are_right = are_right};
  }

 private:
  using Prime = curves::bls12_381_field;
  using F = Lanes<Prime>;

  static constexpr unsigned length = 2000;

  static F start() { return times<3>(one<F>()); }

  static void run_multiplications() {
    F x = start();
    for (unsigned i = 0; i < length; ++i) x = x * x;
    by_multiplying = x;
  }

  static void run_squarings() {
    F x = start();
    square_repeatedly(x, length);
    by_squaring = x;
  }

  static void run_exponentiation() { inverted = inverse(start()); }

  static bool are_right() {
    const auto right = is_zero(by_multiplying - by_squaring) & ~is_zero(by_squaring) &
                       is_zero((inverted * start()) - one<F>());
    return right.bits == Mask<F>::full;
  }

  static inline F by_multiplying;
  static inline F by_squaring;
  static inline F inverted;
};

}  // namespace pointmill::kernels::inline PM_TARGET
