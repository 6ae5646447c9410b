// Short signatures on the ternary curves: section 7 of Barreto and Kim, "Fast hashing onto
// pairing-friendly elliptic curves over ternary fields".
//
// These curves are BROKEN, and nothing here takes constant time. Use them for study and benchmarks,
// never to protect anything. docs/small-fields.md has the formats.
//
// Each call runs on the calling thread, and needs no `Engine`. A group that is not ternary or
// not built, or an empty `dst`, is a usage error. A buffer of the wrong size is an input error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "pointmill/types.hpp"

namespace pointmill::ternary {

inline constexpr std::string_view default_dst = "POINTMILL-V01-TERNARY-SIGNATURE";

/// In bytes.
struct Sizes {
  std::size_t secret_key;  ///< A big-endian integer from 1 to r - 1.
  std::size_t public_key;  ///< A point in `Encoding::native`.
  std::size_t signature;   ///< A point in `Encoding::ternary_compressed`.
};

Sizes sizes(Group group);

struct KeyPair {
  Bytes secret_key;
  Bytes public_key;
};

/// The secret is uniform, and drawn from the operating system.
KeyPair keygen(Group group);

/// These two throw an input error if the secret key is out of range.
Bytes public_key(Group group, ByteView secret_key);
Bytes sign(Group group, ByteView secret_key, ByteView message, std::string_view dst = default_dst);

enum class Verdict : std::uint8_t {
  valid,
  bad_public_key,  ///< Not a point of order r.
  bad_signature,   ///< Not a point of order r.
  mismatch,        ///< Not this key's signature of this message under this `dst`.
};

[[nodiscard]] Verdict verify(Group group, ByteView public_key, ByteView message, ByteView signature,
                             std::string_view dst = default_dst);

std::string_view to_string(Verdict verdict);

}  // namespace pointmill::ternary
