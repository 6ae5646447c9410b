// What the fuzz targets share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <source_location>

#include "pointmill/types.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace pointmill::test {

/// Stops the program, whereupon libFuzzer saves the input.
inline void require(bool holds, const char* property,
                    std::source_location place = std::source_location::current()) {
  if (holds) return;
  std::fprintf(stderr, "%s:%u: not true: %s\n", place.file_name(), place.line(), property);
  std::abort();
}

/// Any byte chooses one of `choices`.
auto pick(const auto& choices, std::uint8_t byte) { return choices[byte % choices.size()]; }

}  // namespace pointmill::test
