#include "host/jobs/msm/rows.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "host/jobs/arguments.hpp"
#include "pointmill/error.hpp"

namespace pointmill::jobs {
namespace {

[[noreturn]] void refuse(const std::string& why) { throw Error(ErrorKind::usage, why); }

std::vector<MsmRow> rows_of(const SumOptions& options, const Scalars& scalars) {
  if (!options.rows.empty()) {
    if (options.batch != 1) refuse("give either a batch size or rows, not both");
    return options.rows;
  }
  if (options.batch == 0) refuse("a batch has at least one row");
  if (scalars.size() % options.batch != 0) {
    refuse(scalars.name() + ": cannot split " + counted(scalars.size(), "scalar") +
           " into a batch of " + std::to_string(options.batch) + " equal vectors");
  }
  return {options.batch, MsmRow{.count = scalars.size() / options.batch}};
}

/// The last of the ascending `starts`, which begin with 0, that is not after `position`.
std::size_t holder_of(const std::vector<std::uint64_t>& starts, std::uint64_t position) {
  return static_cast<std::size_t>(std::ranges::upper_bound(starts, position) - starts.begin() - 1);
}

}  // namespace

Rows::Rows(const SumOptions& options, const Scalars& scalars)
    : rows_(rows_of(options, scalars)), is_batch_(options.rows.empty()) {
  constexpr std::uint64_t most = std::numeric_limits<std::uint64_t>::max();
  first_scalars_.reserve(rows_.size() + 1);
  std::uint64_t taken = 0;
  for (const auto& [first_point, count] : rows_) {
    const auto row = [&] { return "row " + std::to_string(first_scalars_.size()); };
    if (count > most - std::max(first_point, taken)) refuse(row() + " ends beyond 2^64");
    if (options.scalars.bit_reverse && count != 0 && !std::has_single_bit(count)) {
      const std::string vector = size() == 1 ? "it" : is_batch_ ? "each vector" : row();
      refuse(scalars.name() + ": bit reversal needs a power of two, but " + vector + " has " +
             counted(count, "scalar"));
    }
    aligned_ = aligned_ && first_point == taken;
    point_count_ = std::max(point_count_, first_point + count);
    first_scalars_.push_back(taken);
    taken += count;
  }
  first_scalars_.push_back(taken);
  if (taken != scalars.size()) {
    refuse("the rows take " + counted(taken, "scalar") + ", but there are " +
           std::to_string(scalars.size()));
  }
}

void Rows::use_separate_points() {
  for (std::size_t row = 0; row < rows_.size(); ++row) rows_[row].first_point = first_scalars_[row];
  point_count_ = scalar_count();
  aligned_ = true;
}

void Rows::fit_to_points(std::uint64_t count, const std::string& name) {
  if (is_batch_ && count > point_count_) use_separate_points();
  require_point_count(count, name);
}

void Rows::require_point_count(std::uint64_t count, const std::string& name) const {
  if (is_batch_ ? count == point_count_ : count >= point_count_) return;
  const std::string has = name + ": " + counted(count, "point");
  if (!is_batch_) refuse(has + ", but the rows need " + std::to_string(point_count_));
  const std::string but = has + " but " + counted(scalar_count(), "scalar");
  if (size() == 1) refuse(but + "; an MSM needs as many of each");
  refuse(but + "; a batch of " + std::to_string(size()) + " needs " +
         counted(length(0), "shared point") + " or " + std::to_string(scalar_count()) +
         " separate ones");
}

std::vector<Piece> Rows::pieces_of_points(std::uint64_t first, std::uint64_t count) const {
  std::vector<Piece> pieces;
  const std::uint64_t end = first + count;
  // Aligned rows are sorted by their points, so most need no look.
  for (std::size_t row = aligned_ ? holder_of(first_scalars_, first) : 0; row < size(); ++row) {
    const std::uint64_t start = rows_[row].first_point;
    if (aligned_ && start >= end) break;
    const std::uint64_t from = std::max(first, start);
    const std::uint64_t to = std::min(end, start + length(row));
    if (from < to) pieces.push_back({row, from, first_scalars_[row] + (from - start), to - from});
  }
  return pieces;
}

PieceList::PieceList(std::vector<Piece> pieces) : pieces_(std::move(pieces)) {
  starts_.reserve(pieces_.size() + 1);
  for (const Piece& piece : pieces_) starts_.push_back(starts_.back() + piece.count);
}

std::vector<Piece> PieceList::range(std::uint64_t first, std::uint64_t count) const {
  std::vector<Piece> range;
  const std::uint64_t end = first + count;
  for (std::size_t i = holder_of(starts_, first); i < pieces_.size() && starts_[i] < end; ++i) {
    const std::uint64_t skipped = std::max(first, starts_[i]) - starts_[i];
    const Piece& whole = pieces_[i];
    range.push_back({whole.row, whole.first_point + skipped, whole.first_scalar + skipped,
                     std::min(end, starts_[i + 1]) - starts_[i] - skipped});
  }
  return range;
}

}  // namespace pointmill::jobs
