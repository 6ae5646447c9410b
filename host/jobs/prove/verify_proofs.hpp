// Verifying Groth16 proofs.
#pragma once

#include <span>
#include <vector>

#include "host/jobs/context.hpp"
#include "pointmill/proofs.hpp"

namespace pointmill::jobs {

/// For each proof, its fault if it has one. The key's points are valid, and all lengths are right.
/// Proofs are first combined with random weights of `weight_bits`, from 1 to 248; with 0 each is
/// tested by itself, exactly.
std::vector<std::optional<Reason>> judge_proofs(kernels::Worker& worker, const VerifyingKey& key,
                                                std::span<const Proof> proofs,
                                                const kernels::Key& randomness = {},
                                                unsigned weight_bits = 0);

Report verify_proofs(Context& context, const VerifyingKey& key, std::span<const Proof> proofs,
                     const ProofOptions& options);

}  // namespace pointmill::jobs
