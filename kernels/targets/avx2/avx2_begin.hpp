// Compiles what follows, up to avx2_end.hpp, for processors with AVX2. Include it first.
#pragma once

#ifndef PM_TARGET
#define PM_TARGET avx2
#endif

#include <immintrin.h>

#include "kernels/targets/cpu/baseline_headers.hpp"

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2,bmi,bmi2")
#endif
