// Hash-and-check. Its time depends on the message.
#pragma once

#include "kernels/math/curve/points.hpp"
#include "kernels/math/field/sqrt.hpp"
#include "kernels/math/hash/expand.hpp"
#include "kernels/math/hash/suite.hpp"
#include "kernels/math/hash/to_field.hpp"
#include "kernels/math/random/draws.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// Round c hashes the message and the byte c to (x, s), and keeps x if it has a y, with the sign of
/// s. All 256 rounds fail for one message in 2^256.
template <class F, class Curve>
struct CheckTask {
  static constexpr size_t element_size = F::degree * Suite<Curve>::chunk_size;

  Round round;
  Messages messages;
  StoredJacobian<Curve>* out;

  PM_FN void operator()(size_t number) const {
    const RoundPack<F> pack(round, number);
    u8 uniform[F::width][2 * element_size];
    for (unsigned lane = 0; lane < F::width; ++lane) {
      expand_message<typename Suite<Curve>::Hash>(
          messages, pack[lane], static_cast<int>(round.number), uniform[lane], 2 * element_size);
    }
    const auto element = [&](size_t k) {
      return chunks_to_field<F>([&](unsigned lane) { return uniform[lane] + (k * element_size); },
                                {Suite<Curve>::chunk_size});
    };
    const F x = element(0);
    const Root<F> y = sqrt(right_side<Curve>(x));
    store_point(Jacobian<F>{x, negate_where(sgn0(element(1)) ^ sgn0(y.value), y.value), one<F>()},
                [&](unsigned lane) { return out + pack[lane]; });
    pack.retire(y.found);
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
