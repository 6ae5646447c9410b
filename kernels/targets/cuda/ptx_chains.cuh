// PTX carry chains, and Montgomery products built from them.
//
// The carry flag passes from one statement to the next, so all are volatile: that keeps their
// order. It does not keep the compiler's own uses of the flag out, so device code must give it no
// cause for any: see field/integer.hpp.
#pragma once

#include "kernels/math/field/montgomery.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// a + b, as the first link of a chain or a later one.
template <bool CarryIn>
PM_INLINE u32 add_link(u32 a, u32 b) {
  u32 sum;
  if constexpr (CarryIn) {
    asm volatile("addc.cc.u32 %0, %1, %2;" : "=r"(sum) : "r"(a), "r"(b));
  } else {
    asm volatile("add.cc.u32 %0, %1, %2;" : "=r"(sum) : "r"(a), "r"(b));
  }
  return sum;
}

template <bool BorrowIn>
PM_INLINE u32 subtract_link(u32 a, u32 b) {
  u32 difference;
  if constexpr (BorrowIn) {
    asm volatile("subc.cc.u32 %0, %1, %2;" : "=r"(difference) : "r"(a), "r"(b));
  } else {
    asm volatile("sub.cc.u32 %0, %1, %2;" : "=r"(difference) : "r"(a), "r"(b));
  }
  return difference;
}

/// (low, high) += a b. The pair becomes one wide multiply-add in machine code. The results get
/// registers of their own: `b` may be `low` itself, as on P-256, and is read after that is written.
PM_INLINE void product_link(u32& low, u32& high, u32 a, u32 b, bool carry_in) {
  if (carry_in) {
    asm volatile("madc.lo.cc.u32 %0, %2, %3, %4; madc.hi.cc.u32 %1, %2, %3, %5;"
                 : "=&r"(low), "=&r"(high)
                 : "r"(a), "r"(b), "r"(low), "r"(high));
  } else {
    asm volatile("mad.lo.cc.u32 %0, %2, %3, %4; madc.hi.cc.u32 %1, %2, %3, %5;"
                 : "=&r"(low), "=&r"(high)
                 : "r"(a), "r"(b), "r"(low), "r"(high));
  }
}

/// Limbs enough for 5 p, which is what a round may reach.
template <class Prime>
inline constexpr unsigned limb_count =
    2 * divide_up(bit_length(Prime::modulus * Integer<1>{{5}}), 64);

/// An integer in `N` 32-bit limbs, lowest first. N is even. Its alignment lets one instruction
/// move several limbs to or from a call or the stack.
template <unsigned N>
struct alignas(N % 4 == 0 ? 16 : 8) Limbs {
  u32 limb[N];

  template <unsigned Words>
  static constexpr Limbs from(const Integer<Words>& given) {
    const auto value = resized<N / 2>(given);
    Limbs limbs{};
    PM_UNROLL
    for (unsigned i = 0; i < N; ++i)
      limbs.limb[i] = static_cast<u32>(value.word[i / 2] >> (32 * (i % 2)));
    return limbs;
  }

  PM_INLINE Integer<N / 2> to_integer() const {
    Integer<N / 2> value;
    PM_UNROLL
    for (unsigned i = 0; i < N / 2; ++i)
      value.word[i] = limb[2 * i] | (u64{limb[(2 * i) + 1]} << 32);
    return value;
  }

  /// Wraps around.
  friend PM_INLINE Limbs operator+(const Limbs& a, const Limbs& b) {
    Limbs sum;
    sum.limb[0] = add_link<false>(a.limb[0], b.limb[0]);
    PM_UNROLL
    for (unsigned i = 1; i < N; ++i) sum.limb[i] = add_link<true>(a.limb[i], b.limb[i]);
    return sum;
  }

  /// Subtracts `b`. Returns all ones if that borrowed, and else 0.
  PM_INLINE u32 subtract(const Limbs& b) {
    limb[0] = subtract_link<false>(limb[0], b.limb[0]);
    PM_UNROLL
    for (unsigned i = 1; i < N; ++i) limb[i] = subtract_link<true>(limb[i], b.limb[i]);
    return subtract_link<true>(0, 0);
  }

  /// In assembly, as the compiler may turn a choice that it can see into a branch.
  friend PM_INLINE Limbs choose(bool first, const Limbs& a, const Limbs& b) {
    Limbs chosen;
    PM_UNROLL
    for (unsigned i = 0; i < N; ++i) {
      asm("slct.u32.s32 %0, %1, %2, %3;"
          : "=r"(chosen.limb[i])
          : "r"(b.limb[i]), "r"(a.limb[i]), "r"(-int{first}));
    }
    return chosen;
  }

