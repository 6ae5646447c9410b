// Which lanes of public values hold squares. Cheaper than a power on every target.
#pragma once

#include "kernels/math/field/binary_gcd.hpp"
#include "kernels/math/field/elements.hpp"

namespace pointmill::kernels::inline PM_TARGET {

template <FieldLanes F>
PM_FN Mask<F> is_nonzero_square_var(const F& a) {
  if constexpr (F::degree == 2) {
    return is_nonzero_square_var(norm(a));
  } else {
    static_assert(F::radix_bits % 2 == 0);
    Mask<F> squares;
    Mask<F> open = Mask<F>::every();
    if constexpr (requires { a.find_squares(squares); }) open = ~a.find_squares(squares);
    Stored<F> residue[F::width] = {};
    store(a, [&](unsigned lane) { return residue + lane; }, open);
    return squares | Mask<F>::where([&](unsigned lane) {
             return open[lane] && is_nonzero_square_var<typename F::Prime>(residue[lane].c[0]);
           });
  }
}

}  // namespace pointmill::kernels::inline PM_TARGET
