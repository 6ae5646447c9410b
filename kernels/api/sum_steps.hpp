// The steps that add points together.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "kernels/api/steps.hpp"

namespace pointmill::kernels {

/// One level of the bucket test. Each pass gives each point an independent, uniform sign and one of
/// 2^bucket_bits buckets. The draws depend on the key, the level, the pass and the point's index.
struct BucketPasses {
  Key key{};
  unsigned level = 0;        ///< Below 256.
  unsigned bucket_bits = 0;  ///< At most 22.
  unsigned passes = 0;       ///< At most 4096, and passes 2^bucket_bits is below 2^31.
};

inline constexpr unsigned max_syndrome_degree = 6;

struct SyndromeDraw {
  Key key{};
  unsigned degree = 0;
  unsigned sample = 0;  ///< At most as many as there are points.
};

/// Points of the subgroup, with multiples of them that shorten an MSM. `storage` holds `copies`
/// blocks of `count` points, the points themselves first.
struct BaseTable {
  Points storage;
  std::size_t count = 0;
  unsigned copies = 1;
};

/// `count` bases from `first_point`, times the next `count` scalars.
struct Row {
  std::uint32_t first_point = 0;
  std::uint32_t count = 0;
};

struct MsmSettings {
  unsigned window_bits = 0;  ///< 0: planned.
  /// Scratch memory to plan for. The least that works is about 100 bytes a scalar and, for each
  /// row, 260 points; less than that is exceeded, not refused.
  std::size_t memory_bytes = std::size_t{1} << 30;
};

struct MsmResult {
  Points sums;  ///< One for each row.
  /// The first scalar that was r or above before it was reduced.
  std::optional<std::size_t> first_unreduced;
};

/// Steps that add points together.
class SumSteps : public Steps {
 public:
  static constexpr std::string_view kind = "sum";

  /// Sum i is that of the points `indices[i * terms]` to `indices[i * terms + terms - 1]`.
  virtual Points sum(const Points& points, std::span<const std::uint32_t> indices,
                     std::size_t terms) = 0;

  /// The buckets of pass 0, then those of pass 1, and so on. Right on every point of the curve.
  /// Scratch memory is 16 bytes a point and some megabytes, beside the result.
  virtual Points bucket_sums(const Points& points, const BucketPasses& drawing) = 0;
  /// Which of `count` points pass 0 of `drawing` puts in one of `buckets`, ascending.
  virtual Indices bucket_members(std::size_t count, const BucketPasses& drawing,
                                 std::span<const std::uint32_t> buckets) = 0;
  /// Puts two or more points in a random order, in which no order is more than 1.65 times too
  /// likely. For each set of at most `degree` of the bits that an index may have, sums the points
  /// whose new index has them all. Returns the sums, then the first `sample` points. Both orders
  /// differ by target. Right on every point of the curve. Scratch memory is at most the points' own
  /// size on a processor, and 2.5 times that on a GPU.
  virtual Points syndrome(const Points& points, const SyndromeDraw& draw) = 0;
  /// Step 2 of Algorithm 1: `rounds` combinations of the points, with independent uniform
  /// coefficients below 2^bits, bits <= 64. Right on every point of the curve.
  virtual Points random_combinations(const Points& points, const Key& key, unsigned bits,
                                     unsigned rounds) = 0;

  /// A table of at most `max_copies` times the points' size; with 1, the points themselves.
  virtual BaseTable precompute(const Points& points, unsigned max_copies) = 0;
  /// The rows' counts add up to `scalars.count`, which is below 2^28. Assumes that the bases are
  /// in the subgroup; on others the sums are unspecified points.
  virtual MsmResult msm(const BaseTable& bases, const ScalarView& scalars,
                        std::span<const Row> rows, const MsmSettings& settings) = 0;
};

}  // namespace pointmill::kernels
