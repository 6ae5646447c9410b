// Miller loops of the optimal ate pairing. Their values are right up to factors in proper
// subfields of Fp12, which the final exponentiation removes.
#pragma once

#include "kernels/math/curve/endomorphisms.hpp"
#include "kernels/math/pairing/fp12.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// What the loop multiplies a point of G2 by, lowest digit first, less the leading 1.
struct LoopDigits {
  std::int8_t digit[66];
  unsigned count;
};

/// |z| in binary on BLS12 curves, and 6 z + 2 in non-adjacent form on BN curves.
template <class Curve>
constexpr LoopDigits loop_digits() {
  constexpr bool is_bn = Curve::family == Family::bn;
  static_assert(!is_bn || !Curve::z_is_negative);
  constexpr Integer<1> z{{Curve::z_magnitude}};
  Integer<2> k = is_bn ? (z * Integer<1>{{6}}) + Integer<2>{{2}} : resized<2>(z);
  LoopDigits digits{};
  for (; bit_length(k) > 1; k = k >> 1) {
    const bool negative = is_bn && k.word[0] % 4 == 3;
    digits.digit[digits.count++] = static_cast<std::int8_t>(negative ? -1 : i64{bit_at(k, 0)});
    if (negative) k = k + Integer<2>{{1}};
  }
  return digits;
}

/// A line on the twist, evaluated at a point of G1: low + middle w^s + high w^3, where s is 2 if
/// the twist multiplies, and otherwise 1.
template <class F>
struct Line {
  F low;
  F middle;
  F high;
};

/// The state of one pair (P, Q) in each lane. T, a multiple of Q, is (x / z, y / z), with
/// magnitudes of 13 or less. As Q has order r, it never meets infinity, Q or -Q in an addition.
template <class Pairing, class Fp>
class MillerPair {
  using F = Fp2<Fp>;
  using Six = Fp6<Pairing, Fp>;

 public:
  /// The lanes in `idle` may hold anything, and their lines are 1.
  PM_FN MillerPair(const Affine<Fp>& p, const Affine<F>& q, Mask<Fp> idle)
      : x_(q.x), y_(q.y), z_(one<F>()), p_(p), q_(q), idle_(idle | p.infinity | q.infinity) {}

  /// Doubles T. Costello, Lange and Naehrig's formulas, scaled by 4. Cost: 2M + 7S, and 4
  /// products in Fp; one M more if the twist divides.
  PM_NOINLINE Line<F> tangent() {
    const F xx = square(x_);
    const F yy = square(y_);
    const F zz = square(z_);
    const F xy2 = square(x_ + y_) - xx - yy;
    const F yz2 = square(y_ + z_) - yy - zz;
    const F e = times_3b(zz);
    const F e3 = times<3>(e);
    x_ = xy2 * (yy - e3);
    y_ = square(yy + e3) - times<12>(square(e));
    z_ = times<4>(yy) * yz2;
    return evaluated(yz2, times<-3>(xx), yy - e);
  }

  /// What a chord adds to T. The last two follow the loop of a BN curve.
  enum class Term : u8 { q, minus_q, psi_q, minus_psi_squared_q };

  PM_NOINLINE Line<F> chord(Term term) {
    if (term == Term::q) return add(q_);
    Affine<F> other = q_;
    if constexpr (Pairing::G2::family == Family::bn) {
      if (term != Term::minus_q) other = psi<typename Pairing::G2>(other);
      if (term == Term::minus_psi_squared_q) other = psi<typename Pairing::G2>(other);
    }
    if (term != Term::psi_q) other.y = -other.y;
    return add(other);
  }

 private:
  /// 3 b a, for the twist's b. Magnitude 24 or less.
  PM_INLINE static F times_3b(const F& a) {
    if constexpr (Pairing::twist_multiplies) {
      return times<3 * static_cast<int>(Pairing::G1::b.c[0].word[0])>(Six::times_xi(a));
    } else {
      return times<3>(a) * constant<F, Pairing::G2::b>();
    }
  }

