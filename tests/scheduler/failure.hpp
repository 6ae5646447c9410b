// Looking at the `Error` that a call throws.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <functional>
#include <initializer_list>
#include <string>

#include "pointmill/error.hpp"

namespace pointmill::test {

/// Checks that `call` throws an error of this kind, whose message has all these words.
inline void check_fails(ErrorKind kind, std::initializer_list<std::string> words,
                        const std::function<void()>& call) {
  try {
    call();
    FAIL_CHECK("nothing was thrown; expected '" << *words.begin() << "'");
  } catch (const Error& error) {
    INFO(error.what());
    CHECK(error.kind() == kind);
    for (const std::string& word : words) {
      CHECK_THAT(error.what(), Catch::Matchers::ContainsSubstring(word));
    }
  }
}

}  // namespace pointmill::test
