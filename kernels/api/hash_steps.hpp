// The steps that map to a group, and their inverses.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "kernels/api/steps.hpp"

namespace pointmill::kernels {

/// Item i's randomness depends only on the key and on `first_position + i`.
struct EncodeRequest {
  Key key{};
  std::uint64_t first_position = 0;
  Scheme scheme = Scheme::squared;
  /// The points were read from records that do not hold the sign of y, so it is drawn at random.
  bool unsigned_points = false;
};

struct Encoded {
  Bytes strings;
  Indices unrepresented;  ///< The points with no string, ascending. Their strings are zeros.
};

inline constexpr std::size_t secret_key_size = 32;

struct KeyPairs {
  Points public_keys;
  Bytes strings;
};

/// Steps built on the group's maps from the field. Maps are resolved, and they, the constructions
/// and the schemes are among the group's.
class HashSteps : public Steps {
 public:
  static constexpr std::string_view kind = "hash";

  /// `dst` is not empty, and may be longer than 255 bytes.
  virtual Points hash(const MessageBlock& messages, std::string_view dst, Map map,
                      Construction construction) = 0;
  /// Elements as `Engine::map` takes them, each below p. Needs `takes_field_element`.
  virtual Points map(ByteView elements, Map map) = 0;
  /// For points of the subgroup.
  virtual Encoded encode(const Points& points, const EncodeRequest& request) = 0;
  /// The points are in the subgroup, except on Curve25519, where they keep their low-order part.
  virtual Points decode(ByteView strings, Scheme scheme) = 0;
  /// Fills `secrets` with secret keys, back to back, and wipes every other copy of them.
  virtual KeyPairs keygen(std::span<std::uint8_t> secrets, const EncodeRequest& request) = 0;
};

}  // namespace pointmill::kernels
