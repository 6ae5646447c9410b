// Uniform strings and key pairs on Curve25519. No branch or address depends on a point or a secret,
// except on whether a round succeeds.
#pragma once

#include "kernels/api/hash_steps.hpp"
#include "kernels/common/secrets.hpp"
#include "kernels/math/codec/bytes.hpp"
#include "kernels/math/curve/fixed_base.hpp"
#include "kernels/math/hash/elligator2.hpp"
#include "kernels/math/random/draws.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// p, or with `random_sign` either of p and -p, plus a uniform point whose order divides 8. Without
/// that, every string would decode into the subgroup, and not just one in eight.
template <class Curve, FieldLanes F>
PM_NOINLINE Jacobian<F> add_low_order(Jacobian<F> p, const u32 (&coins)[F::width],
                                      bool random_sign) {
  constexpr unsigned order = 8;
  u32 index[F::width];
  for (unsigned lane = 0; lane < F::width; ++lane) index[lane] = coins[lane] % order;
  if (random_sign)
    p.y =
        negate_where(Mask<F>::where([&](unsigned lane) { return (coins[lane] / order) & 1; }), p.y);
  const auto entry = [](unsigned k) {
    return Affine<F>{constant<F, Suite<Curve>::low_order>((2 * k) - 2),
                     constant<F, Suite<Curve>::low_order>((2 * k) - 1),
                     {}};
  };
  return add<Curve, Timing::constant>(p, scan<F>(index, order, entry));
}

template <class F, class Curve>
struct LiftLowOrderTask {
  const StoredAffine<Curve>* points;
  size_t count;
  Draws draws;
  bool random_sign;
  StoredJacobian<Curve>* out;

  PM_FN void operator()(size_t number) const {
    const Pack<F> pack(number, count);
    u32 coins[F::width];
    for (unsigned lane = 0; lane < F::width; ++lane)
      coins[lane] = draws.block(pack[lane], 0, 0).word[0];
    const Affine<F> p =
        load_point<F, Timing::constant>([&](unsigned lane) { return points + pack[lane]; });
    store_point(add_low_order<Curve>(to_jacobian(p), coins, random_sign), out, pack);
  }
};

inline constexpr unsigned x25519_scalar_bits = 255;

/// Draws an X25519 key pair for each item of the round, and lifts its public key.
template <class F, class Curve>
struct KeyPairTask {
  Round round;
  const StoredAffine<Curve>* table;
  u8* secrets;
  StoredJacobian<Curve>* public_keys;
  StoredJacobian<Curve>* lifted;  ///< In the round's order.

  PM_FN void operator()(size_t number) const {
    const RoundPack<F> pack(round, number);
    Integer<4> k[F::width];
    u32 coins[F::width];
    for (unsigned lane = 0; lane < F::width; ++lane) {
      // A stream of its own: the round's other draws end up in the string.
      const Block random = Draws{round.draws.key, Purpose::keys, round.draws.first_position}.block(
          pack[lane], 0, round.number);
      memcpy(k[lane].word, random.word, secret_key_size);
      k[lane].word[0] &= ~u64{7};  // RFC 7748's clamping
      k[lane].word[3] = (k[lane].word[3] & (~u64{0} >> 2)) | (u64{1} << 62);
      write_integer(k[lane], secrets + (pack[lane] * secret_key_size), Endian::little);
      coins[lane] = random.word[secret_key_size / 4];
    }
    const Jacobian<F> p =
        add_fixed_multiple<Curve, Timing::constant>(infinity<F>(), table, x25519_scalar_bits, k);
    store_point(p, [&](unsigned lane) { return public_keys + pack[lane]; });
    store_point(add_low_order<Curve>(p, coins, true), lifted, pack.places());
  }
};

/// Ends a round: writes the representative of each point that has one, with two random top bits.
/// Under Elligator Squared the string starts with the round's u.
template <class F, class Curve>
struct RepresentTask {
  static constexpr size_t size = 32;

  Round round;
  const StoredAffine<Curve>* points;  ///< In the round's order.
  bool squared;
  u8* strings;

  PM_FN void operator()(size_t number) const {
    const RoundPack<F> pack(round, number);
    const Root<F> v = elligator2_preimage<Curve>(load_point<F, Timing::constant>(
        [&](unsigned lane) { return points + pack.places()[lane]; }));
    const Mask<F> found = declassified(v.found);
    Integers<F> plain = to_integers(v.value);
    for (unsigned lane = 0; lane < F::width; ++lane) {
      if (!found[lane]) continue;
      const Chunks<1> random = round.chunks<1>(pack[lane], 0);
      u8* const string = strings + (pack[lane] * size * (squared ? 2 : 1));
      if (squared) memcpy(string, random.bytes(0), size);
      Integer<4>& value = plain.lane[lane].c[0];
      value.word[3] |= u64{random.bytes(0)[size]} << 62;
      write_integer(value, string + (squared ? size : 0), Endian::little);
    }
    pack.retire(found);
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
