// Inverts all lanes of public values with one inversion.
#pragma once

#include "kernels/math/field/binary_gcd.hpp"
#include "kernels/math/field/elements.hpp"
#include "kernels/targets/scalar/scalar_field.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// No lane may be zero. Montgomery's trick across the lanes, on their residues as they are: the
/// scalar field's own radix cancels.
template <FieldLanes F>
  requires(F::degree == 1)
PM_NOINLINE F inverse_var(const F& a) {
  using Prime = typename F::Prime;
  using Single = ScalarField<Prime>;
  typename Single::Value residue[F::width];
  a.scatter([&](unsigned lane) { return &residue[lane]; }, Mask<F>::every());
  Single product[F::width];
  product[0] = Single{residue[0]};
  for (unsigned lane = 1; lane < F::width; ++lane)
    product[lane] = product[lane - 1] * Single{residue[lane]};
  typename Single::Value whole;
  product[F::width - 1].write_residue(whole);
  Single inverted{quotient_var<Prime>(power_of_two<Prime, 2 * F::radix_bits>, whole)};
  for (unsigned lane = F::width - 1; lane > 0; --lane) {
    const Single value{residue[lane]};
    (inverted * product[lane - 1]).write_residue(residue[lane]);
    inverted = inverted * value;
  }
  inverted.write_residue(residue[0]);
  return F::gather([&](unsigned lane) { return &residue[lane]; });
}

}  // namespace pointmill::kernels::inline PM_TARGET
