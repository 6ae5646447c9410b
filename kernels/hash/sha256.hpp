// SHA-256, for one message at a time, on any target.
#pragma once

#include "kernels/codec/bytes.hpp"
#include "kernels/cpu/features.hpp"
#include "kernels/cpu/sha_extensions.hpp"

namespace pointmill::kernels::inline PM_TARGET {

template <unsigned Count>
struct Sha256Words {
  u32 word[Count];
};

/// The first 32 fraction bits of the square (`degree` 2) or cube (3) roots of the first primes.
template <unsigned Count>
constexpr Sha256Words<Count> sha256_constants(unsigned degree) {
  Sha256Words<Count> constants{};
  for (u32 prime = 2, found = 0; found < Count; ++prime) {
    u32 divisor = 2;
    while (prime % divisor != 0) ++divisor;
    if (divisor < prime) continue;
    u64 root = 0;
    for (u64 bit = u64{1} << 35; bit != 0; bit >>= 1) {
      const u128 guess = root | bit;
      if (guess * guess * (degree == 3 ? guess : 1) <= u128{prime} << (32 * degree)) root |= bit;
    }
    constants.word[found++] = static_cast<u32>(root);
  }
  return constants;
}

PM_NOINLINE inline void sha256_compress_portable(u32* state, const u8* block) {
  static constexpr auto constants = sha256_constants<64>(3);
  const auto turn = [](u32 x, unsigned n) { return (x >> n) | (x << (32 - n)); };
  u32 w[16];
  u32 v[8];
  PM_UNROLL
  for (size_t i = 0; i < 16; ++i) w[i] = read_word<u32>(block + (4 * i), Endian::big);
  PM_UNROLL
  for (unsigned i = 0; i < 8; ++i) v[i] = state[i];
  PM_NO_UNROLL
  for (unsigned base = 0; base < 64; base += 16) {
    PM_UNROLL
    for (unsigned i = 0; i < 16; ++i) {
      // The working variables stay in place, and their names move.
      const auto named = [&](unsigned k) -> u32& { return v[(k + 16 - i) % 8]; };
      const u32 a = named(0);
      const u32 e = named(4);
      const u32 sum = named(7) + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) +
                      ((e & named(5)) ^ (~e & named(6))) + constants.word[base + i] + w[i];
      named(3) += sum;
      named(7) = sum + (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) +
                 ((a & named(1)) ^ (a & named(2)) ^ (named(1) & named(2)));
      const u32 early = w[(i + 1) % 16];
      const u32 late = w[(i + 14) % 16];
      w[i] += (turn(early, 7) ^ turn(early, 18) ^ (early >> 3)) + w[(i + 9) % 16] +
              (turn(late, 17) ^ turn(late, 19) ^ (late >> 10));
    }
  }
  PM_UNROLL
  for (unsigned i = 0; i < 8; ++i) state[i] += v[i];
}

/// Time depends on the message's length alone.
class Sha256 {
 public:
  static constexpr size_t digest_size = 32;
  static constexpr size_t block_size = 64;

  PM_FN Sha256() {
    constexpr auto initial = sha256_constants<8>(2);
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
    constexpr size_t length_at = block_size - sizeof(u64);
    const size_t used = length_ % block_size;
    block_[used] = 0x80;
    memset(block_ + used + 1, 0, block_size - used - 1);
    if (used >= length_at) {
      compress();
      memset(block_, 0, block_size);
    }
    write_word(u64{8} * length_, block_ + length_at, Endian::big);
    compress();
    PM_UNROLL
    for (size_t i = 0; i < 8; ++i) write_word(state_.word[i], digest + (4 * i), Endian::big);
  }

 private:
  PM_FN void compress() {
#ifdef PM_X86
    if (cpu_features.sha) {
      sha256_compress_x86(state_.word, block_);
      return;
    }
#endif
    sha256_compress_portable(state_.word, block_);
  }

  Sha256Words<8> state_;
  u64 length_ = 0;
  alignas(16) u8 block_[block_size];
};

}  // namespace pointmill::kernels::inline PM_TARGET
