// The encoder's randomness, and rejection sampling in rounds. An item's draws depend on its
// position in the whole batch, never on its place in a pack or a round's list.
#pragma once

#include "kernels/api/steps.hpp"
#include "kernels/math/field/lanes.hpp"
#include "kernels/math/random/chacha.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// `Count` chunks of 64 random bytes, back to back.
template <unsigned Count>
struct Chunks {
  Block block[Count];

  PM_INLINE const u8* bytes(unsigned chunk) const {
    return reinterpret_cast<const u8*>(block + chunk);
  }
};

struct Draws {
  Key key;
  Purpose purpose;
  u64 first_position;

  PM_FN Block block(size_t item, u32 major, u32 minor) const {
    return Stream(key, purpose, major, minor).block(first_position + item);
  }

  /// Uniform below `limit`, by rejection. `which` tells an item's draws apart.
  PM_FN Integer<2> below(const Integer<2>& limit, size_t item, u32 which) const {
    for (u32 attempt = 0;; ++attempt) {
      const Block random = block(item, which, attempt);
      for (size_t i = 0; i < 16; i += 4) {
        Integer<2> draw;
        memcpy(draw.word, random.word + i, sizeof draw);
        draw = draw >> (128 - bit_length(limit));
        if (draw < limit) return draw;
      }
    }
  }
};

/// One try for each unfinished item. Between rounds the list is compacted, so that no lane waits
/// for a less lucky one.
struct Round {
  Draws draws;
  u32 number;
  u32* items;
  size_t count;

  /// An item's chunks of this round, from number `first` on.
  template <unsigned Count>
  PM_FN Chunks<Count> chunks(size_t item, u32 first) const {
    Chunks<Count> random;
    for (u32 k = 0; k < Count; ++k) random.block[k] = draws.block(item, first + k, number);
    return random;
  }
};

/// The items of a round that one set of lanes works on.
template <class F>
class RoundPack {
 public:
  PM_FN RoundPack(const Round& round, size_t number)
      : places_(number, round.count), items_(round.items) {}

  PM_FN size_t operator[](unsigned lane) const { return items_[places_[lane]]; }
  PM_FN const Pack<F>& places() const { return places_; }

  /// Takes these lanes' items off the list. The pack is of no further use.
  PM_FN void retire(Mask<F> finished) const {
    for (unsigned lane = 0; lane < F::width; ++lane) {
      if (finished[lane]) items_[places_[lane]] = no_entry;
    }
  }

 private:
  Pack<F> places_;
  u32* items_;
};

struct ListAllTask {
  u32* items;

  PM_FN void operator()(size_t i) const { items[i] = static_cast<u32>(i); }
};

}  // namespace pointmill::kernels::inline PM_TARGET
