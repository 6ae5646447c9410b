// A prime field in one GPU thread.
#pragma once

#include "kernels/math/field/lanes.hpp"
#include "kernels/targets/cuda/ptx_chains.cuh"

namespace pointmill::kernels::inline PM_TARGET {

/// Products are calls unless they are in the hottest loop: each is some 350 instructions.
enum class Products : u8 { called, inlined };

/// Values are below 2 p. With the radix above 5 p, a product of two such is again below 2 p, and
/// needs no final subtraction.
template <class P, Products How = Products::called>
struct PtxField {
  using Prime = P;
  using Base = PtxField;
  using Value = typename Modulus<P>::Value;
  static constexpr unsigned width = 1;
  static constexpr unsigned degree = 1;
  static constexpr unsigned N = limb_count<P>;
  static constexpr unsigned radix_bits = 32 * N;

  Limbs<N> value;

  PM_INLINE static PtxField splat(const Value& residue) { return {Limbs<N>::from(residue)}; }

  template <class At>
  PM_INLINE static PtxField gather(const At& at) {
    const Value residue = *at(0);
    return splat(residue);
  }

  template <class At>
  PM_INLINE void scatter(const At& at, LaneMask<1> mask) const {
    if (any(mask)) *at(0) = resized<Value::words>(lowered<1>(value).to_integer());
  }

  friend PM_INLINE PtxField operator+(const PtxField& a, const PtxField& b) {
    return {lowered<2>(a.value + b.value)};
  }

  friend PM_INLINE PtxField operator-(PtxField a, const PtxField& b) {
    const u32 borrowed = a.value.subtract(b.value);
    return {choose(borrowed != 0, a.value + multiple_of_p<2>(), a.value)};
  }

  friend PM_INLINE PtxField operator-(const PtxField& a) { return PtxField{} - a; }

  friend PM_INLINE PtxField operator*(const PtxField& a, const PtxField& b) {
    return {How == Products::inlined ? product(a.value, b.value)
                                     : called_product(a.value, b.value)};
  }

  friend PM_INLINE PtxField square(const PtxField& a) {
    return {How == Products::inlined ? squared(a.value) : called_squared(a.value)};
  }

  friend PM_INLINE PtxField sum_of_products(const PtxField& a, const PtxField& b, const PtxField& c,
                                            const PtxField& d) {
    return {How == Products::inlined ? products(a.value, b.value, c.value, d.value)
                                     : called_products(a.value, b.value, c.value, d.value)};
  }

  friend PM_INLINE PtxField reduced(const PtxField& a) { return a; }

  friend PM_INLINE PtxField select(LaneMask<1> mask, const PtxField& a, const PtxField& b) {
    return {choose(any(mask), a.value, b.value)};
  }

  friend PM_INLINE LaneMask<1> is_zero(const PtxField& a) {
    return {u32{a.value == Limbs<N>{}} | u32{a.value == multiple_of_p<1>()}};
  }

  friend PM_INLINE LaneMask<1> is_zero_var(const PtxField& a) {
    const u32 low = a.value.limb[0];
    return low == 0 || low == multiple_of_p<1>().limb[0] ? is_zero(a) : LaneMask<1>{};
  }

  template <u64 K>
  PM_INLINE static Limbs<N> multiple_of_p() {
    constexpr auto limbs = Limbs<N>::from(P::modulus * Integer<1>{{K}});
    return limbs;
  }

  /// Brings a reduced sum of two products, which is below p + 8 p^2 / radix, below 2 p.
  PM_INLINE static Limbs<N> lowered_sum(const Limbs<N>& a) {
    return Modulus<P>::bits + 3 <= radix_bits ? a : lowered<2>(a);
  }

 private:
  /// a - K p, unless that is negative.
  template <u64 K>
  PM_INLINE static Limbs<N> lowered(const Limbs<N>& a) {
    Limbs<N> difference = a;
    return choose(difference.subtract(multiple_of_p<K>()) != 0, a, difference);
  }

  PM_INLINE static Limbs<N> product(const Limbs<N>& a, const Limbs<N>& b) {
    ProductChains<P> t;
    PM_UNROLL
    for (unsigned i = 0; i < N; ++i) {
      t.add_row(a, b.limb[i]);
      t.end_round(i);
    }
    return t.result();
  }

  /// Row i is limb i times itself and twice the limbs above it. 2 a fits, so the doubling is done
  /// once, on the operand.
  PM_INLINE static Limbs<N> squared(const Limbs<N>& a) {
    Limbs<N> row;
    PM_UNROLL
    for (unsigned j = 2; j < N; ++j) row.limb[j] = __funnelshift_l(a.limb[j - 1], a.limb[j], 1);
    ProductChains<P> t;
    PM_UNROLL
    for (unsigned i = 0; i < N; ++i) {
      row.limb[i] = a.limb[i];
      if (i + 1 < N) row.limb[i + 1] = a.limb[i + 1] << 1;
      t.add_row(row, a.limb[i], i);
      t.end_round(i);
    }
    return t.result();
  }

  PM_INLINE static Limbs<N> products(const Limbs<N>& a, const Limbs<N>& b, const Limbs<N>& c,
                                     const Limbs<N>& d) {
    ProductChains<P> t;
    PM_UNROLL
    for (unsigned i = 0; i < N; ++i) {
      t.add_row(a, b.limb[i]);
      t.add_row(c, d.limb[i]);
      t.end_round(i);
    }
    return lowered_sum(t.result());
  }

  // Operands by value travel in registers.
  PM_NOINLINE static Limbs<N> called_product(Limbs<N> a, Limbs<N> b) { return product(a, b); }
  PM_NOINLINE static Limbs<N> called_squared(Limbs<N> a) { return squared(a); }
  PM_NOINLINE static Limbs<N> called_products(Limbs<N> a, Limbs<N> b, Limbs<N> c, Limbs<N> d) {
    return products(a, b, c, d);
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
