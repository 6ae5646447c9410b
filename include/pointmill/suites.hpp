// Defaults that follow from the input, for a caller that leaves a choice open.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "pointmill/types.hpp"

namespace pointmill {

/// A way to hash to a curve.
struct Suite {
  Group group = Group::bls12_381_g1;
  Construction construction = Construction::random_oracle;
  Map map = Map::standard;

  friend bool operator==(const Suite&, const Suite&) = default;
};

/// Completes what is given from the RFC 9380 suite that the tag names, as
/// "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_" does, and otherwise from `Suite`'s defaults. If no
/// group is given and the tag names a suite that the library lacks, that is a usage error.
Suite choose_suite(std::string_view dst, std::optional<Group> group = std::nullopt,
                   std::optional<Construction> construction = std::nullopt,
                   Map map = Map::standard);

/// The scheme for `size` bytes of strings back to back: the one given, or else `Scheme::squared`.
/// Any bytes decode, so it is a usage error to give none where `size` also fits a scheme of the
/// group with strings of another length.
Scheme choose_scheme(Group group, std::uint64_t size, std::optional<Scheme> scheme = std::nullopt);

}  // namespace pointmill
