// The constant matrices of GF(3^m), which all targets share.
#pragma once

#include <cstdint>
#include <span>

#include "pointmill/types.hpp"

namespace pointmill::kernels {

enum class TernaryMatrix : std::uint8_t {
  solver,       ///< Takes a u of trace 0 to a root of x^3 - x = u.
  to_normal,    ///< From the polynomial basis to that of the conjugates of X + 1.
  from_normal,  ///< The reverse.
};

/// The images of the m basis elements, each laid out as an `Element`. Derived at first use.
std::span<const std::uint64_t> ternary_matrix(Group group, TernaryMatrix which);

}  // namespace pointmill::kernels
