// Handling secrets: wiping them, and saying where something derived from them becomes public.
#pragma once

#include "kernels/api/secret_scope.hpp"
#include "kernels/common/prelude.hpp"

namespace pointmill::kernels {

/// Zeroes host memory in a way that the compiler keeps.
void wipe(void* memory, size_t bytes);

/// Does nothing. The constant-time tests link their own, which tells the checker.
void declassify(void* memory, size_t bytes);

inline namespace PM_TARGET {

/// A value that may be branched on although it comes from secrets, such as a round's verdict.
template <class T>
PM_INLINE T declassified(T value) {
#ifndef __CUDA_ARCH__
  declassify(&value, sizeof value);
#endif
  return value;
}

}  // namespace PM_TARGET
}  // namespace pointmill::kernels
