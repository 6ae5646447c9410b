#include "host/cli/arguments/values.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "host/cli/output/text.hpp"
#include "pointmill/error.hpp"

namespace pointmill::cli {
namespace {

constexpr std::uint64_t largest = std::numeric_limits<std::uint64_t>::max();

[[noreturn]] void refuse(std::string_view text, std::string_view expected) {
  throw Error(ErrorKind::usage, concat("'", text, "' is not ", expected));
}

std::optional<std::uint64_t> decimal(std::string_view text) {
  std::uint64_t value = 0;
  const char* const end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value);
  if (error != std::errc{} || stop != end) return std::nullopt;
  return value;
}

/// The power of two that a size's suffix stands for.
std::optional<unsigned> unit_shift(std::string_view suffix) {
  std::string unit(suffix);
  for (char& c : unit) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  if (unit.empty() || unit == "B") return 0;
  const std::size_t power = std::string_view("KMGT").find(unit.front());
  unit.erase(0, 1);
  if (power == std::string_view::npos || (!unit.empty() && unit != "B" && unit != "IB")) {
    return std::nullopt;
  }
  return static_cast<unsigned>(10 * (power + 1));
}

}  // namespace

std::uint64_t parse_number(std::string_view text, std::uint64_t least, std::uint64_t most) {
  const auto value = decimal(text);
  if (!value || *value < least || *value > most) {
    refuse(text, concat("a whole number from ", std::to_string(least), " to ",
                        most == largest ? "2^64 - 1" : std::to_string(most)));
  }
  return *value;
}

std::uint64_t parse_size(std::string_view text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  const auto value = decimal(text.substr(0, digits));
  const auto shift = unit_shift(text.substr(digits));
  if (!value || !shift || *value > largest >> *shift) refuse(text, "a size such as 512M or 2G");
  return *value << *shift;
}

Range parse_range(std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) refuse(text, "a range such as 2:100, 2: or :100");
  Range range;
  if (colon > 0) range.begin = parse_number(text.substr(0, colon));
  if (colon + 1 < text.size()) range.end = parse_number(text.substr(colon + 1));
  if (range.end && *range.end < range.begin) refuse(text, "a range: it ends before it begins");
  return range;
}

std::vector<int> parse_devices(std::string_view text) {
  std::vector<int> devices;
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t end = std::min(text.find(',', begin), text.size());
    const auto ordinal = decimal(text.substr(begin, end - begin));
    if (!ordinal || !std::in_range<int>(*ordinal) ||
        std::ranges::count(devices, static_cast<int>(*ordinal)) != 0) {
      refuse(text, "a list of different device numbers such as 0,1");
    }
    devices.push_back(static_cast<int>(*ordinal));
    begin = end + 1;
  }
  return devices;
}

std::size_t parse_choice(std::string_view text, const std::vector<std::string_view>& names) {
  const auto found = std::ranges::find(names, text);
  if (found == names.end()) refuse(text, "available; choose from " + join(names, ", "));
  return static_cast<std::size_t>(found - names.begin());
}

Distribution parse_distribution(std::string_view name) {
  return static_cast<Distribution>(
      parse_choice(name, {distribution_names.begin(), distribution_names.end()}));
}

}  // namespace pointmill::cli
