// ChaCha20 with a 64-bit counter and a 64-bit nonce, as the source of every random draw.
#pragma once

#include "kernels/api/steps.hpp"
#include "kernels/common/prelude.hpp"

namespace pointmill::kernels::inline PM_TARGET {

enum class Purpose : u8 { host, buckets, coefficients, torsion, preimage, keys, order };

/// Sixteen random words; as bytes, lowest first.
template <class Word>
struct BlockOf {
  Word word[16];
};
using Block = BlockOf<u32>;

/// The blocks under one key and nonce. No two uses of a key share all three parts of the nonce.
class Stream {
 public:
  /// `major` is below 2^24.
  constexpr Stream(const Key& key, Purpose purpose, u32 major, u32 minor)
      : key_{key[0], key[1], key[2], key[3], key[4], key[5], key[6], key[7]},
        nonce_{minor, (static_cast<u32>(purpose) << 24) | major} {}

  PM_NOINLINE Block block(u64 position) const {
    return blocks(static_cast<u32>(position), static_cast<u32>(position >> 32));
  }

  /// `Word` is u32, or a vector of them for as many positions.
  template <class Word>
  PM_INLINE BlockOf<Word> blocks(Word position_low, Word position_high) const {
    const auto all = [](u32 value) { return Word{} + value; };
    const BlockOf<Word> start{{all(0x61707865), all(0x3320646e), all(0x79622d32), all(0x6b206574),
                               all(key_[0]), all(key_[1]), all(key_[2]), all(key_[3]), all(key_[4]),
                               all(key_[5]), all(key_[6]), all(key_[7]), position_low,
                               position_high, all(nonce_[0]), all(nonce_[1])}};
    BlockOf<Word> state = start;
    Word* const w = state.word;
    PM_NO_UNROLL
    for (unsigned round = 0; round < 20; round += 2) {
      PM_UNROLL
      for (unsigned i = 0; i < 4; ++i) mix(w[i], w[4 + i], w[8 + i], w[12 + i]);
      PM_UNROLL
      for (unsigned i = 0; i < 4; ++i) {
        mix(w[i], w[4 + ((i + 1) % 4)], w[8 + ((i + 2) % 4)], w[12 + ((i + 3) % 4)]);
      }
    }
    PM_UNROLL
    for (unsigned i = 0; i < 16; ++i) w[i] += start.word[i];
    return state;
  }

 private:
  template <unsigned Turn, class Word>
  PM_INLINE static void step(Word& sum, const Word& addend, Word& turned) {
    sum += addend;
    turned ^= sum;
    turned = (turned << Turn) | (turned >> (32 - Turn));
  }

  template <class Word>
  PM_INLINE static void mix(Word& a, Word& b, Word& c, Word& d) {
    step<16>(a, b, d);
    step<12>(c, d, b);
    step<8>(a, b, d);
    step<7>(c, d, b);
  }

  u32 key_[8]{};
  u32 nonce_[2]{};
};

}  // namespace pointmill::kernels::inline PM_TARGET
