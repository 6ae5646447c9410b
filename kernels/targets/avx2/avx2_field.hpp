// A prime field in 8 lanes of AVX2.
#pragma once

#include "kernels/targets/avx2/avx2_limbs.hpp"

// It calls `broadcast` and `blend`.
#include "kernels/targets/cpu/vector_field.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// A value of magnitude m is below m p, and its limbs at most m `centred_limit`, in absolute value.
/// Next to nothing is inlined: each operation is long enough to repay a call.
template <class P>
class Avx2Arithmetic {
 public:
  using Prime = P;
  using Half = Limbs<P>;
  using Value = typename Modulus<P>::Value;
  using Factor = Operand<Half>;
  static constexpr unsigned radix_bits = limb_bits * Half::count;

  template <class F>
  struct Extras {};

  template <class Limb>
  PM_NOINLINE __attribute__((flatten)) static void fill(Half* halves, const Limb limb) {
    PM_UNROLL
    for (unsigned j = 0; j < count; ++j) {
      const Vector first = limb(0, j);
      const Vector second = limb(1, j);
      halves[0].limb[j] = first;
      halves[1].limb[j] = second;
    }
  }

  /// `out` may be the operand.
  PM_INLINE static void multiply(Half& out, Factor a) {
    Half room;
    square(out, *within(1, a, room));
  }

  PM_INLINE static void multiply(Half& out, Factor a, Factor b) {
    Half room[2];
    const auto [x, y] = fitted(Columns<P>::capacity, a, b, room);
    product(out, *x, *y);
  }

  PM_INLINE static void multiply(Half& out, Factor a, Factor b, Factor c, Factor d) {
    Half room[4];
    const auto [x, y] = fitted(Columns<P>::capacity - 1, a, b, room);
    const auto [z, w] = fitted(1, c, d, room + 2);
    products(out, *x, *y, *z, *w);
  }

  PM_NOINLINE static void reduce(Half& out, const Half& a) {
    Half value = copy_of(a);
    value.subtract_quotient();
    value.centre();
    set(out, value);
  }

  PM_INLINE static u32 zeros(const Half& a) {
    Half value = copy_of(a);
    value.subtract_quotient();
    value.carry();
    Vector bits{};
    PM_UNROLL
    for (unsigned j = 0; j < count; ++j) bits |= value.limb[j];
    return lanes_where_zero(bits);
  }

  PM_INLINE static u32 maybe_zeros(const Half& a) {
    constexpr u64 limit = max_magnitude;
    const Vector q = signed_product(a.limb[0], broadcast(Modulus<P>::factor & limb_mask)) + limit;
    return lanes_where_zero(q & (limb_mask & (0 - (2 * limit))));
  }

