// Chooses an MSM's windows. Plans change the time that it takes, never its result.
#pragma once

#include <cstddef>

namespace pointmill::kernels {

/// Costs on one target, in additions of a point to a bucket.
struct MsmCosts {
  double digit;     ///< Making and sorting a digit, even a zero.
  double bucket;    ///< Reducing a bucket.
  double window;    ///< What each window of each row costs beyond its buckets.
  double bit;       ///< Each bit of each row, in the final doublings.
  double split;     ///< Splitting a scalar.
  double phi_copy;  ///< Applying the endomorphism to a point.
};

struct MsmShape {
  std::size_t rows = 1;
  std::size_t scalars = 0;  ///< In all rows.
  std::size_t points = 0;   ///< That the rows span.
  unsigned longest = 0;     ///< Bits in the longest scalar.
  double mean_length = 0;
  /// Blocks in the table of bases. Block j holds phi^(j mod 2) of [2^(span (j / 2))]P.
  unsigned copies = 1;
  bool may_split = false;       ///< Whether a table of one block may gain a second.
  unsigned window_bits = 0;     ///< 0: free.
  std::size_t max_buckets = 0;  ///< In one window. It narrows `window_bits` too.
};

/// Each scalar, or each half of a split one, is cut into `shifts` spans, and each span into
/// `windows` signed digits. Digits at the same place in their spans share buckets.
struct MsmPlan {
  unsigned halves = 1;
  unsigned shifts = 1;
  unsigned span = 0;
  unsigned window_bits = 0;
  unsigned windows = 0;
  double cost = 0;

  [[nodiscard]] constexpr unsigned digits_per_window() const { return halves * shifts; }
  [[nodiscard]] constexpr std::size_t buckets() const {
    return std::size_t{1} << (window_bits - 1);
  }
};

MsmPlan plan_msm(const MsmShape& shape, const MsmCosts& costs);

/// The doublings from one pair of blocks to the next, in a table of `copies` blocks.
unsigned table_span(unsigned copies);

/// The number of blocks, up to `max_copies`, that makes an MSM of `count` uniform scalars cheapest.
unsigned plan_table(std::size_t count, unsigned max_copies, const MsmCosts& costs);

}  // namespace pointmill::kernels
