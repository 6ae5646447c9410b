// Scalars written out: lines of hex or decimal, or a JSON list.
#pragma once

#include <memory>

#include "host/formats/text/text_list.hpp"

namespace pointmill::formats {

/// The list's records are in the file's byte order, which for numbers is big-endian.
class ScalarText : public TextList {
 public:
  /// Whether any value so far was a number, and not just 32 bytes spelled in hex.
  [[nodiscard]] virtual bool has_numbers() const = 0;

 protected:
  using TextList::TextList;
};

/// `format` is `automatic`, `hex` or `decimal`. With `flipped`, hex is in little-endian order, so
/// it must have all of its digits.
std::unique_ptr<ScalarText> scalar_text(ByteStream& stream, FileFormat format, bool flipped);

}  // namespace pointmill::formats
