// The encoder's randomness, for all lanes at once.
#pragma once

#include "kernels/math/random/draws.hpp"
#include "kernels/small_characteristic/gls254/element.hpp"

namespace pointmill::kernels::inline PM_TARGET::binary {

/// The `major` parts of the nonces, which tell an item's draws apart.
inline constexpr u32 for_round = 0;
inline constexpr u32 for_root = 1;

/// The first 320 bits of the blocks that `Draws::block` gives the items `items[lane]`.
template <class B>
struct LaneDraws {
  using W = typename B::Words;
  Element<B> element;
  typename W::Word coins;

  template <class Items>
  PM_FN static LaneDraws of(const Draws& draws, const Items& items, u32 major, u32 minor) {
    u32 halves[2][B::width];
    for (unsigned lane = 0; lane < B::width; ++lane) {
      const u64 position = draws.first_position + items[lane];
      halves[0][lane] = static_cast<u32>(position);
      halves[1][lane] = static_cast<u32>(position >> 32);
    }
    typename W::RandomWord positions[2];
    memcpy(positions, halves, sizeof positions);
    const auto block =
        Stream(draws.key, draws.purpose, major, minor).blocks(positions[0], positions[1]);
    typename W::Word word[5];
    PM_UNROLL
    for (unsigned i = 0; i < 5; ++i) {
      word[i] = W::widen(block.word[2 * i]) | (W::widen(block.word[(2 * i) + 1]) << 32);
    }
    return {{{word[0], word[1]}, {word[2], word[3]}}, word[4]};
  }

  PM_INLINE Mask<B> coin(unsigned which) const { return bit_of<W>(coins, which); }
};

}  // namespace pointmill::kernels::inline PM_TARGET::binary