  /// Adds `q` to T. Cost: 11M + 2S, and 4 products in Fp.
  PM_NOINLINE Line<F> add(const Affine<F>& q) {
    const F rise = (q.y * z_) - y_;
    const F run = (q.x * z_) - x_;
    const F run2 = square(run);
    const F run3 = run2 * run;
    const F scaled_x = x_ * run2;
    const F h = (z_ * square(rise)) - run3 - times<2>(scaled_x);
    x_ = run * h;
    y_ = (rise * (scaled_x - h)) - (y_ * run3);
    z_ = z_ * run3;
    return evaluated(run, -rise, (rise * q.x) - (run * q.y));
  }

  /// The line `of_y` y + `of_x` x + `rest`, where P lies on the twist.
  PM_INLINE Line<F> evaluated(const F& of_y, const F& of_x, const F& rest) const {
    Line<F> line = Pairing::twist_multiplies ? Line<F>{rest, of_x * p_.x, of_y * p_.y}
                                             : Line<F>{of_y * p_.y, of_x * p_.x, rest};
    if (any(idle_)) make_idle(line);
    return line;
  }

  PM_NOINLINE void make_idle(Line<F>& line) const {
    line = {select(idle_, one<F>(), line.low), select(idle_, zero<F>(), line.middle),
            select(idle_, zero<F>(), line.high)};
  }

  F x_;
  F y_;
  F z_;
  Affine<Fp> p_;
  Affine<F> q_;
  Mask<Fp> idle_;
};

template <class Pairing, class F>
PM_NOINLINE Fp12<Pairing, typename F::Base> value_of(const Line<F>& a) {
  if constexpr (Pairing::twist_multiplies) {
    return {{a.low, a.middle, zero<F>()}, {zero<F>(), a.high, zero<F>()}};
  } else {
    return {{a.low, zero<F>(), zero<F>()}, {a.middle, a.high, zero<F>()}};
  }
}

/// The product of two lines. Cost: 6M.
template <class Pairing, class F>
PM_NOINLINE Fp12<Pairing, typename F::Base> value_of(const Line<F>& a, const Line<F>& b) {
  using Six = Fp6<Pairing, typename F::Base>;
  const F low = a.low * b.low;
  const F middle = a.middle * b.middle;
  const F high = a.high * b.high;
  const auto first = [&] { return low + Six::times_xi(high); };
  const auto low_middle = [&] {
    return Six::cross_terms(a.low, a.middle, b.low, b.middle, low, middle);
  };
  const auto low_high = [&] { return Six::cross_terms(a.low, a.high, b.low, b.high, low, high); };
  const auto middle_high = [&] {
    return Six::cross_terms(a.middle, a.high, b.middle, b.high, middle, high);
  };
  if constexpr (Pairing::twist_multiplies) {
    return {{first(), low_middle(), middle}, {zero<F>(), low_high(), middle_high()}};
  } else {
    return {{first(), middle, middle_high()}, {low_middle(), low_high(), zero<F>()}};
  }
}

/// The product of the loops of `count` fresh pairs, which share their squarings.
template <class Pairing, class Fp>
PM_FN Fp12<Pairing, Fp> miller_loops(MillerPair<Pairing, Fp>* pairs, unsigned count) {
  using Term = typename MillerPair<Pairing, Fp>::Term;
  static constexpr LoopDigits digits = loop_digits<typename Pairing::G1>();
  auto f = unit_value<Fp12<Pairing, Fp>>();
  const auto take_lines = [&](const auto& next_line) {
    PM_NO_UNROLL
    for (unsigned k = 0; k + 1 < count; k += 2) {
      multiply_by(f, value_of<Pairing>(next_line(pairs[k]), next_line(pairs[k + 1])));
    }
    if (count % 2 == 1) multiply_by(f, value_of<Pairing>(next_line(pairs[count - 1])));
  };
  const auto take_chords = [&](Term term) {
    take_lines([term](auto& pair) { return pair.chord(term); });
  };
  PM_NO_UNROLL
  for (unsigned bit = digits.count; bit-- > 0;) {
    if (bit + 1 < digits.count) f = square(f);
    take_lines([](auto& pair) { return pair.tangent(); });
    if (digits.digit[bit] != 0) take_chords(digits.digit[bit] > 0 ? Term::q : Term::minus_q);
  }
  if constexpr (Pairing::G1::family == Family::bn) {
    take_chords(Term::psi_q);
    take_chords(Term::minus_psi_squared_q);
  }
  if constexpr (Pairing::G1::z_is_negative) conjugate_in_place(f);
  return f;
}

}  // namespace pointmill::kernels::inline PM_TARGET
