#include "host/jobs/msm/summation.hpp"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>

#include "host/jobs/arguments.hpp"
#include "host/jobs/transfer.hpp"
#include "host/types/bytes.hpp"
#include "pointmill/error.hpp"

namespace pointmill::jobs {
namespace {

using kernels::Indices;
using kernels::Points;

constexpr unsigned max_window_bits = 24;
/// The scratch memory that the MSM step needs for each row.
constexpr std::size_t points_per_row = 260;
/// A row's partial sums are added up when there are this many, so that their memory is bounded.
constexpr std::size_t max_partial_sums = 32;

void keep_least(std::optional<std::uint64_t>& least, std::optional<std::uint64_t> candidate) {
  if (candidate && (!least || *candidate < *least)) least = candidate;
}

}  // namespace

Summation::Summation(Context& context, Group group, const Rows& rows, const Scalars& scalars,
                     const SumOptions& options)
    : context_(context),
      group_(group),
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

scheduler::ItemCost Summation::cost() const {
  const double rows_per_scalar =
      static_cast<double>(rows_.size()) /
      static_cast<double>(std::max<std::uint64_t>(rows_.scalar_count(), 1));
  constexpr std::size_t cuda_chunk = std::size_t{1} << 24;
  return {
      .nanoseconds = (item_nanoseconds.msm_scalar + (item_nanoseconds.msm_row * rows_per_scalar)) *
                     relative_cost(group_),
      .resident_bytes = msm_bytes_per_scalar,
      .host_chunk = std::size_t{1} << 20,
      .cuda_chunk = cuda_chunk,
      // Streams overlap copies, and scalars on a device need none.
      .cuda_least_chunk = scalars_.on_device() ? cuda_chunk : std::size_t{1} << 20};
}

scheduler::Merge Summation::compute(const Site& site, const kernels::BaseTable& bases,
                                    std::uint64_t first_base, std::span<const Piece> pieces) {
  Sums sums;
  while (!pieces.empty()) {
    // One call takes as many pieces as memory allows.
    std::size_t taken = 1;
    std::uint64_t scalars = pieces[0].count;
    for (; taken < pieces.size(); ++taken) {
      scalars += pieces[taken].count;
      const std::uint64_t bytes =
          (scalars * msm_bytes_per_scalar) + ((taken + 1) * points_per_row * transfer_.stride);
      if (scalars > max_call_scalars || bytes > site.scratch_bytes) break;
    }
    compute_call(site, bases, first_base, pieces.first(taken), sums);
    pieces = pieces.subspan(taken);
  }
  return [this, sums = std::move(sums)] { merge(sums); };
}

std::optional<kernels::ScalarView> Summation::in_place(std::span<const Piece> pieces,
                                                       std::uint64_t count, int ordinal) const {
  const std::uint64_t first = pieces.front().first_scalar;
  const bool adjoin = pieces.back().first_scalar + pieces.back().count - first == count;
  if (!adjoin || scalar_options_.bit_reverse) return {};
  return scalars_.in_place(first, count, ordinal);
}

void Summation::gather(const PieceList& list, std::uint64_t first,
                       std::span<std::uint8_t> out) const {
  for (const Piece& piece : list.range(first, out.size() / scalar_size)) {
    const std::span<std::uint8_t> part = out.first(piece.count * scalar_size);
    if (scalar_options_.bit_reverse) {
      scalars_.read_reversed(rows_.first_scalar(piece.row), rows_.length(piece.row),
                             piece.first_scalar, part);
    } else {
      scalars_.read(piece.first_scalar, part);
    }
    out = out.subspan(part.size());
  }
}

void Summation::compute_call(const Site& site, const kernels::BaseTable& bases,
                             std::uint64_t first_base, std::span<const Piece> pieces,
                             Sums& sums) const {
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

  const PieceList list({pieces.begin(), pieces.end()});
  const kernels::Fill fill = [&](std::size_t offset, std::span<std::uint8_t> out) {
    gather(list, offset / scalar_size, out);
  };
  const kernels::ScalarView gathered{
      .count = list.size(), .format = {scalars_.encoding(), scalar_size}, .fill = &fill};
  const kernels::MsmResult result = site.worker.sum_steps(group_).msm(
      bases, in_place(pieces, list.size(), site.ordinal).value_or(gathered), rows,
      {.window_bits = window_bits_, .memory_bytes = site.scratch_bytes});
  if (result.first_unreduced) {
    keep_least(sums.first_unreduced, list.range(*result.first_unreduced, 1).front().first_scalar);
  }

  kernels::PointSteps& steps = site.worker.point_steps(group_);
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
    Bytes& partial = partial_sums_[sums.cut_rows[i]];
    append(partial, ByteView(sums.cut).subspan(i * transfer_.stride, transfer_.stride));
    if (partial.size() == max_partial_sums * transfer_.stride) {
      partial = added(partial, max_partial_sums, transfer_);
    }
  }
  keep_least(first_unreduced_, sums.first_unreduced);
}

void Summation::place(std::span<const std::size_t> rows, ByteView records) {
  const std::size_t size = output_.stride;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    std::ranges::copy(records.subspan(i * size, size), result_.data() + (rows[i] * size));
  }
}

Bytes Summation::added(ByteView records, std::size_t terms, const PointFormat& format) const {
  Bytes sums;
  context_.with_worker(context_.scheduler->host(), [&](kernels::Worker& worker) {
    kernels::PointSteps& steps = worker.point_steps(group_);
    const Points points = read_transferred(steps, group_, records);
    Indices all(points.size());
    std::iota(all.begin(), all.end(), 0);
    sums = steps.write(worker.sum_steps(group_).sum(points, all, terms), format);
  });
  return sums;
}

Bytes Summation::finish() {
  if (scalar_options_.strict && first_unreduced_) {
    const std::uint64_t index =
        scalar_options_.bit_reverse ? scalars_.first_unreduced(group_) : *first_unreduced_;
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
  for (const auto& [terms, alike] : by_terms)
    place(alike.first, added(alike.second, terms, output_));

  context_.with_worker(context_.scheduler->host(), [&](kernels::Worker& worker) {
    kernels::PointSteps& steps = worker.point_steps(group_);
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
