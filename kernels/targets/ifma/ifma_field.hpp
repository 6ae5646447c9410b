// A prime field in 16 lanes of AVX-512 IFMA.
#pragma once

#include "kernels/targets/ifma/ifma_legendre.hpp"
#include "kernels/targets/ifma/ifma_rows.hpp"

// It calls `broadcast` and `blend`.
#include "kernels/targets/cpu/vector_field.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// A value of magnitude m is below 1.2 m p, and its limbs below m 2^52, in absolute value. A fresh
/// one is also carried and not negative.
template <class P>
struct IfmaArithmetic {
  using Prime = P;
  using Half = Limbs<P>;
  using Value = typename Modulus<P>::Value;
  using Factor = Operand<Half>;
  static constexpr unsigned radix_bits = limb_bits * Half::count;

  template <class Limb>
  PM_INLINE static void fill(Half* halves, const Limb& limb) {
    PM_UNROLL
    for (unsigned k = 0; k < 2; ++k) {
      PM_UNROLL
      for (unsigned j = 0; j < Half::count; ++j) halves[k].limb[j] = limb(k, j);
    }
  }

  PM_NOINLINE static void multiply(Half& out, Factor a) { set(out, Columns<P>::square(ready(a))); }
  PM_NOINLINE static void multiply(Half& out, Factor a, Factor b) {
    set(out, Columns<P>::product(ready(a), ready(b)));
  }
  PM_NOINLINE static void multiply(Half& out, Factor a, Factor b, Factor c, Factor d) {
    set(out, Columns<P>::sum_of_products(ready(a), ready(b), ready(c), ready(d)));
  }

  PM_INLINE static void reduce(Half& out, Half value) {
    value.subtract_quotient();
    set(out, value);
  }

  PM_INLINE static u32 zeros(const Half& a) {
    const Half value = a.canonical();
    Vector bits{};
    for (const Vector& limb : value.limb) bits |= limb;
    return _mm512_testn_epi64_mask(__m512i(bits), __m512i(bits));
  }

  PM_INLINE static u32 maybe_zeros(const Half& a) {
    constexpr i64 limit = 2 * i64{max_magnitude};
    const Vector q =
        add_low(broadcast(limit), a.limb[0], broadcast(Modulus<P>::factor & limb_mask));
    return _mm512_testn_epi64_mask(__m512i(q), __m512i(broadcast(limb_mask & (-2 * limit))));
  }

  PM_INLINE static void load(Half& out, const Value* const* rows) { out = load_rows<P>(rows); }
  PM_INLINE static void store(const Half& a, Value* const* rows) {
    store_rows(a.canonical(), rows);
  }

  /// What the formulas use where a field `F` has it.
  template <class F>
  struct Extras {
    /// a b, not yet reduced, for several sums of products that share it.
    class SharedProduct {
     public:
      PM_INLINE SharedProduct(const F& a, const F& b)
          : columns_{unreduced(a.operand(0), b.operand(0)), unreduced(a.operand(1), b.operand(1))} {
      }

      /// a b + c d.
      PM_INLINE F plus(const F& c, const F& d) const {
        F result;
        for (unsigned k = 0; k < 2; ++k) {
          add_product(result.half[k], columns_[k], c.operand(k), d.operand(k));
        }
        return result;
      }

     private:
      Columns<P> columns_[2];
    };

    /// Returns the lanes that it has decided, nearly all, and marks the squares among them. 0 is
    /// never decided.
    PM_NOINLINE LaneMask<16> find_squares(LaneMask<16>& squares) const {
      LaneMask<16> decided;
      for (unsigned k = 0; k < 2; ++k) {
        const DivisionSteps<P> steps(static_cast<const F*>(this)->half[k].canonical());
        decided.bits |= u32{steps.decided()} << (8 * k);
        squares.bits |= (u32{steps.decided()} & steps.is_square()) << (8 * k);
      }
      return decided;
    }
  };

 private:
  PM_INLINE static Half ready(Factor a) {
    Half limbs;
    PM_UNROLL
    for (unsigned j = 0; j < Half::count; ++j) limbs.limb[j] = a.limbs.limb[j];
    if (!a.magnitude.is_fresh) limbs.settle();
    return limbs;
  }

  PM_INLINE static void set(Half& out, Half value) {
    value.carry();
    PM_UNROLL
    for (unsigned j = 0; j < Half::count; ++j) out.limb[j] = value.limb[j];
  }

  PM_NOINLINE static Columns<P> unreduced(Factor a, Factor b) {
    return Columns<P>::unreduced(ready(a), ready(b));
  }
  PM_NOINLINE static void add_product(Half& out, const Columns<P>& shared, Factor c, Factor d) {
    set(out, shared.plus_product(ready(c), ready(d)));
  }
};

template <class Prime>
using IfmaField = VectorField<IfmaArithmetic<Prime>>;

}  // namespace pointmill::kernels::inline PM_TARGET
