// The constants of a group's hash suite.
#pragma once

#include "kernels/curve/curve.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// Specialised in suites/ by tools/derive_constants.py. The simplified SWU map lands on the curve
/// `Isogenous`, with the non-square `z`; `Isogeny` leads from there to the group's curve, and
/// `DualIsogeny` back. The rest serves elligator/lift.hpp.
template <class Curve>
struct Suite;

/// Uniform bytes for each coefficient of a field element: RFC 9380's L.
inline constexpr size_t chunk_size = 64;

}  // namespace pointmill::kernels::inline PM_TARGET
