// Elligator Squared on GLS254: a string is two elements w and w', and stands for the one of
// f(w) + f(w') and f(w) + f(w') + T that is in the subgroup.
//
// Apart from a solver's table, nothing here but a round's verdict steers a branch or an address.
#pragma once

#include "kernels/common/secrets.hpp"
#include "kernels/small_characteristic/gls254/lane_draws.hpp"
#include "kernels/small_characteristic/gls254/storage.hpp"
#include "kernels/small_characteristic/gls254/svdw.hpp"

namespace pointmill::kernels::inline PM_TARGET::binary {

/// w0, w1, w'0 and w'1. Each bit 127 is random.
struct UniformString {
  Bits part[4];
};

/// The map's arguments for the strings of pack n go to entries 2 n and 2 n + 1.
template <class B>
struct ArgumentsTask {
  const u8* strings;
  size_t count;
  Element<B>* out;

  PM_FN void operator()(size_t number) const {
    const Pack<B> pack(number, count);
    const auto at = [&](unsigned lane) { return strings + (pack[lane] * sizeof(UniformString)); };
    for (unsigned k = 0; k < 2; ++k) {
      out[(2 * number) + k] = map_argument(without_top_bits(gather_element<B>(at, k)));
    }
  }
};

/// Moving each image into the subgroup first spares the sum an inversion. A sender chooses the
/// strings, so the two may be equal or opposite.
template <class B>
struct DecodeTask {
  const Element<B>* c;
  const Element<B>* over_c;
  Solver solver;
  LambdaProjective<B>* out;

  PM_FN void operator()(size_t number) const {
    const auto term = [&](size_t i) {
      return in_subgroup(svdw_map<Gls254>(c[i], over_c[i], solver));
    };
    out[number] = sum_of(term(2 * number), term((2 * number) + 1));
  }
};

/// What a round draws besides w.
template <class B>
struct Coins {
  Mask<B> shift;        ///< Encode P + T, not P. Else every f(w) + f(w') would be in the subgroup.
  Mask<B> second_pair;  ///< Else points with few preimages would be favoured.
};

/// A round's first task: draws w, and writes it into the string.
template <class B>
struct DrawTask {
  Round round;
  UniformString* strings;
  Element<B>* c;
  Coins<B>* coins;

  PM_FN void operator()(size_t number) const {
    const RoundPack<B> pack(round, number);
    const auto drawn = LaneDraws<B>::of(round.draws, pack, for_round, round.number);
    scatter_element(drawn.element, [&](unsigned lane) { return strings[pack[lane]].part; }, 0);
    c[number] = map_argument(without_top_bits(drawn.element));
    coins[number] = {drawn.coin(0), drawn.coin(1)};
  }
};

/// Its second: Q = P - f(w), or that plus T.
template <class B>
struct DifferenceTask {
  Round round;
  const StoredPoint* points;
  const Element<B>* c;
  const Element<B>* over_c;
  const Coins<B>* coins;
  Solver solver;
  LambdaProjective<B>* out;

  PM_FN void operator()(size_t number) const {
    const RoundPack<B> pack(round, number);
    const LambdaAffine<B> image =
        shifted(svdw_map<Gls254>(c[number], over_c[number], solver), coins[number].shift);
    out[number] = sum_of(gather_point<B>([&](unsigned lane) { return points[pack[lane]].part; }),
                         {image.x, image.lambda + One{}});
  }
};

/// Its third: retires the items whose Q has the chosen pair of preimages, and parks w'^2 + w' in
/// their strings.
template <class B>
struct VerdictTask {
  Round round;
  const LambdaProjective<B>* differences;
  const Element<B>* over_z;
  const Coins<B>* coins;
  UniformString* strings;

  PM_FN void operator()(size_t number) const {
    const RoundPack<B> pack(round, number);
    const PreimagePair<B> pair = preimage_pair<Gls254>(affine(differences[number], over_z[number]),
                                                       coins[number].second_pair);
    scatter_element(pair.alpha, [&](unsigned lane) { return strings[pack[lane]].part; }, 1);
    pack.retire({declassified(pair.found.bits)});
  }
};

/// After the last round: solves for w', once for each item, and draws the root and the top bits.
template <class B>
struct RootTask {
  Draws draws;
  size_t count;
  Solver solver;
  UniformString* strings;

  PM_FN void operator()(size_t number) const {
    const Pack<B> pack(number, count);
    const auto at = [&](unsigned lane) { return strings[pack[lane]].part; };
    const auto drawn = LaneDraws<B>::of(draws, pack, for_root, 0);
    const Element<B> root = solve_quadratic(gather_element<B>(at, 1), solver) + drawn.coin(0);
    const Element<B> top_bits = drawn.element + without_top_bits(drawn.element);
    scatter_element(canonical(root) + top_bits, at, 1);
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET::binary
