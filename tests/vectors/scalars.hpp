// Schoolbook arithmetic on big-endian numbers, to state MSMs whose answer is known. It shares no
// code with the library.
#pragma once

#include <cstdint>
#include <vector>

#include "pointmill/types.hpp"

namespace pointmill::test {

/// `value` as a scalar.
Bytes scalar(std::uint64_t value);

/// a b mod r. Needs a < r.
Bytes product(Group group, const Bytes& a, const Bytes& b);

/// Random scalars whose MSM with the points [logs[i]]G is [total]G. One of the logs must be 1.
std::vector<Bytes> scalars_that_sum_to(Group group, const std::vector<Bytes>& logs,
                                       std::uint64_t total);

/// The scalars in this format, with junk in the gaps of a stride.
Bytes write_scalars(Group group, const std::vector<Bytes>& scalars,
                    const ScalarFormat& format = {});

}  // namespace pointmill::test
