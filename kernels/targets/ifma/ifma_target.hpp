// The `ifma` target. Goes between ifma_begin.hpp and ifma_end.hpp.
#pragma once

#include "kernels/targets/cpu/host_target.hpp"
#include "kernels/targets/ifma/ifma_field.hpp"

namespace pointmill::kernels::inline PM_TARGET {

struct IfmaTarget : HostTarget<IfmaField> {
  using RandomWord = u32 __attribute__((vector_size(64)));
  static constexpr Tuning tuning{
      .lanes = 16,
      .busy_items = 16,
      .inversion_chain = 256,
      .pass_entries = size_t{1} << 19,
      .products = 8.5,
      .returned_bucket = 0.2,
      .call = 1500,
      .msm =
          {.digit = 0.08, .bucket = 2.4, .window = 40, .bit = 2.5, .split = 0.8, .phi_copy = 1.0},
      .narrow_rows = 3};
};

}  // namespace pointmill::kernels::inline PM_TARGET
