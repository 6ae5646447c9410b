// Randomness from the operating system.
#pragma once

#include <sys/syscall.h>

#include <type_traits>

#include "host/os/descriptor.hpp"
#include "pointmill/error.hpp"

namespace pointmill::os {

/// An integer, or an array of them. Throws a system error if there is no randomness to be had.
template <class Value>
  requires std::has_unique_object_representations_v<Value>
Value random_value() {
  Value value{};
  // The system call, as C libraries before glibc 2.25 have no wrapper.
  const auto draw = [&](std::size_t done) {
    return ::syscall(SYS_getrandom, reinterpret_cast<char*>(&value) + done, sizeof value - done, 0);
  };
  if (transfer(-1, 0, sizeof value, draw) != sizeof value) {
    const std::string cause = last_error();
    throw Error(ErrorKind::system, "the operating system gave no randomness: getrandom: " + cause);
  }
  return value;
}

}  // namespace pointmill::os
