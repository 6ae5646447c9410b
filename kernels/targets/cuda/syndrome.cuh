// What the syndrome test needs from this target: a shuffle, and inverses of public values.
#pragma once

#include "kernels/math/field/binary_gcd.hpp"
#include "kernels/math/random/chacha.hpp"
#include "kernels/targets/array.hpp"
#include "kernels/targets/cuda/lists.hpp"
#include "kernels/targets/cuda/ptx_field.cuh"

namespace pointmill::kernels::inline PM_TARGET {

/// Sixteen sort keys for each task. The first round also lists the indices.
struct OrderKeysTask {
  static constexpr unsigned key_bits = 31;

  Key key;
  u32 round;
  size_t count;
  u32* keys;
  u32* order;

  PM_FN void operator()(size_t number) const {
    const Block random = Stream(key, Purpose::order, 0, round).block(number);
    for (size_t i = 16 * number; i < count && i < 16 * (number + 1); ++i) {
      keys[i] = random.word[i % 16] >> (32 - key_bits);
      if (round == 0) order[i] = static_cast<u32>(i);
    }
  }
};

/// Two stable sorts by fresh keys are one sort by keys of 62 bits, with ties broken by index. For
/// up to 2^31 items, no order is then twice as likely as under a uniform shuffle.
template <class Target>
Array<u32> order_by_random_keys(Queue& queue, const Key& key, size_t count) {
  const Array<u32> keys(queue, count);
  const Array<u32> order(queue, count);
  for (u32 round = 0; round < 2; ++round) {
    Target::launch(queue, divide_up(count, 16),
                   OrderKeysTask{key, round, count, keys.data(), order.data()});
    const SortedPairs sorted = sort_pairs(static_cast<CudaQueue&>(queue), keys.data(), order.data(),
                                          count, size_t{1} << OrderKeysTask::key_bits);
    if (sorted.values != order.data()) queue.copy(order.data(), sorted.values, count * sizeof(u32));
  }
  return order;
}

/// `a` is not zero.
template <class Prime>
PM_FN PtxField<Prime> inverse_var(const PtxField<Prime>& a) {
  using F = PtxField<Prime>;
  constexpr auto radix_squared = power_of_two<Prime, 2 * F::radix_bits>;
  typename F::Value residue;
  a.scatter([&](unsigned) { return &residue; }, Mask<F>::every());
  return F::splat(quotient_var<Prime>(radix_squared, residue));
}

}  // namespace pointmill::kernels::inline PM_TARGET
