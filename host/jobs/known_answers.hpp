// The test that a GPU must pass before its first job.
#pragma once

#include "kernels/api/worker.hpp"

namespace pointmill::jobs {

/// Decompresses, tests, multiplies and writes a few points, and throws a device error unless
/// `worker` gives the answers of the scalar back end.
void check_known_answers(kernels::Worker& worker);

}  // namespace pointmill::jobs
