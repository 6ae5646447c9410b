#include "host/jobs/msm/resident_msm.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <numeric>
#include <vector>

#include "host/jobs/arguments.hpp"
#include "host/jobs/msm/summation.hpp"

namespace pointmill::jobs {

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

kernels::Points msm(scheduler::ResidentJob& job, Group group, const kernels::BaseTable& bases,
                    std::uint64_t first_point, const kernels::ScalarView& scalars) {
  std::mutex mutex;
  std::vector<kernels::Points> parts;
  const auto sum_range = [&](kernels::Worker& worker, std::size_t first, std::size_t count) {
    const std::uint64_t scratch =
        job.scratch_bytes() / (count == scalars.count ? 1 : job.workers());
    const std::size_t most =
        std::clamp<std::uint64_t>(scratch / msm_bytes_per_scalar, 256, max_call_scalars);
    for (const std::size_t end = first + count; first < end; first += count) {
      count = scheduler::divide_up(end - first, scheduler::divide_up(end - first, most));
      kernels::ScalarView view = scalars;
      view.data += first * view.format.stride;
      view.count = count;
      const std::array rows{kernels::Row{static_cast<std::uint32_t>(first_point + first),
                                         static_cast<std::uint32_t>(count)}};
      const kernels::Points sum =
          worker.sum_steps(group).msm(bases, view, rows, {.memory_bytes = scratch}).sums;
      const std::scoped_lock lock(mutex);
      parts.push_back(sum);
    }
  };
  job.spread(scalars.count, item_nanoseconds.msm_scalar * relative_cost(group), sum_range);
  if (parts.size() == 1) return parts.front();

  kernels::PointSteps& steps = job.worker().point_steps(group);
  kernels::Points all = steps.allocate(std::max<std::size_t>(parts.size(), 1));
  if (parts.empty()) {
    steps.erase(all, kernels::Indices{0});
    return all;
  }
  for (std::size_t i = 0; i < parts.size(); ++i) steps.copy(parts[i], all.slice(i, 1));
  kernels::Indices each(parts.size());
  std::iota(each.begin(), each.end(), 0);
  return job.worker().sum_steps(group).sum(all, each, each.size());
}

std::uint64_t msm_scratch_bytes(Group group, std::uint64_t count) {
  constexpr std::uint64_t beyond_any_memory = std::uint64_t{1} << 48;
  return (std::min(count, beyond_any_memory) * transfer_format(group).stride * 7 / 2) +
         (std::uint64_t{48} << 20);
}

}  // namespace pointmill::jobs