  friend PM_INLINE bool operator==(const Limbs& a, const Limbs& b) {
    u32 differences = 0;
    PM_UNROLL
    for (unsigned i = 0; i < N; ++i) differences |= a.limb[i] ^ b.limb[i];
    return differences == 0;
  }
};

/// A Montgomery product in progress, one limb of the multiplier a round.
///
/// The products of a row's even limbs do not overlap, and nor do those of its odd limbs. So the sum
/// is kept in two parts, even + 2^32 odd, and each takes its half of a row in one carry chain of
/// wide multiply-adds. Dividing by 2^32 after a round only exchanges their roles.
///
/// The rows of a round and p must add up to less than 2^(32 N).
template <class Prime>
class ProductChains {
 public:
  static constexpr unsigned N = limb_count<Prime>;

  PM_INLINE ProductChains() {}

  /// Starts from `value`, which may be any integer, if no row is added to it.
  PM_INLINE explicit ProductChains(const Limbs<N>& value) : empty_(false) {
    PM_UNROLL
    for (unsigned j = 0; j < N; ++j) {
      even_[j] = value.limb[j];
      odd_[j] = 0;
    }
  }

  /// Adds `factor` times the limbs of `row` from `first` up.
  PM_INLINE void add_row(const Limbs<N>& row, u32 factor, unsigned first = 0) {
    if (empty_) {
      PM_UNROLL
      for (unsigned j = 0; j < N; ++j) {
        u32* const pair = j % 2 == 0 ? even_ + j : odd_ + j - 1;
        asm volatile("mul.lo.u32 %0, %2, %3; mul.hi.u32 %1, %2, %3;"
                     : "=&r"(pair[0]), "=&r"(pair[1])
                     : "r"(row.limb[j]), "r"(factor));
      }
      empty_ = false;
    } else {
      add_odd(row, factor, first, false);
      add_even(row, factor, first);
    }
  }

  /// Adds the multiple of p that clears the lowest limb, and drops that limb.
  PM_INLINE void end_round(unsigned round) {
    constexpr auto p = Limbs<N>::from(Prime::modulus);
    if (round > 0) even_[0] = add_link<false>(even_[0], lowest_);
    const u32 m = even_[0] * static_cast<u32>(Modulus<Prime>::factor);
    add_odd(p, m, 0, round > 0);
    add_even(p, m, 0);
    drop_limb();
  }

  /// A whole round of a product that is not reduced. Returns the limb that it drops.
  PM_INLINE u32 plain_round(const Limbs<N>& row, u32 factor) {
    if (empty_) {
      add_row(row, factor);
    } else {
      even_[0] = add_link<false>(even_[0], lowest_);
      add_odd(row, factor, 0, true);
      add_even(row, factor, 0);
    }
    const u32 dropped = even_[0];
    drop_limb();
    return dropped;
  }

  PM_INLINE Limbs<N> result() const {
    Limbs<N> sum;
    sum.limb[0] = add_link<false>(even_[0], lowest_);
    PM_UNROLL
    for (unsigned j = 1; j < N; ++j) sum.limb[j] = add_link<true>(even_[j], odd_[j - 1]);
    return sum;
  }

 private:
  PM_INLINE void drop_limb() {
    lowest_ = even_[1];
    PM_UNROLL
    for (unsigned j = 0; j < N; ++j) {
      const u32 next_odd = j + 2 < N ? even_[j + 2] : 0;
      even_[j] = odd_[j];
      odd_[j] = next_odd;
    }
  }

  PM_INLINE void add_odd(const Limbs<N>& row, u32 factor, unsigned first, bool carry_in) {
    PM_UNROLL
    for (unsigned j = 1; j < N; j += 2) {
      if (j < first) continue;
      product_link(odd_[j - 1], odd_[j], row.limb[j], factor, carry_in);
      carry_in = true;
    }
  }

  PM_INLINE void add_even(const Limbs<N>& row, u32 factor, unsigned first) {
    bool started = false;
    PM_UNROLL
    for (unsigned j = 0; j < N; j += 2) {
      if (j < first) continue;
      product_link(even_[j], even_[j + 1], row.limb[j], factor, started);
      started = true;
    }
    if (started) odd_[N - 1] = add_link<true>(odd_[N - 1], 0);
  }

  u32 even_[N];
  u32 odd_[N];
  u32 lowest_ = 0;  ///< Belongs to even_[0]: what the last round left of the old even part there.
  bool empty_ = true;
};

}  // namespace pointmill::kernels::inline PM_TARGET
