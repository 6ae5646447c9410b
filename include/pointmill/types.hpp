// Groups, encodings and back ends, with their names and sizes. Later releases add enumerators.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace pointmill {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

/// Messages back to back: message i ends at `ends[i]`, and starts where the one before ends.
struct MessageBlock {
  Bytes bytes;
  std::vector<std::uint64_t> ends;
};

enum class Group : std::uint8_t {
  bls12_381_g1,
  bls12_381_g2,
  bls12_377_g1,
  bls12_377_g2,
  bn254_g1,
  bn254_g2,
  bls12_377_kef_g1,
  bls12_376_kef_g1,
  secp256k1,
  p256,
  curve25519,
  gls254,
  ternary_79,  ///< The ternary curves are broken: for study and benchmarks only.
  ternary_97,
  ternary_163,
  pallas,
  vesta,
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
  sec1,                ///< Infinity is a record of zeros.
  native,  ///< The usual bytes of Curve25519, of GLS254 or of a ternary curve (x and y).
  ternary_compressed,  ///< The constant term of x in one byte, then y.
  pasta,  ///< That of Zcash, Halo 2 and the pasta_curves crate. Infinity is a record of zeros.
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

  friend bool operator==(const ScalarFormat&, const ScalarFormat&) = default;
};

enum class Backend : std::uint8_t {
  automatic,  ///< Chosen for each job from its size.
  cuda,
  cpu,  ///< The best vector code that this processor runs; `scalar` if there is none.
  scalar,
  ifma,  ///< AVX-512 IFMA.
  avx2,
};

/// How subgroup membership is tested. docs/soundness.md has the arguments.
enum class Method : std::uint8_t { automatic, bucket, tate, exact };

enum class Reason : std::uint8_t {
  bad_encoding,
  not_on_curve,
  not_in_subgroup,
  infinity,
  no_representative,  ///< From `Engine::encode` under `Scheme::elligator2` or `ellswift`.
  duplicate,          ///< Under `Checks::reject_duplicates`: an earlier point is the same.
  bad_signature,      ///< Well formed, but not this key's signature of this message.
  bad_proof,          ///< Well formed, but no proof of these public inputs.
  bad_public_input,   ///< One of a proof's is r or above.
};

/// A map from the field to the curve. docs/hashing.md defines each.
enum class Map : std::uint8_t {
  standard,  ///< The first of `GroupInfo::maps`.
  sswu,
  svdw,
  sswu_paper,
  svdw_paper,
  check,  ///< Hash-and-check. Its time depends on the message.
  elligator2,
  sswu_arkworks,
  map2group,  ///< These two also take a time that depends on the message.
  map3group,
};

enum class Construction : std::uint8_t {
  random_oracle,  ///< RFC 9380 `hash_to_curve`: the sum of two maps.
  nonuniform,     ///< RFC 9380 `encode_to_curve`: one map.
  one_time_pad,   ///< One map, plus a 128-bit multiple of a fixed base.
};

/// A way to write points as strings that look random.
enum class Scheme : std::uint8_t { squared, elligator2, squared_constant_time, ellswift };

/// What a group is and what can be done with it. Every group validates and converts.
struct GroupInfo {
  Group group;
  std::string_view name;
  std::string_view curve;        ///< Shared by a curve's G1 and G2, such as "bn254".
  std::string_view field_prime;  ///< Big-endian lower-case hex, `element_size` bytes.
  std::string_view order;        ///< The same, 32 bytes. Empty unless `has_msm`.
  std::size_t element_size;      ///< Bytes in an element of the base field.
  unsigned degree;               ///< Base field elements in a coordinate.
  Encoding default_encoding;
  std::span<const Encoding> encodings;
  bool has_tate;
  bool has_hash;
  std::size_t uniform_size;   ///< Bytes in an Elligator Squared string; 0 if the group has none.
  std::span<const Map> maps;  ///< Empty unless `has_hash`.
  std::span<const Scheme> schemes;      ///< For `encode` and `decode`.
  std::span<const Scheme> key_schemes;  ///< For `keygen`, its default first.
  /// Whether it has MSMs and batched subgroup tests. The groups over prime fields do, and their
  /// maps also serve `Engine::map`. For the others `field_prime` is empty.
  bool has_msm;
  bool is_broken;    ///< Offers no security.
  bool built;        ///< False if the CMake option POINTMILL_GROUPS left it out.
  bool has_pairing;  ///< With the other group of its curve.
  bool has_ntt;      ///< Over its scalar field.
};

std::span<const GroupInfo> groups();
const GroupInfo& info(Group group);

/// `format` with nothing left to defaults: a named encoding, the form that it really has, and the
/// stride in bytes. Throws a usage error if the group lacks the encoding or the stride is too
/// short.
PointFormat resolve(Group group, PointFormat format);

/// Bytes in one record, not counting what a stride adds.
std::size_t point_size(Group group, const PointFormat& format = {});

/// The group's shortest records, resolved: its default ones, or `ternary_compressed`.
PointFormat compressed_format(Group group);

/// The group's map of that name, or its standard one. Throws a usage error, which lists what the
/// group has, if it lacks the map or the map lacks the construction.
Map resolve_map(Group group, Map map, Construction construction = Construction::random_oracle);

/// Whether the map takes a field element, as `Engine::map` needs, and not a whole message.
bool takes_field_element(Group group, Map map);

/// Bytes in a point's string. Throws a usage error that lists the group's schemes if it lacks this.
std::size_t string_size(Group group, Scheme scheme = Scheme::squared);

/// A record of `Engine::keygen`: the secret key, the compressed public key, and its string.
struct KeyLayout {
  Scheme scheme;
  std::size_t secret_size;
  std::size_t public_key_size;
  std::size_t string_size;

  [[nodiscard]] std::size_t record_size() const {
    return secret_size + public_key_size + string_size;
  }
};

/// Under this scheme, or the first of `GroupInfo::key_schemes`. Throws a usage error that lists
/// what there is if the group has no keys or lacks the scheme.
KeyLayout key_layout(Group group, std::optional<Scheme> scheme = std::nullopt);

/// Names as the command line and JSON spell them.
std::string_view to_string(Group group);
std::string_view to_string(Encoding encoding);
std::string_view to_string(Backend backend);
std::string_view to_string(Method method);
std::string_view to_string(Reason reason);
std::string_view to_string(Map map);
std::string_view to_string(Construction construction);
std::string_view to_string(Scheme scheme);

/// The reverse of `to_string`. An unknown name is a usage error that lists the known ones.
Group parse_group(std::string_view name);
Encoding parse_encoding(std::string_view name);
Backend parse_backend(std::string_view name);
Method parse_method(std::string_view name);
Map parse_map(std::string_view name);
Construction parse_construction(std::string_view name);
Scheme parse_scheme(std::string_view name);

std::string_view version();

}  // namespace pointmill
