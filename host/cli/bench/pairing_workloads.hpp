// `bench pairing` and `bench signatures`.
#pragma once

#include <memory>

#include "host/cli/bench/workloads.hpp"

namespace pointmill::cli {

/// These hold for G1 only, so that a sweep over groups times a curve once.
bool can_pair(const WorkloadOptions& options);
bool can_verify_signatures(const WorkloadOptions& options);

/// One product of n pairings, of uncompressed points that are vouched for.
std::unique_ptr<Workload> prepare_pairing(const WorkloadSetting& setting);
/// A batch of n signatures on distinct messages, from compressed bytes and with every check.
std::unique_ptr<Workload> prepare_signatures(const WorkloadSetting& setting);

}  // namespace pointmill::cli
