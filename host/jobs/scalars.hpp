// A caller's scalars, as the MSM step takes them.
#pragma once

#include <cstddef>

#include "kernels/backend.hpp"
#include "pointmill/options.hpp"

namespace pointmill::jobs {

kernels::ScalarView view_scalars(ByteView scalars, const ScalarOptions& options);
kernels::ScalarView view_scalars(const DeviceScalars& scalars, const ScalarOptions& options);

kernels::ScalarView sub_view(kernels::ScalarView scalars, std::size_t first, std::size_t count);

/// Appends to `out` the scalars that bit reversal of `row`, which is on the host, puts at positions
/// `first` to `first + count`.
void append_bit_reversed(const kernels::ScalarView& row, std::size_t first, std::size_t count,
                         Bytes& out);

/// The first of these host scalars whose bytes are r or above, or their count.
std::size_t first_unreduced(Group group, const kernels::ScalarView& scalars);

}  // namespace pointmill::jobs
