// The rows of a batch of MSMs, and the pieces that chunks cut them into.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "host/jobs/msm/scalars.hpp"
#include "pointmill/options.hpp"

namespace pointmill::jobs {

/// A part of a row that is not empty.
struct Piece {
  std::size_t row = 0;
  std::uint64_t first_point = 0;
  std::uint64_t first_scalar = 0;
  std::uint64_t count = 0;
};

class Rows {
 public:
  /// Throws a usage error unless the rows of `options` take exactly these scalars. Under
  /// `SumOptions::batch` all rows share their points, until `use_separate_points`.
  Rows(const SumOptions& options, const Scalars& scalars);

  /// Whether the rows come from `SumOptions::batch`, and so must use all the points.
  [[nodiscard]] bool is_batch() const { return is_batch_; }
  void use_separate_points();

  /// Whether scalar i goes with point i.
  [[nodiscard]] bool aligned() const { return aligned_; }

  /// For points that are all at hand: chooses shared or separate ones, then checks as below.
  void fit_to_points(std::uint64_t count, const std::string& name);
  /// Throws a usage error unless the rows suit this many points, from the input called `name`.
  void require_point_count(std::uint64_t count, const std::string& name) const;

  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  [[nodiscard]] const std::vector<MsmRow>& all() const { return rows_; }
  [[nodiscard]] std::uint64_t length(std::size_t row) const { return rows_[row].count; }
  [[nodiscard]] std::uint64_t first_scalar(std::size_t row) const { return first_scalars_[row]; }
  [[nodiscard]] std::uint64_t scalar_count() const { return first_scalars_.back(); }
  /// One past the last point that a row takes.
  [[nodiscard]] std::uint64_t point_count() const { return point_count_; }

  /// The pieces that take `count` points from `first`, in the order of the rows.
  [[nodiscard]] std::vector<Piece> pieces_of_points(std::uint64_t first, std::uint64_t count) const;

 private:
  std::vector<MsmRow> rows_;
  std::vector<std::uint64_t> first_scalars_;  ///< With one more at the end.
  std::uint64_t point_count_ = 0;
  bool is_batch_;
  bool aligned_ = true;
};

/// Pieces whose scalars are numbered in one sequence, so that any range of them can be taken.
class PieceList {
 public:
  explicit PieceList(std::vector<Piece> pieces);

  /// In scalars.
  [[nodiscard]] std::uint64_t size() const { return starts_.back(); }
  [[nodiscard]] std::vector<Piece> range(std::uint64_t first, std::uint64_t count) const;

 private:
  std::vector<Piece> pieces_;
  std::vector<std::uint64_t> starts_{0};  ///< With one more at the end.
};

}  // namespace pointmill::jobs
