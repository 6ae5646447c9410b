// Groups, encodings and back ends, with their names and sizes. Later releases add enumerators.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace pointmill {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

enum class Group : std::uint8_t {
  bls12_381_g1,
  bls12_381_g2,
  bls12_377_g1,
  bls12_377_g2,
  bn254_g1,
  bn254_g2,
  bls12_377_kef_g1,
  bls12_376_kef_g1,
};

/// How a point is laid out in bytes. docs/formats.md has each layout.
enum class Encoding : std::uint8_t {
  standard,  ///< The group's default: `GroupInfo::default_encoding`.
  zcash,
  gnark,
  arkworks,
  evm,                 ///< EIP-2537 or EIP-196/197. Never compressed.
  snarkjs,             ///< Never compressed.
  montgomery,          ///< An affine point in the memory of blst, gnark or arkworks 0.6.
  montgomery_flagged,  ///< The same, then an infinity byte and 7 of padding: arkworks 0.5.
};

/// Ignored by encodings that are never compressed.
enum class Form : std::uint8_t {
  compressed,
  uncompressed,
  /// Input only, `zcash` and `gnark` only: each record's flags tell. Records have the uncompressed
  /// size, and the second half of a compressed one is ignored.
  mixed,
};

struct PointFormat {
  Encoding encoding = Encoding::standard;
  Form form = Form::compressed;
  /// Input only: bytes from one record to the next, or 0 for records back to back. The buffer
  /// holds a whole stride for each record, the last one too.
  std::size_t stride = 0;

  friend bool operator==(const PointFormat&, const PointFormat&) = default;
};

inline constexpr std::size_t scalar_size = 32;

enum class ScalarEncoding : std::uint8_t {
  big_endian,
  little_endian,  ///< Also blst's MSM scalars, arkworks' `BigInt` and `.wtns` files.
  montgomery,     ///< k 2^256 mod r, little-endian: gnark's `fr.Element` and arkworks' `Fr`.
};

struct ScalarFormat {
  ScalarEncoding encoding = ScalarEncoding::big_endian;
  std::size_t stride = 0;  ///< As `PointFormat::stride`.
};

enum class Backend : std::uint8_t {
  automatic,  ///< Chosen for each job from its size.
  cuda,
  cpu,  ///< The best vector code that this processor runs; `scalar` if there is none.
  scalar,
};

/// How subgroup membership is tested. docs/soundness.md has the arguments.
enum class Method : std::uint8_t { automatic, bucket, tate, exact };

enum class Reason : std::uint8_t { bad_encoding, not_on_curve, not_in_subgroup, infinity };

/// What a group is and what can be done with it. Every group validates and converts.
struct GroupInfo {
  Group group;
  std::string_view name;
  std::string_view curve;        ///< Shared by a curve's G1 and G2, such as "bn254".
  std::string_view field_prime;  ///< Big-endian lower-case hex, `element_size` bytes.
  std::string_view order;        ///< The same, 32 bytes.
  std::size_t element_size;      ///< Bytes in an element of the prime field.
  unsigned degree;               ///< Prime field elements in a coordinate.
  Encoding default_encoding;
  std::span<const Encoding> encodings;
  bool has_tate;
  bool has_hash;
  std::size_t uniform_size;  ///< Bytes in an Elligator Squared string; 0 if the group has none.
  bool built;                ///< False if the CMake option POINTMILL_GROUPS left it out.
};

std::span<const GroupInfo> groups();
const GroupInfo& info(Group group);

/// `format` with nothing left to defaults: a named encoding, the form that it really has, and the
/// stride in bytes. Throws a usage error if the group lacks the encoding or the stride is too
/// short.
PointFormat resolve(Group group, PointFormat format);

/// Bytes in one record, not counting what a stride adds.
std::size_t point_size(Group group, const PointFormat& format = {});

/// Names as the command line and JSON spell them.
std::string_view to_string(Group group);
std::string_view to_string(Encoding encoding);
std::string_view to_string(Backend backend);
std::string_view to_string(Method method);
std::string_view to_string(Reason reason);

/// The reverse of `to_string`. An unknown name is a usage error that lists the known ones.
Group parse_group(std::string_view name);
Encoding parse_encoding(std::string_view name);
Backend parse_backend(std::string_view name);
Method parse_method(std::string_view name);

std::string_view version();

}  // namespace pointmill
