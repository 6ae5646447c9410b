#include "host/jobs/msm/resident_msm.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>
#include <vector>

#include "host/jobs/arguments.hpp"
#include "host/jobs/msm/summation.hpp"

namespace pointmill::jobs {
namespace {

/// Consecutive terms of one sum, for one call of a worker.
struct SumPiece {
  std::size_t sum;
  std::size_t first;
  std::size_t count;
  kernels::Points result;
};

double nanoseconds_of(const ResidentSum& sum) {
  return static_cast<double>(sum.scalars.count) * item_nanoseconds.msm_scalar *
         relative_cost(sum.group);
}

/// A long MSM costs less for each point, so a sum is cut only where it exceeds a worker's share of
/// the work that is left, or its memory. The pieces thus shrink, and the workers end together.
std::vector<SumPiece> cut_sums(const std::vector<ResidentSum>& sums, double nanoseconds,
                               unsigned workers, std::uint64_t scratch_bytes) {
  const std::size_t most =
      std::clamp<std::uint64_t>(scratch_bytes / msm_bytes_per_scalar, 256, max_call_scalars);
  std::vector<SumPiece> pieces;
  for (std::size_t i = 0; i < sums.size(); ++i) {
    const std::size_t count = sums[i].scalars.count;
    if (count == 0) continue;
    const double share = std::min(nanoseconds_of(sums[i]) / nanoseconds, 1.0);
    const auto for_workers = static_cast<std::size_t>(std::max(std::round(share * workers), 1.0));
    const std::size_t parts =
        std::min(count, for_workers * scheduler::divide_up(count, for_workers * most));
    for (std::size_t part = 0; part < parts; ++part) {
      const std::size_t first = count * part / parts;
      pieces.push_back({i, first, (count * (part + 1) / parts) - first});
    }
    nanoseconds -= nanoseconds_of(sums[i]);
  }
  return pieces;
}

kernels::Points add_up(kernels::Worker& worker, Group group,
                       const std::vector<kernels::Points>& parts) {
  if (parts.size() == 1) return parts.front();
  kernels::PointSteps& steps = worker.point_steps(group);
  kernels::Points all = steps.allocate(std::max<std::size_t>(parts.size(), 1));
  if (parts.empty()) {
    steps.erase(all, kernels::Indices{0});
    return all;
  }
  for (std::size_t i = 0; i < parts.size(); ++i) steps.copy(parts[i], all.slice(i, 1));
  kernels::Indices each(parts.size());
  std::iota(each.begin(), each.end(), 0);
  return worker.sum_steps(group).sum(all, each, each.size());
}

}  // namespace

kernels::BaseTable table_on(scheduler::ResidentJob& job, const ResidentBases& bases) {
  const Partition& first = bases.partitions.front();
  if (first.device == &job.device() && first.table.count == bases.count) return first.table;
  return bases.whole_tables.on(job, [&] { return upload(job, bases, 0, bases.count); });
}

kernels::Points read_points_unchecked(scheduler::ResidentJob& job, Group group, ByteView records,
                                      const PointFormat& format) {
  kernels::Points points = job.worker().point_steps(group).allocate(records.size() / format.stride);
  const double nanoseconds = format.form == Form::uncompressed ? item_nanoseconds.read_uncompressed
                                                               : item_nanoseconds.decompress;
  job.spread(points.size(), nanoseconds * relative_cost(group),
             [&](kernels::Worker& worker, std::size_t first, std::size_t count) {
               worker.point_steps(group).read(
                   records.subspan(first * format.stride, count * format.stride), format,
                   points.slice(first, count));
             });
  return points;
}

std::vector<kernels::Points> msms(scheduler::ResidentJob& job, const std::vector<ResidentSum>& sums,
                                  const std::function<void(std::uint64_t)>& on_progress) {
  double nanoseconds = 0;
  for (const ResidentSum& sum : sums) nanoseconds += nanoseconds_of(sum);
  const unsigned workers = job.workers_for(nanoseconds);
  const std::uint64_t scratch = job.scratch_bytes() / workers;
  std::vector<SumPiece> pieces = cut_sums(sums, nanoseconds, workers, scratch);

  std::atomic<std::size_t> next = 0;
  std::atomic<std::uint64_t> done = 0;
  job.spread(workers, nanoseconds / workers,
             [&](kernels::Worker& worker, std::size_t range, std::size_t) {
               for (std::size_t taken = next++; taken < pieces.size(); taken = next++) {
                 SumPiece& piece = pieces[taken];
                 const ResidentSum& sum = sums[piece.sum];
                 kernels::ScalarView view = sum.scalars;
                 view.data += piece.first * view.format.stride;
                 view.count = piece.count;
                 const kernels::Row row{static_cast<std::uint32_t>(sum.first_point + piece.first),
                                        static_cast<std::uint32_t>(piece.count)};
                 piece.result = worker.sum_steps(sum.group)
                                    .msm(sum.bases, view, {&row, 1}, {.memory_bytes = scratch})
                                    .sums;
                 done += piece.count;
                 if (range == 0 && on_progress) on_progress(done);
               }
             });
  if (on_progress) on_progress(done);

  std::vector<kernels::Points> totals;
  totals.reserve(sums.size());
  for (std::size_t i = 0; i < sums.size(); ++i) {
    std::vector<kernels::Points> parts;
    for (const SumPiece& piece : pieces) {
      if (piece.sum == i) parts.push_back(piece.result);
    }
    totals.push_back(add_up(job.worker(), sums[i].group, parts));
  }
  return totals;
}

std::uint64_t msm_scratch_bytes(Group group, std::uint64_t count) {
  constexpr std::uint64_t beyond_any_memory = std::uint64_t{1} << 48;
  return (std::min(count, beyond_any_memory) * transfer_format(group).stride * 7 / 2) +
         (std::uint64_t{48} << 20);
}

}  // namespace pointmill::jobs
