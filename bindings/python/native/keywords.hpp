// A call's keyword arguments, read by name and type. None stands for the default.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "buffer.hpp"
#include "pointmill/files.hpp"

namespace pointmill::python {

/// Each reader takes its keyword away, and throws a TypeError or ValueError that names it.
class Keywords {
 public:
  Keywords(const char* function, const nb::dict& given);

  nb::object object(const char* name);
  std::optional<std::string> text(const char* name);
  std::optional<bool> flag(const char* name);
  std::optional<Range> range(const char* name);
  /// An int below 2^256, as big-endian bytes. Empty if not given.
  Bytes scalar(const char* name);
  std::vector<std::uint64_t> numbers(const char* name, std::uint64_t most);
  /// A number, or text such as "512M". 0 if not given.
  std::uint64_t byte_count(const char* name);

  template <class Number>
  Number number(const char* name, Number fallback) {
    const nb::object value = object(name);
    if (value.is_none()) return fallback;
    return static_cast<Number>(to_number(value, name, std::numeric_limits<Number>::max()));
  }

  /// An enumerator by its name.
  template <class Enum>
  std::optional<Enum> choice(const char* name, Enum (*parse)(std::string_view)) {
    const auto given = text(name);
    return given ? std::optional(parse(*given)) : std::nullopt;
  }

  /// Throws a TypeError if a keyword is left.
  void finish() const;

 private:
  const char* function_;
  nb::dict left_;

  static std::uint64_t to_number(nb::handle value, const std::string& name, std::uint64_t most);
};

}  // namespace pointmill::python
