// From field elements to the group: any of its maps, once or twice, then the isogeny and cofactor.
#pragma once

#include "kernels/api/steps.hpp"
#include "kernels/math/hash/cofactor.hpp"
#include "kernels/math/hash/elligator2.hpp"
#include "kernels/math/hash/isogeny.hpp"
#include "kernels/math/hash/sswu.hpp"
#include "kernels/math/hash/svdw.hpp"
#include "kernels/math/hash/to_field.hpp"

namespace pointmill::kernels::inline PM_TARGET {

template <class Curve>
concept HasSswu = requires { typename Suite<Curve>::Sswu; };

/// The group's standard map, or with `map` a variant that lands on the same curve, `Isogenous`.
template <class Curve, FieldLanes F>
PM_FN Jacobian<F> onto_isogenous(const F& u, [[maybe_unused]] Map map = Map::standard) {
  using S = Suite<Curve>;
  if constexpr (HasPaperMaps<Curve>) {
    if (map == Map::sswu_paper) return sswu<typename S::Isogenous, typename S::SswuPaper>(u);
  }
  if constexpr (requires { typename S::SswuArkworks; }) {
    if (map == Map::sswu_arkworks) return sswu<typename S::Isogenous, typename S::SswuArkworks>(u);
  }
  if constexpr (HasSswu<Curve>) {
    return sswu<typename S::Isogenous, typename S::Sswu>(u);
  } else {
    return elligator2<Curve>(u);
  }
}

template <class Curve, FieldLanes F>
PM_FN Jacobian<F> by_svdw(const F& u, [[maybe_unused]] Map map) {
  if constexpr (HasPaperMaps<Curve>) {
    if (map == Map::svdw_paper) return svdw<Curve, typename Suite<Curve>::SvdwPaper>(u);
  }
  return svdw<Curve, typename Suite<Curve>::Svdw>(u);
}

/// Each item's field elements, back to back at the start of its record.
struct MapInput {
  const u8* bytes;
  size_t stride;
  unsigned elements;
  ChunkFormat format;
};

/// clear(iso(f(u))), or with two elements clear(iso(f(u) + f(v))). A sender of Elligator strings
/// chooses u and v, so their images may be equal or opposite, or add up to a point of the kernel.
/// No branch or address depends on an element.
template <class F, class Curve>
struct MapTask {
  using S = Suite<Curve>;

  MapInput input;
  size_t count;
  Map map;  ///< Under `Map::check` the points are in `out` already, and are only cleared.
  bool clear;
  StoredJacobian<Curve>* out;

  PM_FN void operator()(size_t number) const {
    const Pack<F> pack(number, count);
    Jacobian<F> p = on_curve(pack);
    if (clear) p = clear_cofactor<Curve>(p);
    if (map == Map::sswu_arkworks) p = -p;  // arkworks multiplies by z - 1
    store_point(p, out, pack);
  }

  PM_FN Jacobian<F> on_curve(const Pack<F>& pack) const {
    if constexpr (requires { typename S::Svdw; }) {
      if (map == Map::svdw || map == Map::svdw_paper) {
        return sum_of_images<Curve>(pack, [&](const F& u) { return by_svdw<Curve>(u, map); });
      }
    }
    if constexpr (requires { typename S::Isogenous; }) {
      if (map != Map::check) {
        Jacobian<F> sum = sum_of_images<typename S::Isogenous>(
            pack, [&](const F& u) { return onto_isogenous<Curve>(u, map); });
        if constexpr (requires { typename S::Isogeny; }) {
          return apply_isogeny<typename S::Isogeny>(sum);
        } else {
          return sum;
        }
      }
    }
    return load_point(out, pack);
  }

  template <class Image, class Function>
  PM_FN Jacobian<F> sum_of_images(const Pack<F>& pack, const Function& f) const {
    Jacobian<F> sum = infinity<F>();
    PM_NO_UNROLL
    for (size_t k = 0; k < input.elements; ++k) {
      const auto element = [&](unsigned lane) {
        return input.bytes + (pack[lane] * input.stride) + (k * F::degree * input.format.size);
      };
      const Jacobian<F> image = f(chunks_to_field<F>(element, input.format));
      sum = k == 0 ? image : add<Image, Timing::constant>(sum, image);
    }
    return sum;
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
