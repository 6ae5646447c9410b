#include "host/cli/output/text.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <iomanip>
#include <sstream>
#include <utility>

namespace pointmill::cli {
namespace {

/// The bytes of the character that starts `text`, or 0 if that is malformed or must be escaped.
std::size_t printable_length(std::string_view text) {
  constexpr std::pair<char32_t, char32_t> escaped[] = {
      {0, 0x1f},        {0x7f, 0x9f},     {0x61c, 0x61c},   {0x200b, 0x200b},      {0x200e, 0x200f},
      {0x2028, 0x202e}, {0x2060, 0x206f}, {0xd800, 0xdfff}, {0x110000, 0xffffffff}};
  constexpr char32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
  const auto first = static_cast<std::uint8_t>(text.front());
  const auto ones = static_cast<std::size_t>(std::countl_one(first));
  if (ones == 1 || ones > 4 || ones > text.size()) return 0;
  char32_t code = first & (0x7fU >> ones);
  for (std::size_t i = 1; i < ones; ++i) {
    const auto next = static_cast<std::uint8_t>(text[i]);
    if (next >> 6U != 2) return 0;
    code = (code << 6U) | (next & 0x3fU);
  }
  const auto holds_code = [&](const auto& range) {
    return code >= range.first && code <= range.second;
  };
  if (code < least[ones] || std::ranges::any_of(escaped, holds_code)) return 0;
  return std::max<std::size_t>(ones, 1);
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    if (length == 0) {
      const auto byte = static_cast<std::uint8_t>(text.front());
      shown += "\\x00";
      put_hex({&byte, 1}, &shown[shown.size() - 2]);
    }
    shown += text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return shown;
}

std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string counted(std::uint64_t number, std::string_view noun) {
  return concat(with_commas(number), " ", noun, number == 1 ? "" : "s");
}

std::string with_decimals(double number, int decimals) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << number;
  return text.str();
}

char* put_hex(std::span<const std::uint8_t> bytes, char* out) {
  const auto digit = [](unsigned nibble) {
    const unsigned letter_mask = (9U - nibble) >> 8;
    return static_cast<char>('0' + nibble + (letter_mask & ('a' - '0' - 10)));
  };
  for (const std::uint8_t byte : bytes) {
    *out++ = digit(byte >> 4U);
    *out++ = digit(byte & 15U);
  }
  return out;
}

std::string table(std::string_view alignment, const std::vector<Row>& rows) {
  std::vector<std::size_t> widths(alignment.size());
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - row[i].size(), ' ');
      text += alignment[i] == 'r' ? concat("  ", padding, row[i]) : concat("  ", row[i], padding);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

}  // namespace pointmill::cli
