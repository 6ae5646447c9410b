// The `avx2` target. Goes between avx2_begin.hpp and avx2_end.hpp.
#pragma once

#include "kernels/targets/avx2/avx2_field.hpp"
#include "kernels/targets/cpu/host_target.hpp"

namespace pointmill::kernels::inline PM_TARGET {

struct Avx2Target : HostTarget<Avx2Field> {
  using RandomWord = u32 __attribute__((vector_size(32)));
  static constexpr Tuning tuning{
      .lanes = 8,
      .busy_items = 8,
      .inversion_chain = 512,
      .pass_entries = size_t{1} << 19,
      .products = 7.5,
      .returned_bucket = 0.2,
      .call = 600,
      .msm = {.digit = 0.04, .bucket = 2.2, .window = 30, .bit = 4, .split = 0.25, .phi_copy = 0.5},
      .narrow_rows = 5};
};

}  // namespace pointmill::kernels::inline PM_TARGET
