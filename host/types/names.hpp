// Enumerations whose names are a table in the order of their enumerators.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "pointmill/error.hpp"

namespace pointmill {

template <class Enum>
std::string_view name_of(Enum value, std::span<const std::string_view> names) {
  const auto index = static_cast<std::size_t>(value);
  return index < names.size() ? names[index] : "unknown";
}

/// `what` says what the name should be, for the error: "group".
template <class Enum>
Enum value_named(std::string_view name, std::span<const std::string_view> names,
                 std::string_view what) {
  std::string known;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == name) return static_cast<Enum>(i);
    known.append(i == 0 ? "" : ", ").append(names[i]);
  }
  throw Error(ErrorKind::usage, "unknown " + std::string(what) + " '" + std::string(name) +
                                    "'; choose from " + known);
}

}  // namespace pointmill
