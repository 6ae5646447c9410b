// The sums of a batch of MSMs, put together from pieces that any worker may compute.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>

#include "host/jobs/context.hpp"
#include "host/jobs/msm/rows.hpp"
#include "host/jobs/msm/scalars.hpp"

namespace pointmill::jobs {

/// The most scalars that one call of the MSM step gets.
inline constexpr std::uint64_t max_call_scalars = std::uint64_t{1} << 27;
/// The scratch memory that the step needs for each scalar, with a gathered copy of it.
inline constexpr std::size_t msm_bytes_per_scalar = 132;

class Summation {
 public:
  /// Where pieces are computed.
  struct Site {
    kernels::Worker& worker;
    int ordinal;
    std::uint64_t scratch_bytes;
  };

  /// `context` and `rows` must outlive this.
  Summation(Context& context, Group group, const Rows& rows, const Scalars& scalars,
            const SumOptions& options);

  [[nodiscard]] const Rows& rows() const { return rows_; }

  /// For each scalar, with the bases in place.
  [[nodiscard]] scheduler::ItemCost cost() const;

  /// `bases` starts at point `first_base` of the rows' points.
  scheduler::Merge compute(const Site& site, const kernels::BaseTable& bases,
                           std::uint64_t first_base, std::span<const Piece> pieces);

  /// One record for each row, once every piece is merged. Throws if a strict scalar was too large.
  Bytes finish();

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

  void compute_call(const Site& site, const kernels::BaseTable& bases, std::uint64_t first_base,
                    std::span<const Piece> pieces, Sums& sums) const;
  /// The pieces' scalars where they lie, if a worker of the device `ordinal` can use them so.
  [[nodiscard]] std::optional<kernels::ScalarView> in_place(std::span<const Piece> pieces,
                                                            std::uint64_t count, int ordinal) const;
  /// Fills `out` with the list's scalars from `first`.
  void gather(const PieceList& list, std::uint64_t first, std::span<std::uint8_t> out) const;
  /// Adds up each `terms` of these transfer records, on the host.
  [[nodiscard]] Bytes added(ByteView records, std::size_t terms, const PointFormat& format) const;
  void merge(const Sums& sums);
  void place(std::span<const std::size_t> rows, ByteView records);

  Context& context_;
  Group group_;
  const Rows& rows_;
  Scalars scalars_;
  ScalarOptions scalar_options_;
  unsigned window_bits_;
  PointFormat output_;
  PointFormat transfer_;

  Bytes result_;
  std::map<std::size_t, Bytes> partial_sums_;  ///< By row.
  std::optional<std::uint64_t> first_unreduced_;
};

}  // namespace pointmill::jobs
