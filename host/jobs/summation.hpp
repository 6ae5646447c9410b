// The sums of a batch of MSMs, put together from pieces that any worker may compute.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>

#include "host/jobs/rows.hpp"
#include "host/scheduler/dealer.hpp"

namespace pointmill::jobs {

class Summation {
 public:
  /// The scratch memory that the MSM step needs for each scalar, and a reversed copy of it.
  static constexpr std::size_t bytes_per_scalar = 132;

  /// `rows` must outlive this.
  Summation(Group group, const Rows& rows, const kernels::ScalarView& scalars,
            const SumOptions& options);

  /// Computes pieces on a worker. `bases` starts at point `first_base` of the rows' points.
  scheduler::Merge compute(kernels::Worker& worker, const kernels::BaseTable& bases,
                           std::uint64_t first_base, std::span<const Piece> pieces,
                           std::uint64_t scratch_bytes);

  /// One record for each row, once every piece is merged. Throws if a strict scalar was too large.
  Bytes finish(scheduler::Device& host);

 private:
  /// What calls of the MSM step gave. Sums travel as records, as pieces of one row may lie on
  /// different devices.
  struct Sums {
    std::vector<std::size_t> whole_rows;
    Bytes whole;  ///< In the output's format.
    std::vector<std::size_t> cut_rows;
    Bytes cut;  ///< In the transfer format.
    std::optional<std::uint64_t> first_unreduced;
  };

  void compute_call(kernels::Worker& worker, const kernels::BaseTable& bases,
                    std::uint64_t first_base, std::span<const Piece> pieces,
                    std::uint64_t scratch_bytes, Sums& sums) const;
  void merge(const Sums& sums);
  void place(std::span<const std::size_t> rows, ByteView records);

  Group group_;
  const Rows& rows_;
  kernels::ScalarView scalars_;
  ScalarOptions scalar_options_;
  unsigned window_bits_;
  PointFormat output_;
  PointFormat transfer_;

  Bytes result_;
  std::map<std::size_t, Bytes> partial_sums_;  ///< By row.
  std::optional<std::uint64_t> first_unreduced_;
};

}  // namespace pointmill::jobs
