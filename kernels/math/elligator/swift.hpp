// ElligatorSwift as BIP 324 defines it, after Chavez-Saab, Rodriguez-Henriquez and Tibouchi,
// "SwiftEC". A string is u, then t. They give x, and the parity of t is the parity of y.
#pragma once

#include "kernels/api/hash_steps.hpp"
#include "kernels/common/secrets.hpp"
#include "kernels/math/curve/fixed_base.hpp"
#include "kernels/math/field/legendre.hpp"
#include "kernels/math/hash/signs.hpp"
#include "kernels/math/hash/to_field.hpp"
#include "kernels/math/random/draws.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// Needs y^2 = x^3 + b, of prime order, and p = 3 modulo 4. So x^3 + b is never 0.
template <class Curve>
concept HasSwift = requires { Suite<Curve>::swift_cube_roots; };

inline constexpr size_t swift_element_size = 32;
inline constexpr size_t swift_string_size = 2 * swift_element_size;

/// (sqrt(-3) - 1) / 2 for 0, and its square for 1.
template <class Curve, FieldLanes F>
PM_INLINE F cube_root_of_one(unsigned which) {
  return constant<F, Suite<Curve>::swift_cube_roots>(which);
}

/// d^3 (x^3 + b), for x = n / d.
template <class Curve, FieldLanes F>
PM_FN F scaled_right_side(const F& n, const F& d) {
  return sum_of_products(square(n), n, square(d), d * constant<F, Curve::b>());
}

/// BIP 324's `XSwiftEC`, with y. Cost: two Legendre symbols, and one exponentiation that gives both
/// the root and the division.
template <class Curve, FieldLanes F>
PM_FN Affine<F> swift_decode_var(F u, const F& t) {
  u = select(is_zero_var(u), one<F>(), u);
  F s = square(select(is_zero_var(t), one<F>(), t));
  const F g = right_side<Curve>(u);
  s = select(is_zero_var(g + s), times<4>(s), s);
  const F sum = g + s;

  // The candidates, in order: x3 = u - sum^2 / (3 s u^2), x2 = n2 / sum, and x1 = -x2 - u.
  const F d3 = times<3>(s) * square(u);
  const F n3 = (d3 * u) - square(sum);
  const F n2 =
      u * sum_of_products(cube_root_of_one<Curve, F>(0), s, cube_root_of_one<Curve, F>(1), g);
  const Mask<F> third = is_nonzero_square_var(scaled_right_side<Curve>(n3, d3) * d3);
  F n = n3;
  if (!all(third)) {
    const Mask<F> second = is_nonzero_square_var(scaled_right_side<Curve>(n2, sum) * sum);
    n = select(third, n3, select(second, n2, -n2 - (u * sum)));
  }
  const F d = select(third, d3, sum);

  const F right = scaled_right_side<Curve>(n, d);
  const F dd = square(d);
  const F root = inverse_root(right * dd * d);
  const F y = right * root;
  return {n * (y * root * dd), with_sign_of<Signs::rfc>(t, y), {}};
}

template <class F, class Curve>
struct SwiftDecodeTask {
  const u8* strings;
  size_t count;
  StoredAffine<Curve>* out;

  PM_FN void operator()(size_t number) const {
    const Pack<F> pack(number, count);
    const auto element = [&](size_t offset) {
      return chunks_to_field<F>(
          [&](unsigned lane) { return strings + (pack[lane] * swift_string_size) + offset; },
          {swift_element_size});
    };
    store_point(swift_decode_var<Curve>(element(0), element(swift_element_size)), out, pack);
  }
};

template <Timing T, FieldLanes F>
PM_FN Mask<F> is_nonzero_square(const F& a) {
  if constexpr (T == Timing::variable) {
    return is_nonzero_square_var(a);
  } else {
    return is_square(a) & ~is_zero(a);
  }
}

/// BIP 324's `XSwiftECInv`: one of the eight cases of a t that gives x with this u. It exists if
/// both tests pass, and each passes half of the time.
template <class Curve, FieldLanes F>
struct SwiftInverse {
  F x;
  F u;
  Mask<F> other_root;  ///< Bit 0 of the case.
  Mask<F> as_x3;       ///< Bit 1: x is the candidate x3, and not x1 or x2.
  Mask<F> negated;     ///< Bit 2.

  template <Timing T>
  PM_FN Mask<F> first_test() const {
    // If -x - u were on the curve too, all three candidates would be, and x3 would be taken.
    return is_nonzero_square<T>(select(as_x3, x - u, -right_side<Curve>(-x - u))) & ~is_zero(u);
  }

  template <Timing T>
  PM_FN Mask<F> second_test() const {
    const F q = discriminant();
    // A double root has only one case.
    return is_nonzero_square<T>(select(as_x3, q, -right_side<Curve>(u) * quadratic_form())) |
           (as_x3 & ~other_root & is_zero(q));
  }

