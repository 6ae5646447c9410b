// Bytes to text. A byte order mark names UTF-16 or UTF-32, and all else is read as UTF-8.
#pragma once

#include <iconv.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "pointmill/types.hpp"

namespace pointmill::formats {

struct TextEncoding {
  const char* name;  ///< As iconv spells it.
  std::string_view mark;
  std::size_t unit_size;
};

/// With an empty mark if `head` has none.
TextEncoding encoding_of(ByteView head);

/// Converts to UTF-8.
class Decoder {
 public:
  explicit Decoder(const char* encoding);
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder();

  /// Converts whole, valid characters while they fit, and drops them from the front of both.
  void convert(ByteView& in, std::span<std::uint8_t>& out);

 private:
  iconv_t handle_;
};

/// The start of a file as UTF-8 with no mark, if it is text: plain ASCII throughout, or for a run
/// that is too long to be chance.
std::optional<std::string> text_of(ByteView head);

inline std::string_view as_chars(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// The length of the space that starts `text`, or 0. Pasted text carries invisible ones.
std::size_t space_size(std::string_view text);

}  // namespace pointmill::formats
