// RFC 9380's expand_message_xmd.
#pragma once

#include "kernels/math/digest/sha2.hpp"
#include "kernels/math/hash/dst.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// A batch of messages and their tag, in the target's memory. See `MessageBlock` and `dst_prime`.
struct Messages {
  const u8* bytes;
  const u64* ends;
  const u8* dst;
  size_t dst_size;
};

inline constexpr int no_counter = -1;

/// Writes `size` bytes, at most 255 digests, for message i followed by the byte `counter`, if any.
template <class Hash>
PM_NOINLINE void expand_message(const Messages& messages, size_t i, int counter, u8* out,
                                size_t size) {
  constexpr size_t digest_size = Hash::digest_size;
  const u8 zeros[Hash::block_size] = {};
  const u8 tail[] = {static_cast<u8>(counter), static_cast<u8>(size >> 8), static_cast<u8>(size),
                     0};
  const size_t skipped = counter == no_counter ? 1 : 0;
  const u64 start = i == 0 ? 0 : messages.ends[i - 1];
  u8 seed[digest_size];
  Hash first;
  first.update(zeros, sizeof zeros);
  first.update(messages.bytes + start, messages.ends[i] - start);
  first.update(tail + skipped, sizeof tail - skipped);
  first.update(messages.dst, messages.dst_size);
  first.finish(seed);

  u8 chained[digest_size + 1] = {};
  for (size_t done = 0; done < size; done += digest_size) {
    for (size_t k = 0; k < digest_size; ++k) chained[k] ^= seed[k];
    ++chained[digest_size];
    Hash next;
    next.update(chained, sizeof chained);
    next.update(messages.dst, messages.dst_size);
    next.finish(chained);
    memcpy(out + done, chained, std::min(size - done, size_t{digest_size}));
  }
}

/// One task for each message.
template <class Hash>
struct ExpandTask {
  Messages messages;
  size_t size;
  u8* out;

  PM_FN void operator()(size_t i) const {
    expand_message<Hash>(messages, i, no_counter, out + (i * size), size);
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
