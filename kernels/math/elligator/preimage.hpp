// A round of Tibouchi's "Elligator Squared: Uniform Points on Elliptic Curves of Prime Order as
// Uniform Random Strings" over the simplified SWU map f: draw u, then try for a uniform v with
// f(u) + f(v) = S. A point has up to four preimages, and two coins pick one of four places; an
// empty place fails the round, which is what makes all pairs equally likely. Not constant-time.
#pragma once

#include "kernels/math/field/legendre.hpp"
#include "kernels/math/hash/maps.hpp"
#include "kernels/math/random/draws.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// How a string holds each coefficient of u and v.
template <class Curve>
inline constexpr ChunkFormat string_chunk =
    Curve::family == Family::montgomery ? ChunkFormat{32, true}
                                        : ChunkFormat{Suite<Curve>::chunk_size};

/// Q = S - f(u) for each item of the round, in the round's order. No branch depends on S.
template <class F, class Curve>
struct RemainderTask {
  Round round;
  const StoredJacobian<Curve>* lifted;
  StoredJacobian<Curve>* out;

  PM_FN void operator()(size_t number) const {
    const RoundPack<F> pack(round, number);
    Chunks<F::degree> random[F::width];
    for (unsigned lane = 0; lane < F::width; ++lane)
      random[lane] = round.chunks<F::degree>(pack[lane], 0);
    constexpr ChunkFormat format = string_chunk<Curve>;
    const F u = chunks_to_field<F>([&](unsigned lane) { return random[lane].bytes(0); }, format);
    const Jacobian<F> s = load_point<F>([&](unsigned lane) { return lifted + pack[lane]; });
    store_point(
        add<typename Suite<Curve>::Isogenous, Timing::constant>(s, -onto_isogenous<Curve>(u)), out,
        pack.places());
  }
};

/// With s = Z v^2 or its inverse, the map's equation for the x of a point is s^2 - e s - e = 0.
template <class Curve, FieldLanes F>
struct MapEquation {
  F e;
  F discriminant;

  PM_INLINE explicit MapEquation(const F& x)
      : e((x * constant<F, Suite<Curve>::Sswu::minus_a_over_b>()) - one<F>()),
        discriminant(e * (e + times<4>(one<F>()))) {}
};

/// Returns 2 s for the root that the coin picks.
template <class Curve, FieldLanes F>
PM_FN Root<F> solve_for_s_var(const Affine<F>& q, Mask<F> other_root) {
  const auto [e, discriminant] = MapEquation<Curve, F>(q.x);
  const Root<F> root = sqrt(discriminant);
  // A double root has only one place.
  return {e + negate_where(other_root, root.value),
          root.found & ~(q.infinity | is_zero_var(e) | (other_root & is_zero_var(root.value)))};
}

/// v^2 is s / Z or 1 / (s Z), so both branches of the map have a v, or neither. s is not 0.
template <class Curve, FieldLanes F>
PM_FN Mask<F> has_v_var(const F& twice_s) {
  return is_nonzero_square_var(times<2>(twice_s) * constant<F, Suite<Curve>::Sswu::z>());
}

/// The preimage v, with the sign of y, on the branch of the map that the coin picks.
template <class Curve, FieldLanes F>
PM_FN Root<F> solve_for_v(const F& twice_s, const F& y, Mask<F> other_branch) {
  using Sswu = typename Suite<Curve>::Sswu;
  const F two = times<2>(one<F>());
  const Root<F> v = sqrt_ratio<Sswu>(select(other_branch, two, twice_s),
                                     select(other_branch, twice_s, two) * constant<F, Sswu::z>());
  return {with_sign_of<Signs::rfc>(y, v.value), v.found};
}

/// A round's chunks are u, then the coins, then the padding of v.
template <FieldLanes F, class ItemOf>
PM_FN Mask<F> coin(const Round& round, const ItemOf& item_of, unsigned which) {
  return Mask<F>::where([&](unsigned lane) {
    return (round.draws.block(item_of(lane), F::degree, round.number).word[0] >> which) & 1;
  });
}

/// Half of the tries have no first square root, which a Legendre symbol shows for far less. The
/// others are listed, by their places in the round.
template <class F, class Curve>
struct DiscriminantTask {
  size_t count;
  const StoredAffine<Curve>* remainders;
  u32* survivors;

