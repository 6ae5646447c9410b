#include "keywords.hpp"

#include <cctype>
#include <charconv>

#include "pointmill/error.hpp"

namespace pointmill::python {
namespace {

constexpr std::uint64_t largest = std::numeric_limits<std::uint64_t>::max();

bool is_sequence(nb::handle value) {
  return nb::isinstance<nb::tuple>(value) || nb::isinstance<nb::list>(value);
}

std::optional<std::uint64_t> parse_byte_count(std::string_view text) {
  constexpr std::string_view units = "KMGT";
  std::uint64_t count = 0;
  const char* first = text.data();
  const char* last = first + text.size();
  const auto [end, failure] = std::from_chars(first, last, count);
  if (failure != std::errc() || last - end > 1) return std::nullopt;
  if (end == last) return count;
  const auto unit = units.find(static_cast<char>(std::toupper(static_cast<unsigned char>(*end))));
  if (unit == std::string_view::npos) return std::nullopt;
  const std::size_t shift = 10 * (unit + 1);
  return count <= largest >> shift ? std::optional(count << shift) : std::nullopt;
}

}  // namespace

Keywords::Keywords(const char* function, const nb::dict& given) : function_(function) {
  left_.update(given);
}

nb::object Keywords::object(const char* name) {
  if (left_.empty() || !left_.contains(name)) return nb::none();
  return left_.attr("pop")(name);
}

std::optional<std::string> Keywords::text(const char* name) {
  const nb::object value = object(name);
  if (value.is_none()) return std::nullopt;
  if (!nb::isinstance<nb::str>(value)) refuse_type(name, "a str", value);
  return std::string(utf8(value));
}

std::optional<bool> Keywords::flag(const char* name) {
  const nb::object value = object(name);
  if (value.is_none()) return std::nullopt;
  if (!nb::isinstance<nb::bool_>(value)) refuse_type(name, "a bool", value);
  return nb::cast<bool>(value);
}

std::optional<Range> Keywords::range(const char* name) {
  const nb::object value = object(name);
  if (value.is_none()) return std::nullopt;
  if (!is_sequence(value) || nb::len(value) != 2) refuse_type(name, "a pair (start, stop)", value);
  const nb::object start = value[0];
  const nb::object stop = value[1];
  Range range;
  if (!start.is_none()) range.begin = to_number(start, std::string(name) + "'s start", largest);
  if (!stop.is_none()) range.end = to_number(stop, std::string(name) + "'s stop", largest);
  if (range.end && *range.end < range.begin) {
    throw Error(ErrorKind::usage, std::string(name) + " ends before it begins");
  }
  return range;
}

Bytes Keywords::scalar(const char* name) {
  const nb::object value = object(name);
  if (value.is_none()) return {};
  if (!nb::isinstance<nb::int_>(value)) refuse_type(name, "an int", value);
  if (value < nb::int_(0) || nb::cast<std::size_t>(value.attr("bit_length")()) > 8 * scalar_size) {
    throw Error(ErrorKind::usage, std::string(name) + " must be from 0 to 2^256 - 1");
  }
  const Buffer bytes(value.attr("to_bytes")(scalar_size, "big"), name);
  return {bytes.bytes().begin(), bytes.bytes().end()};
}

std::vector<std::uint64_t> Keywords::numbers(const char* name, std::uint64_t most) {
  const nb::object value = object(name);
  if (value.is_none()) return {};
  if (!is_sequence(value)) refuse_type(name, "a list of ints", value);
  std::vector<std::uint64_t> all;
  for (const nb::handle each : value)
    all.push_back(to_number(each, "each of " + std::string(name), most));
  return all;
}

std::uint64_t Keywords::byte_count(const char* name) {
  const nb::object value = object(name);
  if (value.is_none()) return 0;
  if (!nb::isinstance<nb::str>(value)) return to_number(value, name, largest);
  if (const auto count = parse_byte_count(utf8(value))) return *count;
  throw Error(ErrorKind::usage,
              std::string(name) + " must be a size such as '512M', not " + nb::repr(value).c_str());
}

void Keywords::finish() const {
  if (left_.empty()) return;
  const std::string message = std::string(function_) + "() got an unexpected keyword argument " +
                              nb::repr((*left_.begin()).first).c_str();
  throw nb::type_error(message.c_str());
}

std::uint64_t Keywords::to_number(nb::handle value, const std::string& name, std::uint64_t most) {
  if (PyIndex_Check(value.ptr()) == 0) refuse_type(name, "an int", value);
  const nb::object integer = nb::steal(PyNumber_Index(value.ptr()));
  if (!integer.is_valid()) throw nb::python_error();
  if (integer < nb::int_(0) || integer > nb::int_(most)) {
    throw Error(ErrorKind::usage, name + " must not be " +
                                      (integer < nb::int_(0) ? "negative" : "so large") + ": " +
                                      nb::repr(integer).c_str());
  }
  return nb::cast<std::uint64_t>(integer);
}

}  // namespace pointmill::python
