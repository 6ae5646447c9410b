// MSMs as steps of a resident job.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "host/jobs/msm/bases.hpp"
#include "host/scheduler/resident_job.hpp"

namespace pointmill::jobs {

/// All the bases, on the job's device. They are uploaded the first time that a job needs them on a
/// device other than their own, which must be among those that `place_bases` was given, or the
/// scheduler's fallback.
kernels::BaseTable table_on(scheduler::ResidentJob& job, const ResidentBases& bases);

/// Decodes records that are known to be valid, spread over the cores. `format` is resolved.
kernels::Points read_points_unchecked(scheduler::ResidentJob& job, Group group, ByteView records,
                                      const PointFormat& format);

/// The sum of scalar i times base `first_point + i`. Scalars that are `on_device` are read where
/// they lie, and all are reduced modulo r.
struct ResidentSum {
  Group group;
  kernels::BaseTable bases;
  std::uint64_t first_point;
  kernels::ScalarView scalars;
};

/// Each sum as one point on the job's device. The cores take them in order, so the longest should
/// come first. `on_progress` is told, on the calling thread, how many scalars are done.
std::vector<kernels::Points> msms(scheduler::ResidentJob& job, const std::vector<ResidentSum>& sums,
                                  const std::function<void(std::uint64_t)>& on_progress = {});

inline kernels::Points msm(scheduler::ResidentJob& job, Group group,
                           const kernels::BaseTable& bases, std::uint64_t first_point,
                           const kernels::ScalarView& scalars) {
  return msms(job, {{group, bases, first_point, scalars}}).front();
}

/// The memory that an MSM plans for: with the points, under four times their size plus 64 MiB.
std::uint64_t msm_scratch_bytes(Group group, std::uint64_t count);

}  // namespace pointmill::jobs
