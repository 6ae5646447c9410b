// The table of groups.
#include <algorithm>
#include <array>
#include <string>

#include "host/types/moduli.hpp"
#include "pointmill/error.hpp"
#include "pointmill/types.hpp"

namespace pointmill {
namespace {

using enum Encoding;
using moduli::Curve;

// The default comes first.
constexpr std::array bls12_381_encodings{zcash,   gnark,      arkworks,          evm,
                                         snarkjs, montgomery, montgomery_flagged};
constexpr std::array bls12_377_encodings{gnark, zcash, arkworks, montgomery, montgomery_flagged};
constexpr std::array bn254_encodings{gnark,      arkworks,           evm,  snarkjs,
                                     montgomery, montgomery_flagged, pasta};
constexpr std::array kef_encodings{gnark, zcash, montgomery};
constexpr std::array pasta_encodings{pasta, arkworks, montgomery, montgomery_flagged};
constexpr std::array only_sec1{sec1};
constexpr std::array only_native{native};
constexpr std::array ternary_encodings{native, ternary_compressed};

constexpr std::array bls12_381_maps{Map::sswu, Map::svdw, Map::sswu_paper, Map::svdw_paper,
                                    Map::check};
constexpr std::array bls12_377_g1_maps{Map::sswu, Map::sswu_arkworks};
constexpr std::array only_sswu{Map::sswu};
constexpr std::array only_svdw{Map::svdw};
constexpr std::array only_elligator2{Map::elligator2};
constexpr std::array ternary_maps{Map::map3group, Map::map2group};

constexpr std::array only_squared{Scheme::squared};
constexpr std::array secp256k1_schemes{Scheme::squared, Scheme::ellswift};
constexpr std::array only_ellswift{Scheme::ellswift};
constexpr std::array curve25519_schemes{Scheme::squared, Scheme::elligator2};
constexpr std::array curve25519_key_schemes{Scheme::elligator2, Scheme::squared};
constexpr std::array gls254_schemes{Scheme::squared, Scheme::squared_constant_time};
constexpr std::array gls254_key_schemes{Scheme::squared_constant_time, Scheme::squared};

/// What a group has beyond validation and conversion.
struct Features {
  bool tate = false;
  std::span<const Map> maps;
  std::size_t uniform_size = 0;
  std::span<const Scheme> schemes;
  std::span<const Scheme> key_schemes;
};

/// CMake writes each list from its manifest, with a space around every name.
constexpr bool is_listed(std::string_view name, std::string_view list) {
  for (std::size_t at = list.find(name); at != std::string_view::npos;
       at = list.find(name, at + 1)) {
    if (list[at - 1] == ' ' && list[at + name.size()] == ' ') return true;
  }
  return false;
}

constexpr GroupInfo row(Group group, std::string_view name, const Curve& curve,
                        std::span<const Encoding> encodings, const Features& features = {}) {
  return {.group = group,
          .name = name,
          .curve = curve.name,
          .field_prime = curve.field_prime,
          .order = curve.order,
          .element_size = curve.field_prime.size() / 2,
          .degree = name.ends_with("-g2") ? 2U : 1U,
          .default_encoding = encodings.front(),
          .encodings = encodings,
          .has_tate = features.tate,
          .has_hash = !features.maps.empty(),
          .uniform_size = features.uniform_size,
          .maps = features.maps,
          .schemes = features.schemes,
          .key_schemes = features.key_schemes,
          .has_msm = !curve.field_prime.empty(),
          .is_broken = false,
          .built = is_listed(name, POINTMILL_BUILT_GROUPS),
          .has_pairing = is_listed(name, POINTMILL_PAIRING_GROUPS),
          .has_ntt = is_listed(name, POINTMILL_FIELD_GROUPS)};
}

constexpr GroupInfo binary_row() {
  GroupInfo about = row(Group::gls254, "gls254", {"gls254"}, only_native,
                        {false, only_svdw, 64, gls254_schemes, gls254_key_schemes});
  about.element_size = 16;
  about.degree = 2;
  return about;
}

constexpr GroupInfo ternary_row(Group group, std::string_view name, std::size_t element_size) {
  GroupInfo about = row(group, name, {name}, ternary_encodings, {.maps = ternary_maps});
  about.element_size = element_size;
  about.is_broken = true;
  return about;
}

// In the order of the enumerators.
constexpr std::array table{
    row(Group::bls12_381_g1, "bls12-381-g1", moduli::bls12_381, bls12_381_encodings,
        {true, bls12_381_maps, 128, only_squared}),
    row(Group::bls12_381_g2, "bls12-381-g2", moduli::bls12_381, bls12_381_encodings,
        {false, bls12_381_maps, 256, only_squared}),
    row(Group::bls12_377_g1, "bls12-377-g1", moduli::bls12_377, bls12_377_encodings,
        {.tate = true, .maps = bls12_377_g1_maps}),
    row(Group::bls12_377_g2, "bls12-377-g2", moduli::bls12_377, bls12_377_encodings,
        {.maps = only_sswu}),
    row(Group::bn254_g1, "bn254-g1", moduli::bn254, bn254_encodings, {.maps = only_svdw}),
    row(Group::bn254_g2, "bn254-g2", moduli::bn254, bn254_encodings, {.maps = only_svdw}),
    row(Group::bls12_377_kef_g1, "bls12-377-kef-g1", moduli::bls12_377_kef, kef_encodings,
        {.tate = true}),
    row(Group::bls12_376_kef_g1, "bls12-376-kef-g1", moduli::bls12_376_kef, kef_encodings,
        {.tate = true}),
    row(Group::secp256k1, "secp256k1", moduli::secp256k1, only_sec1,
        {false, only_sswu, 96, secp256k1_schemes, only_ellswift}),
    row(Group::p256, "p256", moduli::p256, only_sec1, {false, only_sswu, 96, only_squared}),
    row(Group::curve25519, "curve25519", moduli::curve25519, only_native,
        {false, only_elligator2, 64, curve25519_schemes, curve25519_key_schemes}),
    binary_row(),
    ternary_row(Group::ternary_79, "ternary-79", 16),
    ternary_row(Group::ternary_97, "ternary-97", 20),
    ternary_row(Group::ternary_163, "ternary-163", 33),
    row(Group::pallas, "pallas", moduli::pallas, pasta_encodings),
    row(Group::vesta, "vesta", moduli::vesta, pasta_encodings),
};
static_assert(std::ranges::is_sorted(table, {}, &GroupInfo::group));

}  // namespace

std::span<const GroupInfo> groups() { return table; }

const GroupInfo& info(Group group) {
  const auto index = static_cast<std::size_t>(group);
  if (index >= table.size()) {
    throw Error(ErrorKind::usage, "there is no group number " + std::to_string(index));
  }
  return table[index];
}

}  // namespace pointmill
