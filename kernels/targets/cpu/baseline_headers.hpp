// The headers whose inline functions a vector target shares with the rest of the program.
//
// A target switches its instruction set on by a pragma, not by compiler flags, and only after this
// file. Otherwise the linker might keep the vector copy of such a function, and older processors
// would crash in it. A test checks the objects for that.
#pragma once

#include "kernels/api/steps.hpp"
#include "kernels/common/cpu_features.hpp"
#include "kernels/common/prelude.hpp"
#include "kernels/common/secrets.hpp"
#include "kernels/math/digest/sha_extensions.hpp"
#include "kernels/math/hash/dst.hpp"
#include "kernels/math/msm/plan.hpp"
#include "kernels/targets/cpu/counting_sort.hpp"
#include "kernels/targets/cpu/random_order.hpp"
#include "kernels/targets/queue.hpp"
