// What every formula header starts from: the standard library, and the macros that differ by
// compiler.
//
// Formulas are compiled once for each target, into the inline namespace PM_TARGET, so that the
// linker never swaps one target's copy of a function for another's. Standard headers are included
// here and nowhere below: see targets/cpu/baseline_headers.hpp.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <memory>
#include <new>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

// MemorySanitizer, which checks for constant time, cannot follow secrets through assembly or most
// intrinsics, and reports them instead.
#ifdef __has_feature
#if __has_feature(memory_sanitizer)
#define PM_NO_ASSEMBLY
#endif
#endif

#if defined(__x86_64__) && !defined(__CUDACC__) && !defined(PM_NO_ASSEMBLY)
#define PM_X86
#ifdef __clang__
#include <immintrin.h>
#else
#include <x86gprintrin.h>
#endif
#endif

#ifndef PM_TARGET
#define PM_TARGET scalar
#endif

// PM_FN marks a function that runs on the target. So does `constexpr`, which also runs on the host.
#ifdef __CUDACC__
#define PM_FN __device__ inline
#define PM_INLINE __device__ __forceinline__
#define PM_NOINLINE __device__ __noinline__
#else
#define PM_FN inline
#define PM_INLINE __attribute__((always_inline)) inline
#define PM_NOINLINE __attribute__((noinline))
#endif

#ifdef __CUDA_ARCH__
#define PM_UNROLL _Pragma("unroll")
#define PM_NO_UNROLL _Pragma("unroll 1")
#elif defined(__CUDACC__)
#define PM_UNROLL
#define PM_NO_UNROLL
#else
#define PM_UNROLL _Pragma("GCC unroll 16")
#define PM_NO_UNROLL _Pragma("GCC unroll 1")
#endif

static_assert(std::endian::native == std::endian::little);

namespace pointmill::kernels {

using std::size_t;
using u8 = std::uint8_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i64 = std::int64_t;
using u128 = __uint128_t;

inline namespace PM_TARGET {

constexpr size_t divide_up(size_t a, size_t b) { return (a + b - 1) / b; }

}  // namespace PM_TARGET
}  // namespace pointmill::kernels
