// An input of fuzz_decoders: these bytes, then records or strings.
#pragma once

#include <cstdint>

namespace pointmill::test {

struct DecoderCase {
  static constexpr std::uint8_t strings = 's';
  static constexpr std::uint8_t strings_and_back = 'b';

  std::uint8_t group = 0;
  std::uint8_t kind = 0;    ///< One of the above, which are slow, or else records.
  std::uint8_t layout = 0;  ///< Among the group's encodings or schemes.
  std::uint8_t form = 0;
  std::uint8_t gap = 0;  ///< Between records.
};

}  // namespace pointmill::test
