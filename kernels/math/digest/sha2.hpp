// SHA-256 and SHA-512, for one message at a time, on any target.
#pragma once

#include "kernels/common/cpu_features.hpp"
#include "kernels/math/codec/bytes.hpp"
#include "kernels/math/digest/sha2_constants.hpp"
#include "kernels/math/digest/sha_extensions.hpp"

namespace pointmill::kernels::inline PM_TARGET {

template <class Word, size_t Count>
struct Sha2Words {
  Word word[Count];
};

/// SHA-256's constants are the top halves of SHA-512's.
template <class Word, size_t Count, size_t Given>
constexpr Sha2Words<Word, Count> sha2_words(const std::array<u64, Given>& given) {
  Sha2Words<Word, Count> words{};
  for (size_t i = 0; i < Count; ++i)
    words.word[i] = static_cast<Word>(given[i] >> (64 - (8 * sizeof(Word))));
  return words;
}

/// Time depends on the message's length alone.
template <class Word>
class Sha2 {
 public:
  static constexpr size_t digest_size = 8 * sizeof(Word);
  static constexpr size_t block_size = 16 * sizeof(Word);

  PM_FN Sha2() {
    constexpr auto initial = sha2_words<Word, 8>(Sha2Constants::initial);
    state_ = initial;
  }

  PM_NOINLINE void update(const u8* bytes, size_t size) {
    while (size > 0) {
      const size_t used = length_ % block_size;
      const size_t taken = std::min(size, block_size - used);
      memcpy(block_ + used, bytes, taken);
      length_ += taken;
      bytes += taken;
      size -= taken;
      if (used + taken == block_size) compress();
    }
  }

  PM_NOINLINE void finish(u8* digest) {
    const size_t used = length_ % block_size;
    block_[used] = 0x80;
    memset(block_ + used + 1, 0, block_size - used - 1);
    if (used >= block_size - (2 * sizeof(Word))) {
      compress();
      memset(block_, 0, block_size);
    }
    write_word(u64{8} * length_, block_ + block_size - sizeof(u64), Endian::big);
    compress();
    PM_UNROLL
    for (size_t i = 0; i < 8; ++i)
      write_word(state_.word[i], digest + (sizeof(Word) * i), Endian::big);
  }

 private:
  static constexpr bool is_512 = sizeof(Word) == 8;
  static constexpr size_t rounds = is_512 ? 80 : 64;

  PM_INLINE static Word turned(Word x, unsigned n) {
    return (x >> n) | (x << ((8 * sizeof(Word)) - n));
  }
  PM_INLINE static Word big_sigma(Word x, unsigned a, unsigned b, unsigned c) {
    return turned(x, a) ^ turned(x, b) ^ turned(x, c);
  }
  PM_INLINE static Word small_sigma(Word x, unsigned a, unsigned b, unsigned c) {
    return turned(x, a) ^ turned(x, b) ^ (x >> c);
  }

  PM_NOINLINE void compress() {
#ifdef PM_X86
    if constexpr (!is_512) {
      if (cpu_features.sha) {
        sha256_compress_x86(state_.word, block_);
        return;
      }
    }
#endif
    static constexpr auto constants = sha2_words<Word, rounds>(Sha2Constants::rounds);
    Word w[16];
    PM_UNROLL
    for (size_t i = 0; i < 16; ++i)
      w[i] = read_word<Word>(block_ + (sizeof(Word) * i), Endian::big);
    Sha2Words<Word, 8> v = state_;
    PM_NO_UNROLL
    for (size_t base = 0; base < rounds; base += 16) {
      PM_UNROLL
      for (unsigned i = 0; i < 16; ++i) {
        // The working variables stay in place, and their names move.
        const auto named = [&](unsigned k) -> Word& { return v.word[(k + 16 - i) % 8]; };
        const Word a = named(0);
        const Word e = named(4);
        const Word sum = named(7) + (is_512 ? big_sigma(e, 14, 18, 41) : big_sigma(e, 6, 11, 25)) +
                         ((e & named(5)) ^ (~e & named(6))) + constants.word[base + i] + w[i];
        named(3) += sum;
        named(7) = sum + (is_512 ? big_sigma(a, 28, 34, 39) : big_sigma(a, 2, 13, 22)) +
                   ((a & named(1)) ^ (a & named(2)) ^ (named(1) & named(2)));
        const Word early = w[(i + 1) % 16];
        const Word late = w[(i + 14) % 16];
        w[i] += w[(i + 9) % 16] +
                (is_512 ? small_sigma(early, 1, 8, 7) + small_sigma(late, 19, 61, 6)
                        : small_sigma(early, 7, 18, 3) + small_sigma(late, 17, 19, 10));
      }
    }
    PM_UNROLL
    for (unsigned i = 0; i < 8; ++i) state_.word[i] += v.word[i];
  }

  Sha2Words<Word, 8> state_;
  u64 length_ = 0;
  alignas(16) u8 block_[block_size];
};

using Sha256 = Sha2<u32>;
using Sha512 = Sha2<u64>;

}  // namespace pointmill::kernels::inline PM_TARGET
