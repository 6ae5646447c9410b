// The end of an MSM is one long chain of doublings for each row. With few rows a vector would carry
// idle lanes through it, so the chain moves to the scalar field.
#pragma once

#include "kernels/math/msm/pippenger.hpp"
#include "kernels/targets/scalar/scalar_field.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// Runs each sum of a `HornerTask` over `F` by itself. Overwrites the terms.
template <class F, class Curve>
struct NarrowHornerTask {
  using Point = StoredJacobian<Curve>;
  using Single = ScalarField<typename Curve::Prime>;

  Point* in;
  Point* out;
  unsigned terms;
  unsigned doublings;

  void operator()(size_t i) const {
    Point* const own = in + (i * terms);
    for (unsigned j = 0; j < terms; ++j)
      change_radix<F::Base::radix_bits, Single::radix_bits>(own[j]);
    HornerTask<Extension<Single, Curve::degree>, Curve, Point>{own, out + i, 1, terms,
                                                               doublings}(0);
    change_radix<Single::radix_bits, F::Base::radix_bits>(out[i]);
  }

 private:
  /// From Montgomery residues for the radix 2^From to those for 2^To.
  template <unsigned From, unsigned To>
  static void change_radix(Point& point) {
    constexpr auto factor = power_of_two<typename Curve::Prime, Single::radix_bits + To - From>;
    for (Coordinate<Curve>* coordinate : {&point.x, &point.y, &point.z}) {
      for (auto& residue : coordinate->c) (Single{residue} * Single{factor}).write_residue(residue);
    }
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