  PM_FN void operator()(size_t number) const {
    const Pack<F> pack(number, count);
    const F discriminant = MapEquation<Curve, F>(load_point(remainders, pack).x).discriminant;
    const Mask<F> solvable = is_nonzero_square_var(discriminant) | is_zero_var(discriminant);
    for (unsigned lane = 0; lane < F::width; ++lane)
      survivors[pack[lane]] = solvable[lane] ? static_cast<u32>(pack[lane]) : no_entry;
  }
};

/// The first square root, for `count` survivors. 2 s replaces each remainder's x. Those with no
/// second root, again half, are taken off the list.
template <class F, class Curve>
struct QuadraticTask {
  Round round;
  u32* survivors;
  size_t count;
  StoredAffine<Curve>* remainders;

  PM_FN void operator()(size_t number) const {
    const Pack<F> pack(number, count);
    u32 place[F::width];
    for (unsigned lane = 0; lane < F::width; ++lane) place[lane] = survivors[pack[lane]];
    const Root<F> twice_s = solve_for_s_var<Curve>(
        load_point<F>([&](unsigned lane) { return remainders + place[lane]; }),
        coin<F>(round, [&](unsigned lane) { return round.items[place[lane]]; }, 0));
    store(twice_s.value, [&](unsigned lane) { return &remainders[place[lane]].x; });
    const Mask<F> solvable = twice_s.found & has_v_var<Curve>(twice_s.value);
    for (unsigned lane = 0; lane < F::width; ++lane) {
      if (!solvable[lane]) survivors[pack[lane]] = no_entry;
    }
  }
};

/// The second square root, for `count` survivors. Writes the strings of those that succeed, and
/// takes them off the round's list.
template <class F, class Curve>
struct PreimageTask {
  static constexpr size_t chunk_size = Suite<Curve>::chunk_size;
  static_assert(F::degree == 1 || chunk_size == sizeof(Block), "chunks are drawn a block apart");
  static constexpr size_t element_size = F::degree * chunk_size;

  Round round;
  const u32* survivors;
  size_t count;
  const StoredAffine<Curve>* remainders;
  u8* strings;

  PM_FN void operator()(size_t number) const {
    const Pack<F> pack(number, count);
    const auto place = [&](unsigned lane) { return survivors[pack[lane]]; };
    u32 item[F::width];
    for (unsigned lane = 0; lane < F::width; ++lane) item[lane] = round.items[place(lane)];
    const Root<F> v =
        solve_for_v<Curve>(load<F>([&](unsigned lane) { return &remainders[place(lane)].x; }),
                           load<F>([&](unsigned lane) { return &remainders[place(lane)].y; }),
                           coin<F>(round, [&](unsigned lane) { return item[lane]; }, 1));

    Chunks<F::degree> padding[F::width] = {};
    for (unsigned lane = 0; lane < F::width; ++lane) {
      if (v.found[lane]) padding[lane] = round.chunks<F::degree>(item[lane], F::degree + 1);
    }
    const Integers<F> excess = to_integers(
        chunks_to_field<F>([&](unsigned lane) { return padding[lane].bytes(0); }, {chunk_size}));
    const Integers<F> plain = to_integers(v.value);
    for (unsigned lane = 0; lane < F::width; ++lane) {
      if (v.found[lane] &&
          write_string(item[lane], padding[lane], excess.lane[lane], plain.lane[lane])) {
        round.items[place(lane)] = no_entry;
      }
    }
  }

  /// u as it was drawn, then each coefficient c of v as W - (W mod p) + c for a random W. Returns
  /// false if that overflows, which has a chance below 2^-128.
  PM_FN bool write_string(size_t item, const Chunks<F::degree>& padding, const Stored<F>& excess,
                          const Stored<F>& v) const {
    constexpr unsigned words = chunk_size / 8;
    u8* const string = strings + (2 * element_size * item);
    memcpy(string, round.chunks<F::degree>(item, 0).bytes(0), element_size);
    bool fits = true;
    for (unsigned k = 0; k < F::degree; ++k) {
      Integer<words> chunk =
          read_integer<words>(padding.bytes(k), Endian::big) - resized<words>(excess.c[k]);
      fits = add_to(chunk, resized<words>(v.c[k])) == 0 && fits;
      write_integer(chunk, string + element_size + (k * chunk_size), Endian::big);
    }
    return fits;
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
