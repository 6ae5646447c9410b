// The steps that treat each point by itself.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "kernels/api/steps.hpp"

namespace pointmill::kernels {

/// What the subgroup protocol must know of a group.
struct SubgroupFacts {
  bool cofactor_is_one = false;
  bool cofactor_is_odd = false;
  /// Algorithm 1's k, or 0 where it does not apply: after `tate_filter`, one combination with
  /// k-bit coefficients hides a bad point with probability at most 2^-k.
  unsigned tate_coefficient_bits = 0;
};

/// Rough costs on one back end, in additions of a point to a bucket. They steer plans only.
struct Costs {
  double exact_test = 0;   ///< For each point.
  double tate_filter = 0;  ///< For each point.
  double bucket = 0;       ///< For each sum that `bucket_sums` returns.
  double call = 0;         ///< For each call of `bucket_sums`, whatever its size.
  std::size_t lanes = 1;   ///< An exact test of fewer points takes as long as one of this many.
};

/// Consecutive records of points: `bytes`, or those that `fill` gives if it is set.
struct RecordRun {
  std::size_t count = 0;
  PointFormat format;  ///< Resolved.
  ByteView bytes;
  Fill fill;
};

/// Steps that treat each point by itself. All are right on every point of the curve.
class PointSteps : public Steps {
 public:
  static constexpr std::string_view kind = "point";

  [[nodiscard]] virtual SubgroupFacts facts() const = 0;
  [[nodiscard]] virtual Costs costs() const = 0;

  /// Room for `count` points, each the size of an uncompressed `zcash` record; not initialised.
  virtual Points allocate(std::size_t count) = 0;
  virtual void copy(const Points& from, const Points& to) = 0;
  virtual Points gather(const Points& points, std::span<const std::uint32_t> indices) = 0;
  /// The reverse: point i of `from` goes to `to[indices[i]]`.
  virtual void scatter(const Points& from, std::span<const std::uint32_t> indices,
                       const Points& to) = 0;
  /// Overwrites the listed points with infinity.
  virtual void erase(const Points& points, std::span<const std::uint32_t> indices) = 0;
  /// One point: the subgroup's generator.
  virtual Points generator() = 0;

  /// Decodes `out.size()` records and checks the curve equation. A refused record becomes infinity.
  /// Lists the points whose `ReadStatus` is at least `least_listed`, and counts the infinities that
  /// this leaves out.
  virtual RaisedFlags decode(std::span<const RecordRun> runs, const Points& out,
                             ReadStatus least_listed) = 0;
  /// The same for one buffer, with a status for every point.
  std::vector<ReadStatus> read(ByteView records, const PointFormat& format, const Points& out) {
    const RecordRun run{.count = out.size(), .format = format, .bytes = records};
    std::vector<ReadStatus> statuses(out.size());
    for (const Flag& flag : decode({&run, 1}, out, ReadStatus::infinity).listed) {
      statuses[flag.index] = static_cast<ReadStatus>(flag.value);
    }
    return statuses;
  }
  /// Records back to back. `format` is resolved, and not `mixed`.
  virtual Bytes write(const Points& points, const PointFormat& format) = 0;

  /// Each point times its own 32-byte big-endian integer, by plain double-and-add.
  virtual Points multiply(const Points& points, ByteView integers) = 0;

  /// The points outside the subgroup, ascending.
  virtual Indices exact_test(const Points& points) = 0;
  /// The points that step 1 of Algorithm 1 refuses, ascending; all are outside the subgroup. Empty
  /// on a curve that has no step 1.
  virtual Indices tate_filter(const Points& points) = 0;
};

}  // namespace pointmill::kernels
