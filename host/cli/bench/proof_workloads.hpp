// `bench ntt` and `bench prove`.
#pragma once

#include <memory>

#include "host/cli/bench/workloads.hpp"

namespace pointmill::cli {

bool can_transform(const WorkloadOptions& options);
bool can_prove(const WorkloadOptions& options);

/// In place, and padded to a power of two.
std::unique_ptr<Workload> prepare_ntt(const WorkloadSetting& setting);
/// From a witness to a verified proof, with the key resident. An item is a wire.
std::unique_ptr<Workload> prepare_proving(const WorkloadSetting& setting);

}  // namespace pointmill::cli
