// Compresses the buckets of a pass into a few subset sums, at no loss of soundness.
// docs/soundness.md has the proof.
#pragma once

#include <cstddef>

#include "kernels/api/worker.hpp"

namespace pointmill::jobs {

/// The sums in the digest of one pass: at most `bucket_bits` + 3.
std::size_t digest_size(unsigned bucket_bits);

/// The digests of the passes whose buckets `sums` holds, back to back. Each sum of a digest is that
/// of some buckets of its pass, each taken once. Every bucket is in one at least, and no two
/// buckets are in exactly the same sums. `bucket_bits` is at least 1.
kernels::Points digests(kernels::SumSteps& steps, const kernels::Points& sums,
                        unsigned bucket_bits);

/// About two additions for each bucket, in the unit of `Costs`.
double digest_cost(unsigned bucket_bits, unsigned passes, const kernels::Costs& costs);

}  // namespace pointmill::jobs
