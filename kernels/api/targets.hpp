// The table of targets: what the steps are compiled for, and roughly how long they take there.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "pointmill/types.hpp"

namespace pointmill::kernels {

enum class TargetId : std::uint8_t { scalar, avx2, ifma, cuda };

struct TargetInfo {
  TargetId id;
  Backend backend;        ///< The choice that names it.
  std::string_view name;  ///< As reports spell it.
  /// Whether this processor runs it. Null where `cuda_devices` must be asked.
  bool (*available)() = nullptr;
  std::string_view needs;            ///< What a processor without it lacks.
  double slowdown = 1;               ///< A core's time, over that in `item_nanoseconds`.
  std::optional<TargetId> fallback;  ///< Serves the curves that it does not build.
  /// With fewer items than these, so many lanes are idle that `scalar` is faster.
  unsigned least_points = 0;
  unsigned least_plain_points = 0;  ///< Of a curve with no pairing.
  unsigned least_pairs = 0;
  unsigned least_signatures = 0;
  unsigned least_ntt_scalars = 0;
};

/// The member that applies to some work, or null if vectors serve it at every size.
using LeastItems = unsigned TargetInfo::*;

/// For work on each point by itself.
LeastItems least_points_of(Group group);

const TargetInfo& info(TargetId target);

/// A processor's targets come in the order of their speed, the fastest last.
std::span<const TargetInfo> all_targets();

/// The target that `backend` names, or nothing where it leaves the choice open.
std::optional<TargetId> target_named(Backend backend);

/// For one item of a large batch in G1 of BLS12-381, on one core with AVX-512 IFMA. They steer
/// plans only.
struct ItemTimes {
  double read_uncompressed = 100;
  double decompress = 3'000;
  double batch_test = 1'000;
  double exact_test = 7'500;
  double hash = 12'000;
  double encode = 60'000;
  double keygen = 60'000;
  double generate = 500;
  double msm_scalar = 2'000;
  double msm_row = 40'000;
  double miller_loop = 35'000;
  double signature = 85'000;
};
inline constexpr ItemTimes item_nanoseconds;

/// The nanoseconds of work that repay a fixed cost.
struct Overheads {
  double least_thread_work = 400e3;   ///< Several times what it takes to start or wake a thread.
  double least_cold_gpu_job = 500e6;  ///< On all the cores, where the GPU has yet to start.
  double least_warm_gpu_job = 20e6;
  /// The cores help a GPU only if it takes this long for a chunk.
  double least_helped_chunk = 2e6;
};
inline constexpr Overheads overheads;

/// Roughly how much longer arithmetic takes in `group` than in G1 of BLS12-381.
double relative_cost(Group group);

}  // namespace pointmill::kernels
