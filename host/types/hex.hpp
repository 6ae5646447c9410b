// Bytes as lower-case hex, and back.
#pragma once

#include <charconv>
#include <string>
#include <string_view>

#include "pointmill/types.hpp"

namespace pointmill {

inline std::string hex_of(ByteView bytes) {
  std::string digits;
  for (const std::uint8_t byte : bytes) {
    for (const int shift : {4, 0}) digits += "0123456789abcdef"[(byte >> shift) & 15];
  }
  return digits;
}

/// For constants, such as those of `GroupInfo`: `digits` must be hex.
inline Bytes hex_constant(std::string_view digits) {
  Bytes bytes(digits.size() / 2);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    std::from_chars(digits.data() + (2 * i), digits.data() + (2 * i) + 2, bytes[i], 16);
  }
  return bytes;
}

}  // namespace pointmill
