// Ends what ifma_begin.hpp began.
#pragma once

#ifndef POINTMILL_EMULATE_IFMA
#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif
#endif
