// How the maps choose between a root and its negative. No branch depends on an operand.
#pragma once

#include "kernels/math/field/sqrt.hpp"
#include "kernels/math/hash/suite.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// y or -y. Under RFC 9380's rule, the one with the parity of u. Under Wahby and Boneh's, a fixed
/// root, negated if u is large: in a prime field the root that is itself a square, which costs an
/// exponentiation, and in the extension the one that is not large.
template <Signs Rule, FieldLanes F>
PM_FN F with_sign_of(const F& u, const F& y) {
  if constexpr (Rule == Signs::rfc) {
    return negate_where(sgn0(u) ^ sgn0(y), y);
  } else if constexpr (F::degree == 1) {
    return negate_where(is_large(u) ^ ~is_square(y), y);
  } else {
    return negate_where(is_large(u) ^ is_large(y), y);
  }
}

}  // namespace pointmill::kernels::inline PM_TARGET
