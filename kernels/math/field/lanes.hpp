// Lanes: one field element or several, worked on together and chosen between by masks.
#pragma once

#include "kernels/math/field/montgomery.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// One truth value for each lane.
template <unsigned Width>
struct LaneMask {
  static constexpr u32 full = (u64{1} << Width) - 1;
  u32 bits = 0;

  static constexpr LaneMask every() { return {full}; }

  /// From `predicate(lane)`.
  template <class Predicate>
  PM_INLINE static LaneMask where(const Predicate& predicate) {
    u32 set = 0;
    for (unsigned lane = 0; lane < Width; ++lane) set |= static_cast<u32>(predicate(lane)) << lane;
    return {set};
  }

  constexpr bool operator[](unsigned lane) const { return ((bits >> lane) & 1) != 0; }
  friend constexpr LaneMask operator&(LaneMask a, LaneMask b) { return {a.bits & b.bits}; }
  friend constexpr LaneMask operator|(LaneMask a, LaneMask b) { return {a.bits | b.bits}; }
  friend constexpr LaneMask operator^(LaneMask a, LaneMask b) { return {a.bits ^ b.bits}; }
  friend constexpr LaneMask operator~(LaneMask a) { return {a.bits ^ full}; }
  /// Branching on these two is for public data only.
  friend constexpr bool any(LaneMask a) { return a.bits != 0; }
  friend constexpr bool all(LaneMask a) { return a.bits == full; }
};

template <class F>
using Mask = LaneMask<F::width>;

/// The items that one set of lanes works on. Lanes past the last item repeat it, so they may load
/// and store like the others.
template <class F>
class Pack {
 public:
  static constexpr size_t count_for(size_t items) { return divide_up(items, F::width); }

  constexpr Pack(size_t number, size_t items) : first_(number * F::width), last_(items - 1) {}

  constexpr size_t operator[](unsigned lane) const {
    return F::width == 1 || first_ + lane < last_ ? first_ + lane : last_;
  }

 private:
  size_t first_;
  size_t last_;
};

/// Lanes of a prime field or of an extension of it. No operation branches on a value unless
/// its name ends in `_var`.
///
/// A target may put off reducing. A value's *magnitude* is 1 if it comes from a product, a load or
/// `reduced`; sums, differences and `times` add magnitudes up. Formulas keep every magnitude at or
/// below `max_magnitude`, and tests run them on lanes that check it.
template <class F>
concept FieldLanes = requires(const F& a, Mask<F> mask) {
  typename F::Prime;
  { F::degree } -> std::convertible_to<unsigned>;
  { a + a - a * -a } -> std::same_as<F>;
  { square(a) } -> std::same_as<F>;
  { sum_of_products(a, a, a, a) } -> std::same_as<F>;  // a b + c d, reduced once
  { reduced(a) } -> std::same_as<F>;
  { select(mask, a, a) } -> std::same_as<F>;  // the first where the mask is set
  { is_zero(a) } -> std::same_as<Mask<F>>;
  { is_zero_var(a) } -> std::same_as<Mask<F>>;  // quicker when no lane is zero
};

inline constexpr int max_magnitude = 512;

/// A field may have its own, which saves the copy.
template <FieldLanes F>
PM_INLINE void operator*=(F& a, const F& b) {
  a = a * b;
}

/// A small multiple, by doubling and adding.
template <int K, FieldLanes F>
PM_INLINE F times(const F& a) {
  if constexpr (K < 0) {
    return -times<-K>(a);
  } else if constexpr (K == 1) {
    return a;
  } else if constexpr (requires { a.template scaled<K>(); }) {
    return a.template scaled<K>();
  } else if constexpr (K % 2 == 1) {
    return times<K - 1>(a) + a;
  } else {
    const F half = times<K / 2>(a);
    return half + half;
  }
}

template <FieldLanes F>
PM_INLINE F negate_where(Mask<F> mask, const F& a) {
  return select(mask, -a, a);
}

/// Whether a formula may branch on its operands.
enum class Timing : u8 { constant, variable };

template <Timing T, FieldLanes F>
PM_INLINE Mask<F> zero_lanes(const F& a) {
  if constexpr (T == Timing::variable) {
    return is_zero_var(a);
  } else {
    return is_zero(a);
  }
}

/// Whether the work for a rare case must be done.
template <Timing T, unsigned Width>
constexpr bool may_occur(LaneMask<Width> mask) {
  return T == Timing::constant || any(mask);
}

}  // namespace pointmill::kernels::inline PM_TARGET
