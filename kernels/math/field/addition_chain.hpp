// Addition chains that are found in advance, by tools/constants/root_chains.py.
#pragma once

#include "kernels/common/prelude.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// slot[result] = slot[base]^(2^squarings) slot[factor]. The operand starts in slot 0, and the last
/// step gives the power.
struct ChainStep {
  u8 result;
  u8 base;
  u8 squarings;
  u8 factor;
};

template <size_t Steps>
constexpr unsigned slots_of(const std::array<ChainStep, Steps>& chain) {
  unsigned highest = 0;
  for (const ChainStep& step : chain) highest = std::max<unsigned>(highest, step.result);
  return highest + 1;
}

}  // namespace pointmill::kernels::inline PM_TARGET
