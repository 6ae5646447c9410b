// Text for people: numbers, lists and tables.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pointmill::cli {

template <class... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  (text.append(parts), ...);
  return text;
}

template <class Parts>
std::string join(const Parts& parts, std::string_view separator) {
  std::string text;
  std::string_view before;
  for (const auto& part : parts) {
    text.append(before).append(part);
    before = separator;
  }
  return text;
}

/// "8,257". For amounts; an index is printed plainly, so that it can be pasted.
std::string with_commas(std::uint64_t number);

/// "1 point", "8,257 points".
std::string counted(std::uint64_t number, std::string_view noun);

std::string with_decimals(double number, int decimals);

/// `text` as one line that cannot steer a terminal. Control characters, those that reorder or hide
/// text, and bytes that are not UTF-8 become "\x1b" and the like.
std::string printable(std::string_view text);

/// Writes two digits for each byte, and returns their end. No branch or address depends on a byte.
char* put_hex(std::span<const std::uint8_t> bytes, char* out);

using Row = std::vector<std::string>;

/// Lines of aligned columns. `alignment` has an 'l' or an 'r' for each column.
std::string table(std::string_view alignment, const std::vector<Row>& rows);

inline std::string input_name(const std::string& path) {
  return path == "-" ? "standard input" : path;
}

}  // namespace pointmill::cli
