// Big-endian chunks of bytes to field elements.
#pragma once

#include "kernels/codec/bytes.hpp"
#include "kernels/field/elements.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// The element whose coefficients, c0 first, are the chunks of `size` bytes at `at(lane)`, modulo p.
/// `size` is a multiple of 8, from 32 to 64.
template <FieldLanes F, class At>
PM_FN F chunks_to_field(const At& at, size_t size) {
  constexpr unsigned half_words = 4;
  static_assert(Modulus<typename F::Prime>::bits > 64 * half_words);
  Stored<F> half[2][F::width] = {};
  for (unsigned lane = 0; lane < F::width; ++lane) {
    for (unsigned k = 0; k < F::degree; ++k) {
      const u8* const end = at(lane) + ((k + 1) * size);
      for (size_t i = 0; i < size / 8; ++i) {
        half[i / half_words][lane].c[k].word[i % half_words] = read_word<u64>(end - (8 * (i + 1)), Endian::big);
      }
    }
  }
  return from_integers<F>([&](unsigned lane) { return &half[0][lane]; }) +
         from_integers<F, -64 * int{half_words}>([&](unsigned lane) { return &half[1][lane]; });
}

}  // namespace pointmill::kernels::inline PM_TARGET
