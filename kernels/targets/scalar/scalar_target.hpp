// The `scalar` back end: one element at a time, on any 64-bit processor.
#pragma once

#include "kernels/targets/cpu/host_target.hpp"
#include "kernels/targets/scalar/scalar_field.hpp"

namespace pointmill::kernels::inline PM_TARGET {

struct ScalarTarget : HostTarget<ScalarField> {
  using RandomWord = u32;
  static constexpr Tuning tuning{
      .lanes = 1,
      .busy_items = 1,
      .inversion_chain = 4096,
      .pass_entries = size_t{1} << 19,
      .products = 7.5,
      .returned_bucket = 0,
      .call = 300,
      .msm = {
          .digit = 0.03, .bucket = 1.2, .window = 20, .bit = 2.2, .split = 0.1, .phi_copy = 0.25}};
};

}  // namespace pointmill::kernels::inline PM_TARGET
