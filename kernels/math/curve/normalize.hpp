// Projective points to affine ones, many to an inversion.
#pragma once

#include "kernels/math/curve/points.hpp"
#include "kernels/math/field/power.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// Montgomery's trick. Lane l takes the points l, l + lanes, l + 2 lanes and so on, and parks its
/// running products in the output. Under `Timing::constant`, no branch or address depends on a
/// point.
template <class F, class Projective, class Curve, Timing T>
struct NormalizeTask {
  const Projective* in;
  StoredAffine<Curve>* out;
  size_t count;
  size_t lanes;  ///< At most `count`.

  PM_FN void operator()(size_t number) const {
    const Pack<F> pack(number, lanes);
    size_t base = 0;
    // A lane with no point left reads its first one again, and writes nothing.
    const auto live = [&] {
      return Mask<F>::where([&](unsigned lane) { return base + pack[lane] < count; });
    };
    const auto index = [&](unsigned lane) {
      return (base + pack[lane] < count ? base : 0) + pack[lane];
    };
    const auto parked = [&](unsigned lane) { return &out[index(lane)].x; };

    F product = one<F>();
    for (; base < count; base += lanes) {
      const F z = load<F>([&](unsigned lane) { return &in[index(lane)].z; });
      store(product, parked, live());
      product = product * select(live() & ~is_zero(z), z, one<F>());
    }
    F inverted;
    if constexpr (T == Timing::constant) {
      inverted = inverse(product);
    } else {
      inverted = inverse_var(product);
    }
    while (base > 0) {
      base -= lanes;
      const Jacobian<F> p = load_point<F>([&](unsigned lane) { return in + index(lane); });
      const Mask<F> infinite = is_zero(p.z);
      const F over_z = inverted * load<F>(parked);
      inverted = inverted * select(live() & ~infinite, p.z, one<F>());
      const F over_z2 = square(over_z);
      store_point(
          Affine<F>{p.x * over_z2, p.y * (over_z2 * over_z), infinite},
          [&](unsigned lane) { return out + index(lane); }, live());
    }
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
