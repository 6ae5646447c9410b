// Multiples of points of GLS254: of public points by public integers, and of the generator by
// secrets.
#pragma once

#include "kernels/api/hash_steps.hpp"
#include "kernels/common/secrets.hpp"
#include "kernels/math/random/draws.hpp"
#include "kernels/small_characteristic/gls254/storage.hpp"

namespace pointmill::kernels::inline PM_TARGET::binary {

/// Double-and-add with 32-byte big-endian integers. Not constant-time.
template <class B>
struct MultiplesTask {
  const StoredPoint* points;
  size_t point_stride;  ///< 1, or 0 for one point throughout.
  const u8* integers;
  size_t count;
  LambdaProjective<B>* out;

  PM_FN void operator()(size_t number) const {
    const Pack<B> pack(number, count);
    const LambdaAffine<B> p =
        gather_point<B>([&](unsigned lane) { return points[pack[lane] * point_stride].part; });
    LambdaProjective<B> sum{};
    PM_NO_UNROLL
    for (unsigned place = 0; place < 8 * scalar_size; ++place) {
      // A double is never T, and it is O if p is T, as the addition needs.
      if (!all(is_zero(sum.z))) sum = twice(sum);
      const auto set = Mask<B>::where([&](unsigned lane) {
        return (integers[(pack[lane] * scalar_size) + (place / 8)] >> (7 - (place % 8))) & 1;
      });
      if (any(set)) sum = select(set, sum_of(sum, p), sum);
    }
    out[number] = sum;
  }
};

using Secret = Integer<4>;

/// Uniform in [1, r). A draw of 253 bits fails about once in 2^127.
struct SecretTask {
  Draws draws;
  Secret* out;

  PM_FN void operator()(size_t item) const {
    constexpr auto r = Gls254::order;
    constexpr Secret order{r[0], r[1], r[2], r[3]};
    for (u32 attempt = 0;; ++attempt) {
      const Block random = draws.block(item, 0, attempt);
      Secret secret;
      memcpy(secret.word, random.word, sizeof secret);
      secret.word[3] &= order.word[3];
      out[item] = secret;
      const u32 usable = static_cast<u32>(secret < order) & static_cast<u32>(!is_zero(secret));
      if (declassified(usable) != 0) return;
    }
  }
};

/// Entry `digits * row + d` of the table is [d 2^(row_bits row)] times the generator.
struct Comb {
  static constexpr unsigned digit_bits = 4;
  static constexpr unsigned digits = 1U << digit_bits;
  static constexpr unsigned row_bits = 16;
  static constexpr unsigned rows = 256 / row_bits;
  static constexpr unsigned size = rows * digits;

  /// The entries' multipliers, as `MultiplesTask` takes them.
  static Bytes multipliers() {
    Bytes integers(size * scalar_size);
    for (unsigned entry = 0; entry < size; ++entry) {
      integers[((entry + 1) * scalar_size) - 1 - (entry / digits * row_bits / 8)] = entry % digits;
    }
    return integers;
  }
};

/// 64 additions and 12 doublings. Every entry of the table is read, and no branch depends on a
/// secret.
template <class B>
struct PublicKeyTask {
  using W = typename B::Words;
  const Secret* secrets;
  size_t count;
  const StoredPoint* table;
  LambdaProjective<B>* out;

  PM_FN void operator()(size_t number) const {
    const Pack<B> pack(number, count);
    LambdaProjective<B> sum{};
    PM_NO_UNROLL
    for (unsigned shift = Comb::row_bits; shift > 0;) {
      shift -= Comb::digit_bits;
      PM_NO_UNROLL
      for (unsigned row = 0; row < Comb::rows; ++row) {
        const unsigned bit = (row * Comb::row_bits) + shift;
        const B half = B::gather([&](unsigned lane) {
          return reinterpret_cast<const u8*>(secrets[pack[lane]].word + (2 * (bit / 128)));
        });
        const auto digit = ((bit % 128 < 64 ? half.low : half.high) >> (bit % 64)) % Comb::digits;
        // The operands are multiples below r with no digit in common, so they differ.
        sum = sum_of<Operands::unrelated>(sum, scan(table + (row * Comb::digits), digit));
      }
      if (shift == 0) break;
      PM_NO_UNROLL
      for (unsigned i = 0; i < Comb::digit_bits; ++i) sum = twice(sum);
    }
    out[number] = sum;
  }

 private:
  PM_INLINE static LambdaAffine<B> scan(const StoredPoint* row, const typename W::Word& digit) {
    B part[4] = {};
    PM_NO_UNROLL
    for (u64 d = 1; d < Comb::digits; ++d) {
      const Mask<B> wanted = W::is_zero(digit ^ d);
      PM_UNROLL
      for (unsigned k = 0; k < 4; ++k) {
        const Bits bits = row[d].part[k];
        part[k] = select(wanted, B::splat(joined(bits.word[1], bits.word[0])), part[k]);
      }
    }
    return {{part[0], part[1]}, {part[2], part[3]}};
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET::binary
