// The constants of a group's hash suite.
#pragma once

#include "kernels/math/curve/curve.hpp"
#include "kernels/math/digest/sha2.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// Specialised in suites/ by tools/derive_constants.py:
///   Hash, chunk_size    RFC 9380's H and L
///   Sswu, Svdw, ...     the constants of each map that the group has
///   Isogenous           where the SWU maps land; `Isogeny` leads on from there, `DualIsogeny` back
///   lift, ...           if the group has uniform encodings: see elligator/lift.hpp
template <class Curve>
struct Suite;

/// How a map chooses between y and -y.
enum class Signs : u8 { rfc, paper };

enum class Lift : u8 { identity, dual_isogeny, torsion_basis, random_point, low_order };

template <class Curve>
concept HasUniformStrings = requires { Suite<Curve>::lift; };

/// The groups of Wahby and Boneh's paper have all of its maps and constructions.
template <class Curve>
concept HasPaperMaps = requires { typename Suite<Curve>::SswuPaper; };

}  // namespace pointmill::kernels::inline PM_TARGET
