// The NTT as a step of a resident job, and as a job of its own.
#pragma once

#include <span>

#include "host/jobs/msm/bases.hpp"
#include "host/scheduler/resident_job.hpp"
#include "kernels/api/field_steps.hpp"
#include "pointmill/ntt.hpp"

namespace pointmill::jobs {

/// Roughly what one product of scalars takes, as in `ItemCost`.
inline constexpr double scalar_product_nanoseconds = 8;

/// `FieldSteps::ntt`, spread over the cores. `scratch` is as large as `values`.
void transform(scheduler::ResidentJob& job, Group group, const kernels::NttPlan& plan,
               const kernels::Scalars& values, const kernels::Scalars& scratch);

/// The host's memory as a vector, if the job's device can use it where it lies.
std::optional<kernels::Scalars> borrow(const scheduler::ResidentJob& job, ByteView scalars);

/// `out` has the size of `in`, and is either the same memory or apart from it.
void ntt(Context& context, Group group, ByteView in, std::span<std::uint8_t> out,
         const NttOptions& options);

Bytes ntt_msm(Context& context, const ResidentBases& bases, ByteView in, const NttOptions& options,
              const PointFormat& output);

}  // namespace pointmill::jobs
