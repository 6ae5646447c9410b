// Pieces of error messages.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace pointmill::formats {

inline void append_part(std::string& text, std::string_view part) { text += part; }
void append_part(std::string& text, std::integral auto part) { text += std::to_string(part); }

/// Strings and decimal integers, end to end.
std::string concat(const auto&... parts) {
  std::string text;
  (append_part(text, parts), ...);
  return text;
}

/// "1 byte", "2 bytes".
inline std::string quantity(std::uint64_t count, std::string_view noun) {
  return concat(count, " ", noun, count == 1 ? "" : "s");
}

/// A file's own text, made short and safe for a terminal.
inline std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 60;
  std::string shown(text.substr(0, longest));
  for (char& each : shown) each = each >= ' ' && each <= '~' ? each : '?';
  return text.size() > longest ? shown + "..." : shown;
}

/// "a, b or c", with "or" as the conjunction.
inline std::string listed(const std::vector<std::string>& items, std::string_view conjunction) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 < items.size() ? ", " : concat(" ", conjunction, " ");
    text += items[i];
  }
  return text;
}

}  // namespace pointmill::formats
