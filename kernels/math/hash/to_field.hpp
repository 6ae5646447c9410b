// Chunks of bytes to field elements.
#pragma once

#include "kernels/math/codec/bytes.hpp"
#include "kernels/math/field/elements.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// The bytes that make one coefficient.
struct ChunkFormat {
  size_t size;  ///< A multiple of 8, and at most 16 bytes more than an element.
  /// Little-endian with the top two bits ignored, as on Curve25519; else big-endian.
  bool is_representative = false;
};

/// The element whose coefficients, c0 first, are the chunks at `at(lane)`, modulo p.
template <FieldLanes F, class At>
PM_FN F chunks_to_field(const At& at, ChunkFormat format) {
  constexpr unsigned half_words = (Modulus<typename F::Prime>::bits - 1) / 64;
  const size_t words = format.size / 8;
  Stored<F> half[2][F::width] = {};
  for (unsigned lane = 0; lane < F::width; ++lane) {
    for (unsigned k = 0; k < F::degree; ++k) {
      const u8* const chunk = at(lane) + (k * format.size);
      for (size_t i = 0; i < words; ++i) {
        u64& word = half[i / half_words][lane].c[k].word[i % half_words];
        word = format.is_representative
                   ? read_word<u64>(chunk + (8 * i), Endian::little)
                   : read_word<u64>(chunk + (8 * (words - 1 - i)), Endian::big);
        if (format.is_representative && i + 1 == words) word &= ~u64{0} >> 2;
      }
    }
  }
  return from_integers<F>([&](unsigned lane) { return &half[0][lane]; }) +
         from_integers<F, -64 * int{half_words}>([&](unsigned lane) { return &half[1][lane]; });
}

}  // namespace pointmill::kernels::inline PM_TARGET
