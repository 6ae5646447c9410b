// RFC 9380's expand_message_xmd with SHA-256.
#pragma once

#include "kernels/hash/dst.hpp"
#include "kernels/hash/sha256.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// Writes `size` bytes, a multiple of 32 up to 8160. `dst` comes from `dst_prime`.
PM_NOINLINE inline void expand_message(const u8* message, size_t message_size, const u8* dst,
                                       size_t dst_size, u8* out, size_t size) {
  constexpr size_t digest_size = Sha256::digest_size;
  const u8 zeros[Sha256::block_size] = {};
  const u8 sizes[] = {static_cast<u8>(size >> 8), static_cast<u8>(size), 0};
  u8 seed[digest_size];
  Sha256 first;
  first.update(zeros, sizeof zeros);
  first.update(message, message_size);
  first.update(sizes, sizeof sizes);
  first.update(dst, dst_size);
  first.finish(seed);
  for (size_t done = 0; done < size; done += digest_size) {
    const u8* const previous = done == 0 ? zeros : out + done - digest_size;
    u8 chained[digest_size + 1];
    for (size_t i = 0; i < digest_size; ++i) chained[i] = seed[i] ^ previous[i];
    chained[digest_size] = static_cast<u8>((done / digest_size) + 1);
    Sha256 next;
    next.update(chained, sizeof chained);
    next.update(dst, dst_size);
    next.finish(out + done);
  }
}

/// One task for each message; see `MessageBlock`.
struct ExpandTask {
  const u8* messages;
  const u64* ends;
  const u8* dst;
  size_t dst_size;
  size_t size;
  u8* out;

  PM_FN void operator()(size_t i) const {
    const u64 start = i == 0 ? 0 : ends[i - 1];
    expand_message(messages + start, ends[i] - start, dst, dst_size, out + (i * size), size);
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
