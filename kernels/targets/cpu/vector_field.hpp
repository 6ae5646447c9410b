// A prime field in the lanes of a vector target, reduced lazily.
#pragma once

#include "kernels/math/field/lanes.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// What a value's history says of its limbs, so that a product can skip work on its operands. It
/// follows from the formula alone, never from the data.
struct Magnitude {
  int bound = 1;         ///< See `FieldLanes`.
  bool is_fresh = true;  ///< Straight from a product, a load or `reduced`.

  static Magnitude of_sum(int bound) {
#ifdef POINTMILL_CHECK_BOUNDS
    if (bound > max_magnitude) throw std::logic_error("a formula reduces too late");
#endif
    return {bound, false};
  }
};

template <class Limbs>
struct Operand {
  const Limbs& limbs;
  Magnitude magnitude;
};

/// Sums work limb by limb, and carries wait until a product needs them. There are two halves, so
/// that one's carries overlap the other's multiplications. `Arithmetic` works on one half, of type
/// `Arithmetic::Half`; see ifma_field.hpp and avx2_field.hpp.
template <class Arithmetic>
class VectorField : public Arithmetic::template Extras<VectorField<Arithmetic>> {
  using Half = typename Arithmetic::Half;
  static constexpr unsigned lanes = sizeof(Half::limb[0]) / 8;

 public:
  using Prime = typename Arithmetic::Prime;
  using Base = VectorField;
  using Value = typename Modulus<Prime>::Value;
  static constexpr unsigned width = 2 * lanes;
  static constexpr unsigned degree = 1;
  static constexpr unsigned radix_bits = Arithmetic::radix_bits;

  Half half[2];
  Magnitude magnitude;

  PM_INLINE static VectorField splat(const Value& residue) {
    return by_limb({}, [&](unsigned, unsigned j) { return broadcast(Half::limb_of(residue, j)); });
  }

  template <class At>
  PM_INLINE static VectorField gather(const At& at) {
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

  friend PM_INLINE VectorField operator+(const VectorField& a, const VectorField& b) {
    return by_limb(Magnitude::of_sum(a.magnitude.bound + b.magnitude.bound),
                   [&](unsigned k, unsigned j) { return a.half[k].limb[j] + b.half[k].limb[j]; });
  }
  friend PM_INLINE VectorField operator-(const VectorField& a, const VectorField& b) {
    return by_limb(Magnitude::of_sum(a.magnitude.bound + b.magnitude.bound),
                   [&](unsigned k, unsigned j) { return a.half[k].limb[j] - b.half[k].limb[j]; });
  }
  friend PM_INLINE VectorField operator-(const VectorField& a) {
    return by_limb(Magnitude::of_sum(a.magnitude.bound),
                   [&](unsigned k, unsigned j) { return -a.half[k].limb[j]; });
  }
  template <int K>
  PM_INLINE VectorField scaled() const {
    return by_limb(Magnitude::of_sum(magnitude.bound * K),
                   [&](unsigned k, unsigned j) { return half[k].limb[j] * K; });
  }

  friend PM_INLINE VectorField select(LaneMask<width> mask, const VectorField& a,
                                      const VectorField& b) {
    return by_limb({std::max(a.magnitude.bound, b.magnitude.bound),
                    a.magnitude.is_fresh && b.magnitude.is_fresh},
                   [&a, &b, mask](unsigned k, unsigned j) {
                     return blend(mask.bits >> (lanes * k), a.half[k].limb[j], b.half[k].limb[j]);
                   });
  }

  friend PM_INLINE VectorField operator*(const VectorField& a, const VectorField& b) {
    return product_of(a, b);
  }
  friend PM_INLINE VectorField square(const VectorField& a) { return product_of(a); }
  friend PM_INLINE VectorField sum_of_products(const VectorField& a, const VectorField& b,
                                               const VectorField& c, const VectorField& d) {
    return product_of(a, b, c, d);
  }

  friend PM_NOINLINE void operator*=(VectorField& a, const VectorField& b) {
    for (unsigned k = 0; k < 2; ++k) Arithmetic::multiply(a.half[k], a.operand(k), b.operand(k));
    a.magnitude = {};
  }

  PM_NOINLINE void square_in_place(unsigned count) {
    for (unsigned i = 0; i < count; ++i) {
      for (unsigned k = 0; k < 2; ++k) Arithmetic::multiply(half[k], operand(k));
      magnitude = {};
    }
  }

  friend PM_NOINLINE VectorField reduced(const VectorField& a) {
    VectorField result;
    for (unsigned k = 0; k < 2; ++k) Arithmetic::reduce(result.half[k], a.half[k]);
    return result;
  }

  friend PM_NOINLINE LaneMask<width> is_zero(const VectorField& a) {
    u32 bits = 0;
    for (unsigned k = 0; k < 2; ++k) bits |= Arithmetic::zeros(a.half[k]) << (lanes * k);
    return {bits};
  }

  /// Zero is q p for a small q, which the lowest limb alone gives away.
  friend PM_INLINE LaneMask<width> is_zero_var(const VectorField& a) {
    const u32 suspects = Arithmetic::maybe_zeros(a.half[0]) | Arithmetic::maybe_zeros(a.half[1]);
    return suspects == 0 ? LaneMask<width>{} : is_zero(a);
  }

  PM_INLINE Operand<Half> operand(unsigned k) const { return {half[k], magnitude}; }

 private:
  template <class Limb>
  PM_INLINE static VectorField by_limb(Magnitude bound, const Limb& limb) {
    VectorField result;
    Arithmetic::fill(result.half, limb);
    result.magnitude = bound;
    return result;
  }

  // One half to a call. With both in one body, the products of Fp2 together outgrow the processor's
  // cache of decoded instructions, and may then run at half speed.
  template <class... Factors>
  PM_NOINLINE static VectorField product_of(const Factors&... factors) {
    VectorField result;
    Arithmetic::multiply(result.half[0], factors.operand(0)...);
    Arithmetic::multiply(result.half[1], factors.operand(1)...);
    return result;
  }

  PM_NOINLINE static VectorField gather_rows(const Value* const* rows) {
    VectorField result;
    for (unsigned k = 0; k < 2; ++k) Arithmetic::load(result.half[k], rows + (lanes * k));
    return result;
  }

  PM_NOINLINE void scatter_rows(Value* const* rows, LaneMask<width> mask) const {
    for (unsigned k = 0; k < 2; ++k) {
      if ((mask.bits >> (lanes * k)) % (1U << lanes) == 0) continue;
      Arithmetic::store(half[k], rows + (lanes * k));
    }
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
