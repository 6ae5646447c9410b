// `bench requests`: many small validations, through a `JobQueue` or one by one.
#pragma once

#include <memory>

#include "host/cli/bench/workloads.hpp"

namespace pointmill::cli {

std::unique_ptr<Workload> prepare_requests(const WorkloadSetting& setting);

}  // namespace pointmill::cli
