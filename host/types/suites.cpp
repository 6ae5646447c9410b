#include "pointmill/suites.hpp"

#include <algorithm>
#include <string>

#include "pointmill/error.hpp"

namespace pointmill {
namespace {

/// A suite's name is CURVE_HASH_MAP_RO_ or CURVE_HASH_MAP_NU_: RFC 9380, section 8.10.
struct SuiteName {
  std::string_view before;  ///< The tag up to the end of CURVE.
  std::string_view hash;
  std::string_view map;
  Construction construction;
};

struct SuiteCurve {
  std::string_view name;
  Group group;
  std::string_view hash = "XMD:SHA-256";
};

constexpr SuiteCurve suite_curves[] = {{"BLS12381G1", Group::bls12_381_g1},
                                       {"BLS12381G2", Group::bls12_381_g2},
                                       {"BLS12377G1", Group::bls12_377_g1},
                                       {"BLS12377G2", Group::bls12_377_g2},
                                       {"BN254G1", Group::bn254_g1},
                                       {"BN254G2", Group::bn254_g2},
                                       {"secp256k1", Group::secp256k1},
                                       {"P256", Group::p256},
                                       {"curve25519", Group::curve25519, "XMD:SHA-512"}};

constexpr std::pair<std::string_view, Map> suite_maps[] = {
    {"SSWU", Map::sswu}, {"SVDW", Map::svdw}, {"ELL2", Map::elligator2}};

std::optional<SuiteName> find_suite_name(std::string_view dst) {
  const std::size_t start = std::min(dst.find("_XMD:"), dst.find("_XOF:"));
  if (start == std::string_view::npos) return std::nullopt;
  std::string_view rest = dst.substr(start + 1);
  const auto field = [&rest] {
    const std::string_view text = rest.substr(0, rest.find('_'));
    rest.remove_prefix(std::min(rest.size(), text.size() + 1));
    return text;
  };
  const std::string_view hash = field();
  const std::string_view map = field();
  const std::string_view variant = field();
  if (variant != "RO" && variant != "NU") return std::nullopt;
  return SuiteName{dst.substr(0, start), hash, map,
                   variant == "RO" ? Construction::random_oracle : Construction::nonuniform};
}

/// Nothing if the library lacks it.
std::optional<Suite> suite_named(const SuiteName& name) {
  for (const SuiteCurve& curve : suite_curves) {
    if (!name.before.ends_with(curve.name) || name.hash != curve.hash) continue;
    for (const auto& [map_name, map] : suite_maps) {
      if (map_name == name.map && std::ranges::count(info(curve.group).maps, map) != 0) {
        return Suite{curve.group, name.construction, map};
      }
    }
  }
  return std::nullopt;
}

}  // namespace

Suite choose_suite(std::string_view dst, std::optional<Group> group,
                   std::optional<Construction> construction, Map map) {
  Suite suite;
  if (const auto name = find_suite_name(dst)) {
    const auto named = suite_named(*name);
    if (!named && !group) {
      throw Error(ErrorKind::usage,
                  "the tag " + std::string(dst) +
                      " names a suite that pointmill lacks; to hash under it with one of "
                      "pointmill's suites, which gives other points, name a --group");
    }
    suite.construction = name->construction;
    if (named && group.value_or(named->group) == named->group) suite = *named;
  }
  return {group.value_or(suite.group), construction.value_or(suite.construction),
          map == Map::standard ? suite.map : map};
}

Scheme choose_scheme(Group group, std::uint64_t size, std::optional<Scheme> scheme) {
  if (scheme) return *scheme;
  const std::size_t usual = string_size(group, Scheme::squared);
  for (const Scheme other : info(group).schemes) {
    const std::size_t length = string_size(group, other);
    if (size == 0 || length == usual || size % length != 0) continue;
    throw Error(ErrorKind::usage, "raw strings do not show their scheme; name it: --scheme " +
                                      std::string(to_string(other)) + " for those of " +
                                      std::to_string(length) +
                                      " bytes, as keygen makes, or --scheme squared for those of " +
                                      std::to_string(usual));
  }
  return Scheme::squared;
}

}  // namespace pointmill
