// The numbers by which a target steers plans. None of them changes a result.
#pragma once

#include "kernels/common/prelude.hpp"
#include "kernels/math/msm/plan.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// Costs are in additions of a point to a bucket, on the same group.
struct Tuning {
  size_t lanes;            ///< Items that run in step.
  size_t busy_items;       ///< Fewer items than this leave the target partly idle.
  size_t inversion_chain;  ///< Points that share an inversion in one lane.
  size_t pass_entries;     ///< The bucket engine gains nothing from more entries at once.
  double products;         ///< Field multiplications that take as long as an addition to a bucket.
  double returned_bucket;  ///< Handing a bucket's sum back as an affine point.
  double call;             ///< One use of the bucket engine, whatever its size.
  MsmCosts msm;
  size_t narrow_rows = 0;  ///< An MSM of at most so many rows ends sooner without vectors.
  /// A task of the syndrome keeps a batch of at most 2^max_batch_bits packs of points, in at most
  /// `batch_bytes`. The defaults suit a core's second-level cache.
  unsigned max_batch_bits = 12;
  size_t batch_bytes = size_t{720} << 10;
  size_t batches_at_once = 1;
};

}  // namespace pointmill::kernels::inline PM_TARGET
