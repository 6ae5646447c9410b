// The table of groups, and the sizes of their records.
#include <algorithm>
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

enum Feature : std::uint8_t { tate = 1, hashing = 2 };

constexpr bool is_built(std::string_view name) {
  constexpr std::string_view list = POINTMILL_BUILT_GROUPS;
  for (std::size_t at = list.find(name); at != std::string_view::npos;
       at = list.find(name, at + 1)) {
    if (list[at - 1] == ' ' && list[at + name.size()] == ' ') return true;
  }
  return false;
}

constexpr GroupInfo row(Group group, std::string_view name, const Curve& curve, unsigned degree,
                        unsigned features) {
  const bool has_hash = (features & hashing) != 0;
  return {.group = group,
          .name = name,
          .curve = curve.name,
          .field_prime = curve.field_prime,
          .order = curve.order,
          .element_size = curve.field_prime.size() / 2,
          .degree = degree,
          .default_encoding = curve.default_encoding,
          .encodings = curve.encodings,
          .has_tate = (features & tate) != 0,
          .has_hash = has_hash,
          .uniform_size = has_hash ? std::size_t{128} * degree : 0,
          .built = is_built(name)};
}

// In the order of the enumerators.
constexpr std::array table{
    row(Group::bls12_381_g1, "bls12-381-g1", bls12_381, 1, tate | hashing),
    row(Group::bls12_381_g2, "bls12-381-g2", bls12_381, 2, hashing),
    row(Group::bls12_377_g1, "bls12-377-g1", bls12_377, 1, tate),
    row(Group::bls12_377_g2, "bls12-377-g2", bls12_377, 2, 0),
    row(Group::bn254_g1, "bn254-g1", bn254, 1, 0),
    row(Group::bn254_g2, "bn254-g2", bn254, 2, 0),
    row(Group::bls12_377_kef_g1, "bls12-377-kef-g1", bls12_377_kef, 1, tate),
    row(Group::bls12_376_kef_g1, "bls12-376-kef-g1", bls12_376_kef, 1, tate),
};

bool has_compressed_form(Encoding encoding) {
  return encoding == zcash || encoding == gnark || encoding == arkworks;
}

std::size_t record_size(const GroupInfo& group, Encoding encoding, Form form) {
  constexpr std::size_t evm_word = 32;
  constexpr std::size_t flag_and_padding = 8;
  const std::size_t element = encoding == evm
                                  ? (group.element_size + evm_word - 1) / evm_word * evm_word
                                  : group.element_size;
  const std::size_t coordinates = form == Form::compressed ? 1 : 2;
  return (coordinates * group.degree * element) +
         (encoding == montgomery_flagged ? flag_and_padding : 0);
}

[[noreturn]] void refuse_encoding(const GroupInfo& group, Encoding encoding) {
  std::string known;
  for (const Encoding each : group.encodings) {
    known.append(known.empty() ? "" : ", ").append(to_string(each));
  }
  throw Error(ErrorKind::usage, std::string(group.name) + " has no " +
                                    std::string(to_string(encoding)) + " encoding; it has " +
                                    known);
}

}  // namespace

std::span<const GroupInfo> groups() { return table; }

const GroupInfo& info(Group group) {
  const auto index = static_cast<std::size_t>(group);
  if (index >= table.size()) {
    throw Error(ErrorKind::usage, "there is no group number " + std::to_string(index));
  }
  return table[index];
}

PointFormat resolve(Group group, PointFormat format) {
  const GroupInfo& about = info(group);
  if (format.encoding == standard) format.encoding = about.default_encoding;
  if (std::ranges::count(about.encodings, format.encoding) == 0) {
    refuse_encoding(about, format.encoding);
  }
  if (!has_compressed_form(format.encoding)) format.form = Form::uncompressed;
  if (format.form == Form::mixed && format.encoding == arkworks) {
    throw Error(ErrorKind::usage, "arkworks records cannot mix compressed and uncompressed points");
  }
  const std::size_t size = record_size(about, format.encoding, format.form);
  if (format.stride == 0) format.stride = size;
  if (format.stride < size) {
    throw Error(ErrorKind::usage, "a stride of " + std::to_string(format.stride) +
                                      " bytes is shorter than a " + std::string(about.name) +
                                      " record of " + std::to_string(size));
  }
  return format;
}

std::size_t point_size(Group group, const PointFormat& format) {
  const PointFormat resolved = resolve(group, format);
  return record_size(info(group), resolved.encoding, resolved.form);
}

}  // namespace pointmill