  PM_INLINE static void load(Half& out, const Value* const* rows) {
    Vector word[Value::words + 1] = {};
    PM_UNROLL
    for (unsigned i = 0; i < Value::words; i += 2) {
      const auto pairs = [&](unsigned lane) {
        return _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(rows[lane + 2]->word + i),
                                   reinterpret_cast<const __m128i*>(rows[lane]->word + i));
      };
      word[i] = Vector(_mm256_unpacklo_epi64(pairs(0), pairs(1)));
      word[i + 1] = Vector(_mm256_unpackhi_epi64(pairs(0), pairs(1)));
    }
    Vector borrowed{};
    PM_UNROLL
    for (unsigned j = 0; j < count; ++j) {
      const unsigned index = limb_bits * j / 64;
      const unsigned shift = limb_bits * j % 64;
      Vector bits = word[index] >> shift;
      if (shift + limb_bits > 64) bits |= word[index + 1] << (64 - shift);
      const Vector top_bit = bits & half_limb;
      out.limb[j] = (bits & (half_limb - 1)) - top_bit + borrowed;
      borrowed = top_bit >> (limb_bits - 1);
    }
  }

  /// Rows that are null are skipped.
  PM_INLINE static void store(const Half& a, Value* const* rows) {
    const Half value = canonical(a);
    Vector word[Value::words + 1] = {};
    PM_UNROLL
    for (unsigned j = 0; j < count; ++j) {
      const unsigned index = limb_bits * j / 64;
      const unsigned shift = limb_bits * j % 64;
      word[index] |= value.limb[j] << shift;
      if (shift + limb_bits > 64) word[index + 1] |= value.limb[j] >> (64 - shift);
    }
    // A store to nowhere is cheaper than a branch that cannot be predicted.
    Value nowhere;
    const auto place = [&](unsigned lane, unsigned i) {
      return reinterpret_cast<__m128i*>((rows[lane] != nullptr ? rows[lane] : &nowhere)->word + i);
    };
    PM_UNROLL
    for (unsigned i = 0; i < Value::words; i += 2) {
      const auto low = __m256i(word[i]);
      const auto high = __m256i(word[i + 1]);
      _mm256_storeu2_m128i(place(2, i), place(0, i), _mm256_unpacklo_epi64(low, high));
      _mm256_storeu2_m128i(place(3, i), place(1, i), _mm256_unpackhi_epi64(low, high));
    }
  }

 private:
  static constexpr unsigned count = Half::count;
  static_assert(Value::words % 2 == 0);

  /// The radix is at least 512 p, so two products of values this large add less than p / 4.
  static constexpr int largest_unreduced = 8;

  PM_INLINE static void set(Half& out, const Half& value) {
    PM_UNROLL
    for (unsigned j = 0; j < count; ++j) out.limb[j] = value.limb[j];
  }

  PM_INLINE static Half copy_of(const Half& a) {
    Half value;
    set(value, a);
    return value;
  }

  PM_INLINE static Half canonical(const Half& a) {
    Half value = copy_of(a);
    value.subtract_quotient();
    value.carry();
    const Vector negative = -(value.limb[Half::top] >> 63);
    PM_UNROLL
    for (unsigned j = 0; j < count; ++j) value.limb[j] += Half::modulus()[j] & negative;
    value.carry();
    return value;
  }

  PM_NOINLINE static void centre(Half& out, const Half& a) {
    Half value = copy_of(a);
    value.centre();
    set(out, value);
  }

  /// The operand itself if its magnitude is at most `most`, and else a centred copy in `room`.
  PM_INLINE static const Half* within(int most, Factor a, Half& room) {
    check_limbs(a.limbs, a.magnitude.bound);
    if (a.magnitude.bound <= most) return &a.limbs;
    if (a.magnitude.bound <= largest_unreduced) {
      centre(room, a.limbs);
    } else {
      reduce(room, a.limbs);
    }
    check_limbs(room, 1);
    return &room;
  }

  /// Operands whose product takes at most `share` of the columns' capacity, which is below 4.
  PM_INLINE static std::pair<const Half*, const Half*> fitted(int share, Factor a, Factor b,
                                                              Half* room) {
    const bool a_takes_it = a.magnitude.bound > 1 && a.magnitude.bound <= share;
    return {within(share, a, room[0]), within(a_takes_it ? 1 : share, b, room[1])};
  }

  static void check_limbs([[maybe_unused]] const Half& a, [[maybe_unused]] int magnitude) {
#ifdef POINTMILL_CHECK_BOUNDS
    for (unsigned j = 0; j < count; ++j) {
      const u64 limit = j < Half::top ? magnitude * centred_limit
                                      : std::max(magnitude, largest_unreduced) *
                                            (Half::limb_of(P::modulus, j) + 1);
      if (lanes_where_zero(Vector(a.limb[j] + limit > 2 * limit)) != 15) {
        throw std::logic_error("a limb is larger than its magnitude allows");
      }
    }
#endif
  }

  PM_NOINLINE static void product(Half& out, const Half& a, const Half& b) {
    Columns<P> t;
    PM_NO_UNROLL
    for (const Vector& factor : b.limb) {
      t.add_row(a.limb, factor, 0, 1);
      const Vector m = t.clearing_multiple();
      t.add_row(a.limb, factor, 1);
      t.drop_column(m);
    }
    t.write(out);
  }

  PM_NOINLINE static void products(Half& out, const Half& a, const Half& b, const Half& c,
                                   const Half& d) {
    Columns<P> t;
    PM_NO_UNROLL
    for (unsigned i = 0; i < count; ++i) {
      t.add_row(a.limb, b.limb[i]);
      t.add_row(c.limb, d.limb[i], 0, 1);
      const Vector m = t.clearing_multiple();
      t.add_row(c.limb, d.limb[i], 1);
      t.drop_column(m);
    }
    t.write(out);
  }

  /// Row i is limb i times itself and twice the limbs above it.
  PM_NOINLINE static void square(Half& out, const Half& a) {
    Columns<P> t;
    PM_UNROLL
    for (unsigned i = 0; i < count; ++i) {
      t.add_row(a.limb, a.limb[i], i, i + 1);
      const Vector m = t.clearing_multiple();
      t.add_row(a.limb, a.limb[i] + a.limb[i], i + 1);
      t.drop_column(m);
    }
    t.write(out);
  }
};

template <class Prime>
using Avx2Field = VectorField<Avx2Arithmetic<Prime>>;

}  // namespace pointmill::kernels::inline PM_TARGET
