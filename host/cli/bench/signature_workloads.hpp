// `bench sign` and `bench verify`, on the ternary curves.
#pragma once

#include <memory>

#include "host/cli/bench/workloads.hpp"

namespace pointmill::cli {

std::unique_ptr<Workload> prepare_signing(const WorkloadSetting& setting);
std::unique_ptr<Workload> prepare_verifying(const WorkloadSetting& setting);

}  // namespace pointmill::cli
