#include "kernels/api/targets.hpp"

#include <algorithm>
#include <array>

#include "kernels/common/cpu_features.hpp"

namespace pointmill::kernels {
namespace {

bool runs_avx2() {
  static const bool available = detect_cpu_features().avx2;
  return available;
}

bool runs_ifma() {
#ifdef POINTMILL_EMULATE_IFMA
  return true;
#else
  static const bool available = detect_cpu_features().ifma;
  return available;
#endif
}

// In the order of the enumerators, which puts a processor's fastest target last.
constexpr std::array table{
    TargetInfo{.id = TargetId::scalar,
               .backend = Backend::scalar,
               .name = "scalar",
               .available = [] { return true; },
               .slowdown = 4},
    TargetInfo{.id = TargetId::avx2,
               .backend = Backend::avx2,
               .name = "cpu-avx2",
               .available = runs_avx2,
               .needs = "AVX2",
               .slowdown = 3,
               .fallback = TargetId::scalar,
               .least_points = 6,
               .least_pairs = 14,
               .least_signatures = 7,
               .least_ntt_scalars = 64},
    TargetInfo{.id = TargetId::ifma,
               .backend = Backend::ifma,
               .name = "cpu-avx512ifma",
               .available = runs_ifma,
               .needs = "AVX-512 IFMA",
               .fallback = TargetId::scalar,
               .least_points = 4,
               .least_plain_points = 3,
               .least_pairs = 7,
               .least_signatures = 4,
               .least_ntt_scalars = 64},
    TargetInfo{.id = TargetId::cuda, .backend = Backend::cuda, .name = "cuda"},
};
static_assert(std::ranges::is_sorted(table, {}, &TargetInfo::id));

}  // namespace

const TargetInfo& info(TargetId target) { return table.at(static_cast<std::size_t>(target)); }

std::span<const TargetInfo> all_targets() { return table; }

std::optional<TargetId> target_named(Backend backend) {
  const auto* const row = std::ranges::find(table, backend, &TargetInfo::backend);
  return row == table.end() ? std::nullopt : std::optional(row->id);
}

LeastItems least_points_of(Group group) {
  if (group == Group::gls254) return nullptr;
  return info(group).has_pairing ? &TargetInfo::least_points : &TargetInfo::least_plain_points;
}

double relative_cost(Group group) {
  if (group == Group::gls254) return 0.15;
  if (info(group).degree == 2) return 2.5;
  return info(group).element_size <= 32 ? 0.4 : 1;
}

}  // namespace pointmill::kernels
