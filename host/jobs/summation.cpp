#include "host/jobs/summation.hpp"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>

#include "host/jobs/arguments.hpp"
#include "host/jobs/scalars.hpp"
#include "host/jobs/transfer.hpp"
#include "pointmill/error.hpp"

namespace pointmill::jobs {
namespace {

using kernels::Indices;
using kernels::Points;

constexpr unsigned max_window_bits = 24;
constexpr std::uint64_t max_call_scalars = std::uint64_t{1} << 27;
/// The scratch memory that the MSM step needs for each row.
constexpr std::size_t points_per_row = 260;

void keep_least(std::optional<std::uint64_t>& least, std::optional<std::uint64_t> candidate) {
  if (candidate && (!least || *candidate < *least)) least = candidate;
}

void append(Bytes& bytes, ByteView more) { bytes.insert(bytes.end(), more.begin(), more.end()); }

}  // namespace

Summation::Summation(Group group, const Rows& rows, const kernels::ScalarView& scalars,
                     const SumOptions& options)
    : group_(group),
      rows_(rows),
      scalars_(scalars),
      scalar_options_(options.scalars),
      window_bits_(options.window_bits),
      output_(resolve_output(group, options.output)),
      transfer_(transfer_format(group)),
      result_(rows.size() * output_.stride) {
  if (window_bits_ > max_window_bits) {
    throw Error(ErrorKind::usage, "a window has at most " + std::to_string(max_window_bits) +
                                      " bits, not " + std::to_string(window_bits_));
  }
}

scheduler::Merge Summation::compute(kernels::Worker& worker, const kernels::BaseTable& bases,
                                    std::uint64_t first_base, std::span<const Piece> pieces,
                                    std::uint64_t scratch_bytes) {
  Sums sums;
  while (!pieces.empty()) {
    // One call takes the pieces whose scalars follow each other, as far as memory allows.
    std::size_t taken = 1;
    std::uint64_t scalars = pieces[0].count;
    for (; taken < pieces.size(); ++taken) {
      if (pieces[taken].first_scalar != pieces[0].first_scalar + scalars) break;
      scalars += pieces[taken].count;
      const std::uint64_t bytes =
          (scalars * bytes_per_scalar) + ((taken + 1) * points_per_row * transfer_.stride);
      if (scalars > max_call_scalars || bytes > scratch_bytes) break;
    }
    compute_call(worker, bases, first_base, pieces.first(taken), scratch_bytes, sums);
    pieces = pieces.subspan(taken);
  }
  return [this, sums = std::move(sums)] { merge(sums); };
}

void Summation::compute_call(kernels::Worker& worker, const kernels::BaseTable& bases,
                             std::uint64_t first_base, std::span<const Piece> pieces,
                             std::uint64_t scratch_bytes, Sums& sums) const {
  std::vector<kernels::Row> rows;
  Indices whole;
  Indices cut;
  for (const Piece& piece : pieces) {
    const bool is_whole = piece.count == rows_.length(piece.row);
    (is_whole ? whole : cut).push_back(static_cast<std::uint32_t>(rows.size()));
    (is_whole ? sums.whole_rows : sums.cut_rows).push_back(piece.row);
    rows.push_back({static_cast<std::uint32_t>(piece.first_point - first_base),
                    static_cast<std::uint32_t>(piece.count)});
  }

  const std::uint64_t first = pieces.front().first_scalar;
  kernels::ScalarView scalars =
      sub_view(scalars_, first, pieces.back().first_scalar + pieces.back().count - first);
  Bytes reversed;
  if (scalar_options_.bit_reverse) {
    reversed.reserve(scalars.count * scalar_size);
    for (const Piece& piece : pieces) {
      const std::uint64_t row_start = rows_.first_scalar(piece.row);
      append_bit_reversed(sub_view(scalars_, row_start, rows_.length(piece.row)),
                          piece.first_scalar - row_start, piece.count, reversed);
    }
    scalars.data = reversed.data();
    scalars.format.stride = scalar_size;
  }

  const kernels::MsmResult result = worker.sum_steps(group_).msm(
      bases, scalars, rows,
      {.window_bits = window_bits_,
       .memory_bytes = scratch_bytes - std::min<std::uint64_t>(reversed.size(), scratch_bytes)});
  if (result.first_unreduced) keep_least(sums.first_unreduced, first + *result.first_unreduced);

  kernels::PointSteps& steps = worker.point_steps(group_);
  const auto write = [&](const Indices& which, const PointFormat& format, Bytes& out) {
    if (which.empty()) return;
    const bool all = which.size() == rows.size();
    append(out, steps.write(all ? result.sums : steps.gather(result.sums, which), format));
  };
  write(whole, output_, sums.whole);
  write(cut, transfer_, sums.cut);
}

void Summation::merge(const Sums& sums) {
  place(sums.whole_rows, sums.whole);
  for (std::size_t i = 0; i < sums.cut_rows.size(); ++i) {
    append(partial_sums_[sums.cut_rows[i]],
           ByteView(sums.cut).subspan(i * transfer_.stride, transfer_.stride));
  }
  keep_least(first_unreduced_, sums.first_unreduced);
}

void Summation::place(std::span<const std::size_t> rows, ByteView records) {
  const std::size_t size = output_.stride;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    std::ranges::copy(records.subspan(i * size, size), result_.data() + (rows[i] * size));
  }
}

Bytes Summation::finish(scheduler::Device& host) {
  if (scalar_options_.strict && first_unreduced_) {
    const std::uint64_t index =
        scalar_options_.bit_reverse ? first_unreduced(group_, scalars_) : *first_unreduced_;
    throw Error(ErrorKind::input, "scalar " + std::to_string(index) +
                                      " is not below the order of " +
                                      std::string(to_string(group_)));
  }

  // Rows that were cut into equally many pieces are added up in one step.
  std::map<std::size_t, std::pair<std::vector<std::size_t>, Bytes>> by_terms;
  for (const auto& [row, records] : partial_sums_) {
    auto& [rows, all_records] = by_terms[records.size() / transfer_.stride];
    rows.push_back(row);
    append(all_records, records);
  }
  host.with_worker([&](kernels::Worker& worker) {
    kernels::PointSteps& steps = worker.point_steps(group_);
    for (const auto& [terms, alike] : by_terms) {
      const Points partials = read_transferred(steps, group_, alike.second);
      Indices all(partials.size());
      std::iota(all.begin(), all.end(), 0);
      place(alike.first, steps.write(worker.sum_steps(group_).sum(partials, all, terms), output_));
    }

    Bytes infinity;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      if (rows_.length(row) != 0) continue;
      if (infinity.empty()) {
        const Points point = steps.allocate(1);
        steps.erase(point, Indices{0});
        infinity = steps.write(point, output_);
      }
      place({&row, 1}, infinity);
    }
  });
  return std::move(result_);
}

}  // namespace pointmill::jobs
