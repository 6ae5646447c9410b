// Many inverses for the price of one, and affine points from them. No branch or address depends on
// a value.
#pragma once

#include "kernels/small_characteristic/gls254/storage.hpp"

namespace pointmill::kernels::inline PM_TARGET::binary {

/// Montgomery's trick on the norms. Chain c takes the packs c, c + chains, c + 2 chains and so on,
/// and parks its norms and running products in the output. Takes 0 to 0.
template <class B>
struct InvertTask {
  const Element<B>* in;
  size_t in_stride;  ///< In elements.
  Element<B>* out;
  size_t packs;
  size_t chains;

  PM_FN void operator()(size_t chain) const {
    const B one = B::splat(1);
    B running = one;
    size_t i = chain;
    for (; i < packs; i += chains) {
      const B size = norm(in[i * in_stride]);
      const B factor = select(is_zero(size), one, size);
      out[i] = {running, factor};
      running = running * factor;
    }
    B inverted = subfield_inverse(running);
    while (i != chain) {
      i -= chains;
      const auto [before, factor] = out[i];
      out[i] = conjugate(in[i * in_stride]) * (inverted * before);
      inverted = inverted * factor;
    }
  }
};

template <class B>
struct AffineTask {
  const LambdaProjective<B>* points;
  const Element<B>* over_z;
  size_t count;
  StoredPoint* out;

  PM_FN void operator()(size_t number) const {
    scatter_point(affine(points[number], over_z[number]), out, Pack<B>(number, count));
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET::binary
