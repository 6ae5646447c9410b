// The C API's constants, to and from the C++ enumerators.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "pointmill/error.hpp"
#include "pointmill/pointmill.h"
#include "pointmill/types.hpp"

namespace pointmill::c_api {

/// Constants have their enumerators' values, as tests/c_api checks.
template <class Enum>
constexpr std::uint32_t constant_of(Enum value) {
  return static_cast<std::uint32_t>(value);
}

/// Except that schemes, and constructions, leave 0 to the default.
constexpr std::uint32_t constant_of(Scheme scheme) {
  return static_cast<std::uint32_t>(scheme) + 1;
}

inline void require_constant(std::uint32_t value, std::uint32_t last, std::string_view what) {
  if (value <= last) return;
  throw Error(ErrorKind::usage, std::string(what) + " is " + std::to_string(value) +
                                    "; its constants go from 0 to " + std::to_string(last));
}

template <class Enum>
Enum enumerator(std::uint32_t value, Enum last, std::string_view what) {
  require_constant(value, constant_of(last), what);
  return static_cast<Enum>(value);
}

inline std::optional<Scheme> scheme_of(std::uint32_t value) {
  require_constant(value, POINTMILL_SCHEME_ELLSWIFT, "scheme");
  if (value == POINTMILL_SCHEME_DEFAULT) return std::nullopt;
  return static_cast<Scheme>(value - 1);
}

inline std::optional<Construction> construction_of(std::uint32_t value) {
  require_constant(value, POINTMILL_CONSTRUCTION_RANDOM_ORACLE, "construction");
  if (value == POINTMILL_CONSTRUCTION_DEFAULT) return std::nullopt;
  if (value == POINTMILL_CONSTRUCTION_RANDOM_ORACLE) return Construction::random_oracle;
  return static_cast<Construction>(value);
}

inline Encoding encoding_of(std::uint32_t value) {
  return enumerator(value, Encoding::pasta, "encoding");
}

inline PointFormat format_of(const pointmill_point_format& format) {
  return {.encoding = encoding_of(format.encoding),
          .form = enumerator(format.form, Form::mixed, "form"),
          .stride = format.stride};
}

}  // namespace pointmill::c_api
