// Legendre symbols in eight lanes, by a variant of the division steps in Bernstein and Yang, "Fast
// constant-time gcd computation and modular inversion". It adds where they subtract, so that both
// operands stay positive and quadratic reciprocity holds.
#pragma once

#include "kernels/targets/ifma/ifma_limbs.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// Runs (f, g) from (p, x) towards (1, 1), keeping the sign that relates (g / f) to (x / p). No
/// bound on the steps is known, and 0 never gets there, so a lane may be left undecided.
template <class Prime>
class DivisionSteps {
 public:
  using Operand = Limbs<Prime>;

  /// `x` is canonical.
  PM_NOINLINE explicit DivisionSteps(const Operand& x) : g_(x) {
    for (unsigned j = 0; j < Operand::count; ++j) f_.limb[j] = Operand::modulus(j);
    for (unsigned round = 0; round < rounds; ++round) run_round();
  }

  PM_INLINE u8 decided() const {
    Vector excess = f_.limb[0] - 1;
    for (unsigned j = 1; j < Operand::count; ++j) excess |= f_.limb[j];
    return _mm512_testn_epi64_mask(__m512i(excess), __m512i(excess));
  }

  /// Means something only in the decided lanes.
  PM_INLINE u8 is_square() const {
    const Vector flips = swaps_ ^ halvings_ ^ (halvings_ >> 1);
    return _mm512_testn_epi64_mask(__m512i(flips), __m512i(broadcast(2)));
  }

 private:
  /// A step uses up one bit of the lowest limb, and the last reads three.
  static constexpr unsigned round_steps = limb_bits - 2;
  /// About 99 in 100 values need no more than 3.1 steps for each bit.
  static constexpr unsigned rounds = divide_up(Modulus<Prime>::bits * 31 / 10, round_steps);

  /// A new operand is (of_f f + of_g g) / 2^round_steps, with of_f + of_g <= 2^round_steps.
  struct Factors {
    Vector of_f;
    Vector of_g;
  };

  PM_INLINE void run_round() {
    Vector f = f_.limb[0];
    Vector g = g_.limb[0];
    Factors for_f{broadcast(1), Vector{}};
    Factors for_g{Vector{}, broadcast(1)};
    for (unsigned step = 0; step < round_steps; ++step) {
      const u8 odd = ~_mm512_testn_epi64_mask(__m512i(g), __m512i(broadcast(1)));
      const u8 swap = odd & _mm512_movepi64_mask(__m512i(lead_));
      swaps_ = blend(swap, swaps_ ^ (f & g), swaps_);
      lead_ = blend(swap, -lead_, lead_) - 1;
      const auto advance = [&](Vector& first, Vector& second) {
        const Vector sum = blend(odd, second + first, second);
        first = blend(swap, second, first);
        second = sum;
      };
      advance(f, g);
      advance(for_f.of_f, for_g.of_f);
      advance(for_f.of_g, for_g.of_g);
      g >>= 1;
      for_f = {for_f.of_f + for_f.of_f, for_f.of_g + for_f.of_g};
      halvings_ ^= f;
    }
    const Operand next_f = combined(for_f);
    g_ = combined(for_g);
    f_ = next_f;
  }

  PM_INLINE Operand combined(const Factors& by) const {
    Vector column[Operand::count + 1] = {};
    PM_UNROLL
    for (unsigned j = 0; j < Operand::count; ++j) {
      column[j] = add_low(add_low(column[j], by.of_f, f_.limb[j]), by.of_g, g_.limb[j]);
      column[j + 1] =
          add_high(add_high(column[j] >> limb_bits, by.of_f, f_.limb[j]), by.of_g, g_.limb[j]);
    }
    Operand result;
    PM_UNROLL
    for (unsigned j = 0; j < Operand::count; ++j) {
      result.limb[j] = (((column[j] & limb_mask) >> round_steps) |
                        (column[j + 1] << (limb_bits - round_steps))) &
                       limb_mask;
    }
    return result;
  }

  Operand f_;
  Operand g_;
  Vector lead_ = broadcast(-1);  ///< Roughly how many bits longer g is than f.
  Vector swaps_{};               ///< Bit 1 is the sign from reciprocity.
  Vector halvings_{};            ///< Bits 1 and 2 together give that from the symbols (2 / f).
};

}  // namespace pointmill::kernels::inline PM_TARGET
