// Map2Group and Map3Group: Algorithms 1 and 2 of Barreto and Kim. Both hash the message with a
// counter until they meet a point, so their time depends on the message.
#pragma once

#include "kernels/math/hash/expand.hpp"
#include "kernels/math/random/draws.hpp"
#include "kernels/small_characteristic/ternary/cubic.hpp"
#include "kernels/small_characteristic/ternary/points.hpp"

namespace pointmill::kernels::inline PM_TARGET::ternary {

/// The counter is one byte. A message needs more with probability about (2/3)^256 = 2^-149.
inline constexpr unsigned max_tries = 256;

template <TernaryLanes F>
struct Try {
  Affine<F> point;  ///< Has no meaning where `found` is clear.
  Mask<F> found;
};

// Clearing the cofactor gives infinity on the points over GF(3), which are those where x^3 - x is
// 0. Both maps pass them over.

/// Takes the root y whose lowest non-zero digit is -1 where `negative`, and 1 elsewhere.
template <TernaryLanes F>
PM_FN Try<F> map2group(const F& x, Mask<F> negative) {
  const F u = cube(x) - x;
  const F y = root_candidate(u + F::constant(F::Curve::b));
  return {{x, select(is_negative(y) ^ negative, -y, y)}, is_zero(cubic_at(y) - u) & ~is_zero(u)};
}

/// Takes the root x with this constant term.
template <TernaryLanes F>
PM_FN Try<F> map3group(const F& y, const F& constant_term, const u64* solver) {
  const F u = cubic_at(y);
  const Mask<F> found = has_trace_zero(u) & ~is_zero(u);
  return {{any(found) ? solve_cubic(u, constant_term, solver) : u, y}, found};
}

/// One try for each message of a round, whose number is the counter. The low m digits of the hash
/// are a coordinate, and the rest chooses among the points that have it.
template <TernaryLanes F>
struct TryTask {
  using Curve = typename F::Curve;

  Round round;
  Messages messages;
  bool by_square_root;
  const u64* solver;
  StoredPoint<Curve>* out;

  PM_FN void operator()(size_t number) const {
    const RoundPack<F> pack(round, number);
    F coordinate{};
    F constant_term{};
    const Mask<F> negative = Mask<F>::where([&](unsigned lane) {
      Natural hash = hash_of(pack[lane]);
      put_lane(coordinate, lane, take_element<Curve>(hash));
      const u32 choice = hash.divide<6>();
      put_lane(constant_term, lane, from_digit<Curve>(choice % 3));
      return choice % 2 == 1;
    });
    const Try<F> result = by_square_root ? map2group(coordinate, negative)
                                         : map3group(coordinate, constant_term, solver);
    store(result.point, out, pack);
    pack.retire(result.found);
  }

  PM_NOINLINE Natural hash_of(size_t item) const {
    u8 bytes[Curve::hash_size];
    expand_message<Sha256>(messages, item, static_cast<int>(round.number), bytes, sizeof bytes);
    return {bytes, sizeof bytes};
  }
};

template <TernaryLanes F>
struct ClearCofactorTask {
  StoredPoint<typename F::Curve>* points;
  size_t count;

  PM_FN void operator()(size_t number) const {
    const Pack<F> pack(number, count);
    store(clear_cofactor(load<F>(points, pack)), points, pack);
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET::ternary
