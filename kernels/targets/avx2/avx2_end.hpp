// Ends what avx2_begin.hpp began.
#pragma once

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif
