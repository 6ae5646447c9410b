// A prime field in 16 lanes of AVX-512 IFMA, reduced lazily.
#pragma once

#include "kernels/math/field/lanes.hpp"
#include "kernels/targets/ifma/ifma_legendre.hpp"
#include "kernels/targets/ifma/ifma_rows.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// Follows a value's magnitude (see `FieldLanes`) in builds that check it, and is nothing
/// otherwise.
struct Magnitude {
#ifdef POINTMILL_CHECK_BOUNDS
  int bound = 1;

  friend Magnitude operator+(Magnitude a, Magnitude b) {
    if (a.bound + b.bound > max_magnitude) throw std::logic_error("a formula reduces too late");
    return {a.bound + b.bound};
  }
  friend Magnitude operator*(Magnitude a, int k) { return Magnitude{a.bound * (k - 1)} + a; }
  friend Magnitude larger(Magnitude a, Magnitude b) { return a.bound > b.bound ? a : b; }
#else
  friend Magnitude operator+(Magnitude /*a*/, Magnitude /*b*/) { return {}; }
  friend Magnitude operator*(Magnitude /*a*/, int /*k*/) { return {}; }
  friend Magnitude larger(Magnitude /*a*/, Magnitude /*b*/) { return {}; }
#endif
};

/// A value of magnitude m is below 1.2 m p, and its limbs below m 2^52, in absolute value. Sums
/// work limb by limb; carries are settled on the way into a product. There are two packs of eight
/// lanes, so that one's carries overlap the other's multiplications.
template <class P>
struct IfmaField {
  using Prime = P;
  using Base = IfmaField;
  using Value = typename Modulus<P>::Value;
  using Eight = Limbs<P>;
  static constexpr unsigned packs = 2;
  static constexpr unsigned width = 8 * packs;
  static constexpr unsigned degree = 1;
  static constexpr unsigned radix_bits = limb_bits * Eight::count;

  Eight pack[packs];
  [[no_unique_address]] Magnitude magnitude;

  PM_INLINE static IfmaField splat(const Value& residue) {
    return by_limb({}, [&](unsigned, unsigned j) { return broadcast(Eight::limb_of(residue, j)); });
  }

  template <class At>
  PM_INLINE static IfmaField gather(const At& at) {
    const Value* rows[width];
    for (unsigned lane = 0; lane < width; ++lane) rows[lane] = at(lane);
    return gather_rows(rows);
  }

  template <class At>
  PM_INLINE void scatter(const At& at, LaneMask<width> mask) const {
    Value* rows[width] = {};
    for (u32 left = mask.bits; left != 0; left &= left - 1) {
      rows[trailing_zeros(left)] = at(trailing_zeros(left));
    }
    scatter_rows(rows, mask);
  }

  friend PM_INLINE IfmaField operator+(const IfmaField& a, const IfmaField& b) {
    return by_limb(a.magnitude + b.magnitude,
                   [&](unsigned k, unsigned j) { return a.pack[k].limb[j] + b.pack[k].limb[j]; });
  }
  friend PM_INLINE IfmaField operator-(const IfmaField& a, const IfmaField& b) {
    return by_limb(a.magnitude + b.magnitude,
                   [&](unsigned k, unsigned j) { return a.pack[k].limb[j] - b.pack[k].limb[j]; });
  }
  friend PM_INLINE IfmaField operator-(const IfmaField& a) {
    return by_limb(a.magnitude, [&](unsigned k, unsigned j) { return -a.pack[k].limb[j]; });
  }
  template <int K>
  PM_INLINE IfmaField scaled() const {
    return by_limb(magnitude * K, [&](unsigned k, unsigned j) { return pack[k].limb[j] * K; });
  }

  friend PM_INLINE IfmaField select(LaneMask<width> mask, const IfmaField& a, const IfmaField& b) {
    return by_limb(larger(a.magnitude, b.magnitude), [&](unsigned k, unsigned j) {
      return blend(mask.bits >> (8 * k), a.pack[k].limb[j], b.pack[k].limb[j]);
    });
  }

  friend PM_INLINE IfmaField operator*(const IfmaField& a, const IfmaField& b) {
    IfmaField result;
    for (unsigned k = 0; k < packs; ++k) multiply(result.pack[k], a.pack[k], b.pack[k]);
    return result;
  }

  friend PM_INLINE IfmaField square(const IfmaField& a) {
    IfmaField result;
    for (unsigned k = 0; k < packs; ++k) multiply(result.pack[k], a.pack[k]);
    return result;
  }

  friend PM_INLINE IfmaField sum_of_products(const IfmaField& a, const IfmaField& b,
                                             const IfmaField& c, const IfmaField& d) {
    IfmaField result;
    for (unsigned k = 0; k < packs; ++k)
      multiply(result.pack[k], a.pack[k], b.pack[k], c.pack[k], d.pack[k]);
    return result;
  }

  /// a b, not yet reduced, for several sums of products that share it.
  class SharedProduct {
   public:
    PM_INLINE SharedProduct(const IfmaField& a, const IfmaField& b)
        : columns_{unreduced(a.pack[0], b.pack[0]), unreduced(a.pack[1], b.pack[1])} {}

