// The table of groups.
#include <array>
#include <string>

#include "pointmill/error.hpp"
#include "pointmill/types.hpp"

namespace pointmill {
namespace {

using enum Encoding;

constexpr std::array bls12_381_encodings{zcash,   gnark,      arkworks,          evm,
                                         snarkjs, montgomery, montgomery_flagged};
constexpr std::array bls12_377_encodings{zcash, gnark, arkworks, montgomery, montgomery_flagged};
constexpr std::array bn254_encodings{gnark, arkworks, evm, snarkjs, montgomery, montgomery_flagged};
constexpr std::array kef_encodings{zcash, gnark, montgomery};

constexpr std::array sec1_encodings{sec1};
constexpr std::array native_encodings{native};
constexpr std::array ternary_encodings{native, ternary_compressed};

struct Curve {
  std::string_view name;
  std::string_view field_prime;
  std::string_view order;
  Encoding default_encoding;
  std::span<const Encoding> encodings;
};

constexpr Curve bls12_381{"bls12-381",
                          "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
                          "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab",
                          "73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001",
                          Encoding::zcash, bls12_381_encodings};
constexpr Curve bls12_377{"bls12-377",
                          "01ae3a4617c510eac63b05c06ca1493b1a22d9f300f5138f"
                          "1ef3622fba094800170b5d44300000008508c00000000001",
                          "12ab655e9a2ca55660b44d1e5c37b00159aa76fed00000010a11800000000001",
                          Encoding::gnark, bls12_377_encodings};
constexpr Curve bn254{"bn254", "30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47",
                      "30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001",
                      Encoding::gnark, bn254_encodings};
constexpr Curve bls12_377_kef{"bls12-377-kef",
                              "016c06316cabdde5b00fdb45ba6a5ba3484e34c52377be48"
                              "86858d90a5426e595e6f3b3fd8f94772366dd48007aaaaab",
                              "10b392a66821715b61cc16222373e51032deb308a6575eae0f87c68e3e000001",
                              Encoding::gnark, kef_encodings};
constexpr Curve bls12_376_kef{"bls12-376-kef",
                              "00ea4ce6919c7e9da513d75a5627c38344bcd510d6c9940f"
                              "5ed48752a49ef938f617216eb1f402881353681caaaaaaab",
                              "0c734c9428876f0384334fc1cb852a71933b8f2c9102a034f0707e4c00000001",
                              Encoding::gnark, kef_encodings};
constexpr Curve secp256k1{
    "secp256k1", "fffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f",
    "fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141", sec1, sec1_encodings};
constexpr Curve p256{"p256", "ffffffff00000001000000000000000000000000ffffffffffffffffffffffff",
                     "ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551", sec1,
                     sec1_encodings};
constexpr Curve curve25519{
    "curve25519", "7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed",
    "1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed", native, native_encodings};

constexpr std::array bls12_381_maps{Map::sswu, Map::svdw, Map::sswu_paper, Map::svdw_paper,
                                    Map::check};
constexpr std::array bls12_377_g1_maps{Map::sswu, Map::sswu_arkworks};
constexpr std::array only_sswu{Map::sswu};
constexpr std::array only_svdw{Map::svdw};
constexpr std::array only_elligator2{Map::elligator2};
constexpr std::array ternary_maps{Map::map3group, Map::map2group};

constexpr std::array only_squared{Scheme::squared};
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

constexpr bool is_built(std::string_view name) {
  constexpr std::string_view list = POINTMILL_BUILT_GROUPS;
  for (std::size_t at = list.find(name); at != std::string_view::npos;
       at = list.find(name, at + 1)) {
    if (list[at - 1] == ' ' && list[at + name.size()] == ' ') return true;
  }
  return false;
}

constexpr GroupInfo row(Group group, std::string_view name, const Curve& curve, unsigned degree,
                        const Features& features) {
  return {.group = group,
          .name = name,
          .curve = curve.name,
          .field_prime = curve.field_prime,
          .order = curve.order,
          .element_size = curve.field_prime.size() / 2,
          .degree = degree,
          .default_encoding = curve.default_encoding,
          .encodings = curve.encodings,
          .has_tate = features.tate,
          .has_hash = !features.maps.empty(),
          .uniform_size = features.uniform_size,
          .maps = features.maps,
          .schemes = features.schemes,
          .key_schemes = features.key_schemes,
          .has_msm = !curve.field_prime.empty(),
          .is_broken = false,
          .built = is_built(name)};
}

constexpr GroupInfo binary_row() {
  GroupInfo about = row(Group::gls254, "gls254", {"gls254", "", "", native, native_encodings}, 2,
                        {false, only_svdw, 64, gls254_schemes, gls254_key_schemes});
  about.element_size = 16;
  return about;
}

constexpr GroupInfo ternary_row(Group group, std::string_view name, std::size_t element_size) {
  GroupInfo about =
      row(group, name, {name, "", "", native, ternary_encodings}, 1, {.maps = ternary_maps});
  about.element_size = element_size;
  about.is_broken = true;
  return about;
}

// In the order of the enumerators.
constexpr std::array table{
    row(Group::bls12_381_g1, "bls12-381-g1", bls12_381, 1,
        {true, bls12_381_maps, 128, only_squared}),
    row(Group::bls12_381_g2, "bls12-381-g2", bls12_381, 2,
        {false, bls12_381_maps, 256, only_squared}),
    row(Group::bls12_377_g1, "bls12-377-g1", bls12_377, 1,
        {.tate = true, .maps = bls12_377_g1_maps}),
    row(Group::bls12_377_g2, "bls12-377-g2", bls12_377, 2, {.maps = only_sswu}),
    row(Group::bn254_g1, "bn254-g1", bn254, 1, {.maps = only_svdw}),
    row(Group::bn254_g2, "bn254-g2", bn254, 2, {.maps = only_svdw}),
    row(Group::bls12_377_kef_g1, "bls12-377-kef-g1", bls12_377_kef, 1, {.tate = true}),
    row(Group::bls12_376_kef_g1, "bls12-376-kef-g1", bls12_376_kef, 1, {.tate = true}),
    row(Group::secp256k1, "secp256k1", secp256k1, 1, {false, only_sswu, 96, only_squared}),
    row(Group::p256, "p256", p256, 1, {false, only_sswu, 96, only_squared}),
    row(Group::curve25519, "curve25519", curve25519, 1,
        {false, only_elligator2, 64, curve25519_schemes, curve25519_key_schemes}),
    binary_row(),
    ternary_row(Group::ternary_79, "ternary-79", 16),
    ternary_row(Group::ternary_97, "ternary-97", 20),
    ternary_row(Group::ternary_163, "ternary-163", 33),
};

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
