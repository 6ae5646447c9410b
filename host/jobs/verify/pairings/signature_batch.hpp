// Finds the bad ones among BLS signatures whose points are valid, on one worker.
//
// With secret coefficients rho, a set of signatures is good if the product of e(rho K, hash(m)) and
// e(-G1, sum of rho S) is 1. A set with a bad one passes for at most one value of that one's
// coefficient. The whole batch is tested, then if need be its blocks, then each signature of the
// blocks that fail. The blocks are fixed before the coefficients are drawn, so the error is at most
// the number of these tests over the number of values of a coefficient.
#pragma once

#include <span>
#include <string_view>

#include "host/jobs/keys.hpp"

namespace pointmill::jobs {

inline constexpr Group key_group = Group::bls12_381_g1;
inline constexpr Group signature_group = Group::bls12_381_g2;

struct SignatureBatch {
  kernels::Points keys;
  std::span<const std::string_view> messages;
  kernels::Points signatures;
  std::string_view dst;
};

struct SignatureVerdict {
  kernels::Indices bad;  ///< Ascending. Each is certainly bad.
  double error = 0;      ///< Bounds the chance that one is missing: at most 2^-soundness_bits.
};

/// Looks only at the items in `wanted`. `scratch_bytes` is what an MSM may take.
SignatureVerdict find_bad_signatures(kernels::Worker& worker, const SignatureBatch& batch,
                                     kernels::Indices wanted, unsigned soundness_bits,
                                     const kernels::Key& key, std::size_t scratch_bytes);

/// The hashes of the messages to G2.
kernels::Points hash_messages(kernels::Worker& worker, std::span<const std::string_view> messages,
                              std::string_view dst);

/// One point: minus the generator of G1.
kernels::Points negated_generator(kernels::Worker& worker);

/// The points of `first`, then those of `second`.
kernels::Points joined_points(kernels::PointSteps& steps, const kernels::Points& first,
                              const kernels::Points& second);

}  // namespace pointmill::jobs
