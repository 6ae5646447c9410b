// Where exceptions become statuses.
#pragma once

#include <string_view>

#include "host/c_api/arguments.hpp"
#include "pointmill/pointmill.h"

namespace pointmill::c_api {

/// The status of the exception being handled. Its error goes to `*error`, unless that is null.
pointmill_status current_failure(pointmill_error** error) noexcept;

template <class Work>
pointmill_status guarded(pointmill_error** error, const Work& work) noexcept {
  if (error != nullptr) *error = nullptr;
  try {
    work();
    return POINTMILL_OK;
  } catch (...) {
    return current_failure(error);
  }
}

/// Stores what `work` returns in `*result`, which is zero after a failure.
template <class Result, class Work>
pointmill_status producing(Result* result, pointmill_error** error, const Work& work) noexcept {
  return guarded(error, [&] {
    Result& place = required(result, "the pointer for the result");
    place = {};
    place = work();
  });
}

/// The library's names are string literals, so they end in a zero and never die.
inline const char* c_string(std::string_view literal) {
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage)
  return literal.empty() ? "" : literal.data();
}

}  // namespace pointmill::c_api