  /// Means something where both tests pass. No branch depends on an operand.
  PM_FN F solve() const {
    // w^2 = n / d. The d^3 makes w the root that is itself a square, as the BIP's is.
    const F n = select(as_x3, x - u, -right_side<Curve>(u));
    const F d = select(as_x3, one<F>(), quadratic_form());
    const F nd = n * d;
    const F root = inverse_root(nd * square(d));
    const F half = constant<F, Suite<Curve>::swift_half>();
    const F v = select(as_x3, ((sqrt(discriminant()).value * square(root)) - u) * half, x);
    const F turn = select(other_root, cube_root_of_one<Curve, F>(1), cube_root_of_one<Curve, F>(0));
    return negate_where(other_root ^ negated, nd * root * ((u * turn) - v));
  }

  PM_FN F quadratic_form() const { return square(x + u) - (x * u); }

  PM_FN F discriminant() const {
    const F s = x - u;
    return -s * (times<4>(right_side<Curve>(u)) + (times<3>(s) * square(u)));
  }
};

/// The tries of a round that are still open. Until a try succeeds, its string holds u and the case.
template <class F, class Curve>
struct SwiftTries {
  Round round;
  u32* places;  ///< In the round's list.
  size_t count;
  const StoredAffine<Curve>* points;
  u8* strings;

  PM_FN u32& item(size_t at) const { return round.items[places[at]]; }
  PM_FN u8* string(size_t at) const { return strings + (item(at) * swift_string_size); }

  PM_FN SwiftInverse<Curve, F> inverse(const Pack<F>& pack) const {
    const auto case_bit = [&](unsigned bit) {
      return Mask<F>::where(
          [&](unsigned lane) { return (string(pack[lane])[swift_element_size] >> bit) & 1; });
    };
    return {
        load<F>([&](unsigned lane) { return &points[item(pack[lane])].x; }),
        chunks_to_field<F>([&](unsigned lane) { return string(pack[lane]); }, {swift_element_size}),
        case_bit(0), case_bit(1), case_bit(2)};
  }

  PM_FN void keep(const Pack<F>& pack, Mask<F> passed) const {
    const Mask<F> verdict = declassified(passed);
    for (unsigned lane = 0; lane < F::width; ++lane) {
      if (!verdict[lane]) places[pack[lane]] = no_entry;
    }
  }
};

/// Draws u and one of the eight cases. A case with no t fails the try, and the next draws a new u:
/// that makes all strings of a point equally likely. Infinity has no string, and gets zeros.
template <class F, class Curve, Timing T>
struct SwiftDrawTask {
  SwiftTries<F, Curve> tries;

  PM_FN void operator()(size_t at) const {
    const Round& round = tries.round;
    tries.places[at] = static_cast<u32>(at);
    if (T == Timing::variable && tries.points[tries.item(at)].is_infinity_var()) {
      round.items[at] = tries.places[at] = no_entry;
      return;
    }
    const Block random = round.draws.block(tries.item(at), 0, round.number);
    memcpy(tries.string(at), random.word, swift_element_size + 1);
  }
};

template <class F, class Curve, Timing T>
struct SwiftTestTask {
  SwiftTries<F, Curve> tries;
  bool second;

  PM_FN void operator()(size_t number) const {
    const Pack<F> pack(number, tries.count);
    const SwiftInverse<Curve, F> inverse = tries.inverse(pack);
    tries.keep(pack, second ? inverse.template second_test<T>() : inverse.template first_test<T>());
  }
};

/// Writes t, with the parity of y, and takes the items off the round's list.
template <class F, class Curve>
struct SwiftSolveTask {
  SwiftTries<F, Curve> tries;

  PM_FN void operator()(size_t number) const {
    const Pack<F> pack(number, tries.count);
    const F y = load<F>([&](unsigned lane) { return &tries.points[tries.item(pack[lane])].y; });
    const Integers<F> t = to_integers(with_sign_of<Signs::rfc>(y, tries.inverse(pack).solve()));
    for (unsigned lane = 0; lane < F::width; ++lane)
      write_integer(t.lane[lane].c[0], tries.string(pack[lane]) + swift_element_size, Endian::big);
    for (unsigned lane = 0; lane < F::width; ++lane) tries.item(pack[lane]) = no_entry;
  }
};

/// Draws a big-endian secret for each item of the round, and multiplies the generator by it. The
/// only branch is on whether it is in [1, r), which fails with a chance below 2^-127.
template <class F, class Curve>
struct SecretKeyTask {
  Round round;
  const StoredAffine<Curve>* table;
  u8* secrets;
  StoredJacobian<Curve>* public_keys;

  PM_FN void operator()(size_t number) const {
    constexpr Integer<4> order = Curve::order;
    const RoundPack<F> pack(round, number);
    Integer<4> k[F::width];
    for (unsigned lane = 0; lane < F::width; ++lane) {
      memcpy(k[lane].word, round.draws.block(pack[lane], 0, round.number).word, secret_key_size);
      write_integer(k[lane], secrets + (pack[lane] * secret_key_size), Endian::big);
    }
    store_point(
        add_fixed_multiple<Curve, Timing::constant>(infinity<F>(), table, 8 * secret_key_size, k),
        [&](unsigned lane) { return public_keys + pack[lane]; });
    Mask<F> in_range;
    for (unsigned lane = 0; lane < F::width; ++lane)
      in_range.bits |= (u32{k[lane] < order} & u32{!is_zero(k[lane])}) << lane;
    pack.retire(declassified(in_range));
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
