// Solving s^2 + s = c, by squarings in constant time or by a table.
#pragma once

#include "kernels/small_characteristic/gls254/element.hpp"

namespace pointmill::kernels::inline PM_TARGET::binary {

/// The linear map at the heart of the solver: e + e^16 + e^256 + ..., with (m + 1) / 4 terms in
/// GF(2^m).
struct BySquarings {
  template <class B>
  PM_INLINE B operator()(const B& e) const {
    B sum = e;
    PM_NO_UNROLL
    for (unsigned term = 1; term < (B::Field::degree + 1) / 4; ++term) {
      sum = squared_times(sum, 4) + e;
    }
    return sum;
  }
};

/// The same map on `Subfield`: by `table`, at addresses that depend on the argument, or by
/// squarings if that is null.
struct Solver {
  static constexpr unsigned argument_bits = 128;
  /// Entry 256 i + v is the image of the byte v in place i.
  static constexpr unsigned table_size = 256 * (argument_bits / 8);
  const Bits* table = nullptr;

  template <class W>
  PM_FN Subfield<W> operator()(const Subfield<W>& e) const {
    if (table == nullptr) return BySquarings{}(e);
    Bits images[W::width];
    for (unsigned lane = 0; lane < W::width; ++lane) {
      const u64 words[] = {W::lane(e.low, lane), W::lane(e.high, lane)};
      Bits sum{};
      PM_UNROLL
      for (unsigned i = 0; i < argument_bits / 8; ++i) {
        add_bits(sum, table[(256 * i) + ((words[i / 8] >> (8 * (i % 8))) & 0xff)]);
      }
      images[lane] = sum;
    }
    return Subfield<W>::gather([&](unsigned lane) { return images + lane; });
  }

  PM_INLINE static void add_bits(Bits& sum, const Bits& term) {
    sum = {sum.word[0] ^ term.word[0], sum.word[1] ^ term.word[1]};
  }
};

/// The root of s^2 + s = c whose s0 has bit 0 clear. Means nothing unless Tr(c) = 0.
template <class B, class Sum>
PM_FN Element<B> solve_quadratic(const Element<B>& c, const Sum& sum) {
  const B both = c.c0 + c.c1;
  const B s0 = sum(c.c0 + square(square(both) + c.c1));
  return {s0, square(s0) + s0 + both};
}

/// The images of the powers of X.
template <class B>
struct SolverBasisTask {
  Bits* basis;

  PM_FN void operator()(size_t number) const {
    const Pack<B> pack(number, Solver::argument_bits);
    Bits powers[B::width] = {};
    for (unsigned lane = 0; lane < B::width; ++lane) {
      powers[lane].word[pack[lane] / 64] = u64{1} << (pack[lane] % 64);
    }
    const B image = BySquarings{}(B::gather([&](unsigned lane) { return powers + lane; }));
    image.scatter([&](unsigned lane) { return basis + pack[lane]; });
  }
};

struct SolverTableTask {
  const Bits* basis;
  Bits* table;

  PM_FN void operator()(size_t entry) const {
    Bits sum{};
    for (unsigned bit = 0; bit < 8; ++bit) {
      if (((entry >> bit) & 1) != 0) Solver::add_bits(sum, basis[(8 * (entry / 256)) + bit]);
    }
    table[entry] = sum;
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET::binary
