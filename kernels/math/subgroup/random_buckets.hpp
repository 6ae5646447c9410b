// The random draws of the batched subgroup tests.
#pragma once

#include "kernels/api/sum_steps.hpp"
#include "kernels/math/msm/entries.hpp"
#include "kernels/math/msm/scalars.hpp"
#include "kernels/math/random/chacha.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// Draws buckets for `count` points, in the passes from `first_pass` on. Point i's draw is word
/// i mod 16 of block i / 16 of its pass's stream: the bucket from the low bits, the sign from the
/// top one. `Word` holds as many words as the target makes blocks at once.
template <class Word>
struct BucketDrawsTask {
  static constexpr size_t blocks = sizeof(Word) / 4;
  static constexpr size_t draws = 16 * blocks;

  BucketPasses drawing;
  unsigned first_pass;
  size_t count;
  Entries entries;

  constexpr size_t tasks_per_pass() const { return divide_up(count, draws); }

  PM_FN void operator()(size_t number) const {
    const auto pass = static_cast<u32>(number / tasks_per_pass());
    const size_t first = number % tasks_per_pass() * draws;
    u32 lanes[blocks];
    for (size_t b = 0; b < blocks; ++b) lanes[b] = static_cast<u32>((first / 16) + b);
    Word positions;
    memcpy(&positions, lanes, sizeof positions);
    const BlockOf<Word> random =
        Stream(drawing.key, Purpose::buckets, drawing.level, first_pass + pass)
            .blocks(positions, Word{});
    u32 word[16][blocks];
    memcpy(word, &random, sizeof word);

    const u32 bucket_mask = (1U << drawing.bucket_bits) - 1;
    for (size_t i = 0; i < draws && first + i < count; ++i) {
      const u32 draw = word[i % 16][i / 16];
      entries.set((pass * count) + first + i, (pass << drawing.bucket_bits) | (draw & bucket_mask),
                  first + i, (draw >> 31) != 0);
    }
  }
};

/// `count` uniform coefficients below 2^bits for each round from `first_round` on.
struct CoefficientTask {
  static constexpr size_t draws = 8;

  Key key;
  unsigned bits;
  unsigned first_round;
  size_t count;
  Scalar* scalars;

  constexpr size_t tasks_per_round() const { return divide_up(count, draws); }

  PM_FN void operator()(size_t number) const {
    const auto round = static_cast<u32>(number / tasks_per_round());
    const size_t position = number % tasks_per_round();
    const Block random = Stream(key, Purpose::coefficients, 0, first_round + round).block(position);
    for (size_t i = 0; i < draws && (position * draws) + i < count; ++i) {
      const u64 draw = random.word[2 * i] | (u64{random.word[(2 * i) + 1]} << 32);
      scalars[(round * count) + (position * draws) + i] = {{draw >> (64 - bits)}};
    }
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