    /// a b + c d.
    PM_INLINE IfmaField plus(const IfmaField& c, const IfmaField& d) const {
      IfmaField result;
      for (unsigned k = 0; k < packs; ++k)
        multiply(result.pack[k], columns_[k], c.pack[k], d.pack[k]);
      return result;
    }

   private:
    Columns<P> columns_[packs];
  };

  /// A carried square is settled already.
  PM_NOINLINE void square_in_place(unsigned count) {
    if (count == 0) return;
    for (Eight& each : pack) each = each.settled();
    for (unsigned i = 0; i < count * packs; ++i)
      set(pack[i % packs], Columns<P>::square(pack[i % packs]));
    magnitude = {};
  }

  friend PM_NOINLINE IfmaField reduced(const IfmaField& a) {
    IfmaField result;
    for (unsigned k = 0; k < packs; ++k) {
      Eight value = a.pack[k];
      value.subtract_quotient();
      set(result.pack[k], value);
    }
    return result;
  }

  friend PM_NOINLINE LaneMask<width> is_zero(const IfmaField& a) {
    u32 bits = 0;
    for (unsigned k = 0; k < packs; ++k) {
      const Eight value = a.pack[k].canonical();
      Vector set{};
      for (const Vector& limb : value.limb) set |= limb;
      bits |= u32{_mm512_testn_epi64_mask(__m512i(set), __m512i(set))} << (8 * k);
    }
    return {bits};
  }

  /// Zero is q p for a small q, which the lowest limb alone gives away.
  friend PM_INLINE LaneMask<width> is_zero_var(const IfmaField& a) {
    constexpr i64 limit = 2 * i64{max_magnitude};
    u32 suspects = 0;
    PM_UNROLL
    for (const Eight& each : a.pack) {
      const Vector q =
          add_low(broadcast(limit), each.limb[0], broadcast(Modulus<P>::factor & limb_mask));
      suspects |= _mm512_testn_epi64_mask(__m512i(q), __m512i(broadcast(limb_mask & (-2 * limit))));
    }
    return suspects == 0 ? LaneMask<width>{} : is_zero(a);
  }

  /// Returns the lanes that it has decided, nearly all, and marks the squares among them. 0 is
  /// never decided.
  PM_NOINLINE LaneMask<width> find_squares(LaneMask<width>& squares) const {
    LaneMask<width> decided;
    for (unsigned k = 0; k < packs; ++k) {
      const DivisionSteps<P> steps(pack[k].canonical());
      decided.bits |= u32{steps.decided()} << (8 * k);
      squares.bits |= (u32{steps.decided()} & steps.is_square()) << (8 * k);
    }
    return decided;
  }

 private:
  template <class Limb>
  PM_INLINE static IfmaField by_limb(Magnitude bound, const Limb& limb) {
    IfmaField result;
    PM_UNROLL
    for (unsigned k = 0; k < packs; ++k) {
      PM_UNROLL
      for (unsigned j = 0; j < Eight::count; ++j) result.pack[k].limb[j] = limb(k, j);
    }
    result.magnitude = bound;
    return result;
  }

  PM_INLINE static void set(Eight& out, Eight value) {
    value.carry();
    PM_UNROLL
    for (unsigned j = 0; j < Eight::count; ++j) out.limb[j] = value.limb[j];
  }

  // One pack to a call. With both packs in one body, the products of Fp2 together outgrow the
  // processor's cache of decoded instructions, and may then run at half speed.
  PM_NOINLINE static void multiply(Eight& out, const Eight& a) {
    set(out, Columns<P>::square(a.settled()));
  }
  PM_NOINLINE static void multiply(Eight& out, const Eight& a, const Eight& b) {
    set(out, Columns<P>::product(a.settled(), b.settled()));
  }
  PM_NOINLINE static void multiply(Eight& out, const Eight& a, const Eight& b, const Eight& c,
                                   const Eight& d) {
    set(out, Columns<P>::sum_of_products(a.settled(), b.settled(), c.settled(), d.settled()));
  }
  PM_NOINLINE static void multiply(Eight& out, const Columns<P>& shared, const Eight& c,
                                   const Eight& d) {
    set(out, shared.plus_product(c.settled(), d.settled()));
  }
  PM_NOINLINE static Columns<P> unreduced(const Eight& a, const Eight& b) {
    return Columns<P>::unreduced(a.settled(), b.settled());
  }

  PM_NOINLINE static IfmaField gather_rows(const Value* const* rows) {
    IfmaField result;
    for (unsigned k = 0; k < packs; ++k) result.pack[k] = load_rows<P>(rows + (8 * k));
    return result;
  }

  PM_NOINLINE void scatter_rows(Value* const* rows, LaneMask<width> mask) const {
    for (unsigned k = 0; k < packs; ++k) {
      if (static_cast<u8>(mask.bits >> (8 * k)) != 0)
        store_rows(pack[k].canonical(), rows + (8 * k));
    }
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
