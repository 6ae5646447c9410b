// The stages of a batch subgroup test. Each turns many points into fewer: good points into good
// ones, and a batch with a bad point into another such batch, except with probability `error`.
// docs/soundness.md has the proofs. Costs are in the unit of `kernels::Costs`.
#pragma once

#include <cstddef>
#include <variant>
#include <vector>

#include "kernels/api/worker.hpp"

namespace pointmill::jobs {

/// What a stage does to a batch of some size, on some group and target.
struct StageEffect {
  std::size_t points_left = 0;
  double cost = 0;
  double error = 0;
};

/// The steps of one group on one worker.
struct SubgroupSteps {
  kernels::PointSteps& point;
  kernels::SumSteps& sum;
};

/// The syndrome of the points in a random order, and the first `sample` points of that order.
struct SyndromeStage {
  unsigned degree = 0;
  unsigned sample = 0;  ///< At most as many as there are points, of which there are at least two.

  [[nodiscard]] StageEffect effect(std::size_t count, const kernels::SubgroupFacts& facts,
                                   const kernels::Costs& costs) const;
  [[nodiscard]] kernels::Points run(const SubgroupSteps& steps, const kernels::Points& points,
                                    const kernels::Key& key) const;
};

/// Passes over all the points that are made at once.
struct BucketLevel {
  unsigned bucket_bits = 0;
  unsigned passes = 0;
};

/// The digests of independent bucket passes.
struct BucketStage {
  std::vector<BucketLevel> levels;  ///< At least one.

  [[nodiscard]] StageEffect effect(std::size_t count, const kernels::SubgroupFacts& facts,
                                   const kernels::Costs& costs) const;
  [[nodiscard]] kernels::Points run(const SubgroupSteps& steps, const kernels::Points& points,
                                    const kernels::Key& key) const;
};

/// Random combinations of points that have passed the Tate filter.
struct CombinationStage {
  unsigned rounds = 0;

  [[nodiscard]] StageEffect effect(std::size_t count, const kernels::SubgroupFacts& facts,
                                   const kernels::Costs& costs) const;
  [[nodiscard]] kernels::Points run(const SubgroupSteps& steps, const kernels::Points& points,
                                    const kernels::Key& key) const;
};

/// Each kind draws from a stream of its own, so one key serves one stage of each kind.
using SubgroupStage = std::variant<SyndromeStage, BucketStage, CombinationStage>;

inline constexpr unsigned max_bucket_bits = 22;

/// A pass errs with probability 1/B, or 1/(2B) where no point has order 2 modulo the subgroup.
unsigned bits_per_pass(unsigned bucket_bits, const kernels::SubgroupFacts& facts);

double exact_cost(std::size_t count, const kernels::Costs& costs);
double level_cost(std::size_t count, BucketLevel level, const kernels::Costs& costs);
/// That of `SumSteps::syndrome`.
double syndrome_cost(std::size_t count, unsigned degree, const kernels::Costs& costs);

}  // namespace pointmill::jobs
