#include "kernels/math/digest/sha_extensions.hpp"

#ifdef __x86_64__
#include <immintrin.h>

#include "kernels/math/digest/sha2.hpp"

namespace pointmill::kernels {

[[gnu::target("sha,sse4.1")]] void sha256_compress_x86(std::uint32_t* state,
                                                       const std::uint8_t* block) {
  static constexpr auto constants = sha2_words<u32, 64>(Sha2Constants::rounds);
  const auto at = [](const void* address) { return static_cast<const __m128i*>(address); };
  // The instructions keep the state as (a, b, e, f) and (c, d, g, h), highest lane first.
  const auto word = [&](int i) { return static_cast<int>(state[i]); };
  const __m128i start_abef = _mm_set_epi32(word(0), word(1), word(4), word(5));
  const __m128i start_cdgh = _mm_set_epi32(word(2), word(3), word(6), word(7));
  const __m128i swap_bytes = _mm_set_epi8(12, 13, 14, 15, 8, 9, 10, 11, 4, 5, 6, 7, 0, 1, 2, 3);
  __m128i abef = start_abef;
  __m128i cdgh = start_cdgh;
  __m128i w[4];
  PM_UNROLL
  for (size_t i = 0; i < 16; ++i) {
    __m128i& now = w[i % 4];
    if (i < 4) {
      now = _mm_shuffle_epi8(_mm_loadu_si128(at(block + (16 * i))), swap_bytes);
    } else {
      const __m128i seven_back = _mm_alignr_epi8(w[(i + 3) % 4], w[(i + 2) % 4], 4);
      now = _mm_sha256msg2_epu32(
          _mm_add_epi32(_mm_sha256msg1_epu32(now, w[(i + 1) % 4]), seven_back), w[(i + 3) % 4]);
    }
    const __m128i input = _mm_add_epi32(now, _mm_loadu_si128(at(constants.word + (4 * i))));
    cdgh = _mm_sha256rnds2_epu32(cdgh, abef, input);
    abef = _mm_sha256rnds2_epu32(abef, cdgh, _mm_srli_si128(input, 8));
  }
  abef = _mm_add_epi32(abef, start_abef);
  cdgh = _mm_add_epi32(cdgh, start_cdgh);
  auto* const out = reinterpret_cast<__m128i*>(state);
  constexpr int reverse = 0x1b;
  _mm_storeu_si128(out, _mm_shuffle_epi32(_mm_unpackhi_epi64(cdgh, abef), reverse));
  _mm_storeu_si128(out + 1, _mm_shuffle_epi32(_mm_unpacklo_epi64(cdgh, abef), reverse));
}

}  // namespace pointmill::kernels
#endif
