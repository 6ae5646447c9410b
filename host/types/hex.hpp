// Bytes as lower-case hex.
#pragma once

#include <string>

#include "pointmill/types.hpp"

namespace pointmill {

inline std::string hex_of(ByteView bytes) {
  std::string digits;
  for (const std::uint8_t byte : bytes) {
    for (const int shift : {4, 0}) digits += "0123456789abcdef"[(byte >> shift) & 15];
  }
  return digits;
}

}  // namespace pointmill
