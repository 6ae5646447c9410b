#include "host/cli/text.hpp"

#include <algorithm>
#include <cstddef>
#include <iomanip>
#include <sstream>

namespace pointmill::cli {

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
