// Compiles what follows, up to ifma_end.hpp, for processors with AVX-512 IFMA. Include it first.
#pragma once

#ifndef PM_TARGET
#define PM_TARGET ifma
#endif

#ifndef POINTMILL_EMULATE_IFMA
#include <immintrin.h>
#endif

#include "kernels/targets/cpu/baseline_headers.hpp"

#ifdef POINTMILL_EMULATE_IFMA
#include "kernels/targets/ifma/emulated_avx512.hpp"
#elif defined(__clang__)
#pragma clang attribute push(                                                  \
    __attribute__((target("avx512ifma,avx512dq,avx512bw,avx512vl,bmi,bmi2"))), \
    apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx512ifma,avx512dq,avx512bw,avx512vl,bmi,bmi2")
#ifdef __SANITIZE_ADDRESS__
// g++ 15 clears and copies locals with aligned 64-byte moves, which fault where AddressSanitizer
// puts a frame 32 bytes off. This narrows those moves, and leaves the intrinsics as they are.
#pragma GCC target("prefer-vector-width=256")
#endif
#endif
