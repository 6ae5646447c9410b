// Powers with fixed, public exponents, and inversion by them.
#pragma once

#include "kernels/math/field/addition_chain.hpp"
#include "kernels/math/field/elements.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// A sliding-window chain. Step 0 starts from its odd power; each later one squares, then
/// multiplies by its odd power.
template <unsigned N>
struct PowerChain {
  static constexpr unsigned window = N > 4 ? 5 : 4;
  static constexpr unsigned odd_powers = 1U << (window - 1);

  struct Step {
    std::uint16_t squarings;
    std::uint16_t odd_power;  ///< k stands for x^(2 k + 1).
  };
  Step step[(64 * N / window) + 1];
  unsigned steps;
  unsigned last_squarings;
};

/// `exponent` is not 0.
template <unsigned N>
constexpr PowerChain<N> chain_for(const Integer<N>& exponent) {
  constexpr unsigned window = PowerChain<N>::window;
  PowerChain<N> chain{};
  for (unsigned top = bit_length(exponent); top > 0;) {
    if (!bit_at(exponent, top - 1)) {
      --top;
      ++chain.last_squarings;
      continue;
    }
    unsigned low = top > window ? top - window : 0;
    while (!bit_at(exponent, low)) ++low;
    const u64 digit = bits_from(exponent, low) & ((u64{1} << (top - low)) - 1);
    chain.step[chain.steps++] = {static_cast<std::uint16_t>(chain.last_squarings + top - low),
                                 static_cast<std::uint16_t>(digit / 2)};
    chain.last_squarings = 0;
    top = low;
  }
  return chain;
}

/// a^(2^count), in place.
template <FieldLanes F>
PM_INLINE void square_repeatedly(F& a, unsigned count) {
  if constexpr (requires { a.square_in_place(count); }) {
    a.square_in_place(count);
  } else {
    PM_NO_UNROLL
    for (unsigned i = 0; i < count; ++i) a = square(a);
  }
}

template <FieldLanes F, unsigned N>
PM_NOINLINE F power(const F& a, const PowerChain<N>& chain) {
  F odd_power[PowerChain<N>::odd_powers];
  odd_power[0] = a;
  F result = square(a);
  PM_NO_UNROLL
  for (unsigned k = 1; k < PowerChain<N>::odd_powers; ++k) odd_power[k] = odd_power[k - 1] * result;
  result = odd_power[chain.step[0].odd_power];
  PM_NO_UNROLL
  for (unsigned i = 1; i < chain.steps; ++i) {
    square_repeatedly(result, chain.step[i].squarings);
    result = result * odd_power[chain.step[i].odd_power];
  }
  square_repeatedly(result, chain.last_squarings);
  return result;
}

/// a^((p - Less) / Divisor), rounded down.
template <u64 Less, u64 Divisor, FieldLanes F>
PM_INLINE F power_of_p(const F& a) {
  using Value = typename Modulus<typename F::Prime>::Value;
  static constexpr auto chain = chain_for((F::Prime::modulus - Value{{Less}}) / Divisor);
  return power(a, chain);
}

template <FieldLanes F>
PM_NOINLINE F follow_root_chain(const F& a) {
  static constexpr auto chain = F::Prime::root_chain;
  F slot[slots_of(F::Prime::root_chain)];
  slot[0] = a;
  PM_NO_UNROLL
  for (const ChainStep& step : chain) {
    F raised = slot[step.base];
    square_repeatedly(raised, step.squarings);
    slot[step.result] = raised * slot[step.factor];
  }
  return slot[chain.back().result];
}

/// The s in p - 1 = q 2^s, q odd.
template <class Prime>
inline constexpr unsigned two_adicity = trailing_zeros(Prime::modulus.word[0] - 1);

/// a^((q - 1) / 2), from which square roots start.
template <FieldLanes F>
PM_INLINE F root_power(const F& a) {
  if constexpr (requires { F::Prime::root_chain; }) {
    return follow_root_chain(a);
  } else {
    return power_of_p<1, u64{2} << two_adicity<typename F::Prime>>(a);
  }
}

/// 1 / a, or 0 for 0.
template <FieldLanes F>
PM_FN F inverse(const F& a) {
  if constexpr (F::degree > 1) {
    return conjugate(a) * inverse(norm(a));
  } else if constexpr (two_adicity<typename F::Prime> == 1) {
    return square(square(root_power(a))) * a;
  } else {
    return power_of_p<2, 1>(a);
  }
}

/// `a` is public, and not zero. Each target has its own for the prime field.
template <FieldLanes F>
  requires(F::degree == 2)
PM_FN F inverse_var(const F& a) {
  return conjugate(a) * inverse_var(norm(a));
}

}  // namespace pointmill::kernels::inline PM_TARGET
