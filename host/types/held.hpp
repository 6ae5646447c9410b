// The state behind a public handle, which a move may have taken away.
#pragma once

#include <string>

#include "pointmill/error.hpp"

namespace pointmill {

/// `subject` starts the usage error for a null `state`, as in "this engine was".
template <class Pointer>
auto& held(const Pointer& state, const char* subject) {
  if (!state) throw Error(ErrorKind::usage, std::string(subject) + " moved from");
  return *state;
}

}  // namespace pointmill
