// Tasks on vectors of scalars.
//
// A vector holds plain integers. Lanes load them as they are, so as x / R for the target's radix R,
// and a product with a constant that is a proper residue is again a plain integer.
#pragma once

#include "kernels/api/field_steps.hpp"
#include "kernels/math/codec/bytes.hpp"
#include "kernels/math/field/power.hpp"
#include "kernels/math/random/chacha.hpp"

namespace pointmill::kernels::inline PM_TARGET {

/// Below r: a plain integer, or a residue where a name or comment says so.
using Reduced = Integer<4>;

template <FieldLanes F, class Index>
PM_INLINE F load_at(const Reduced* vector, const Index& index) {
  return F::gather([&](unsigned lane) { return vector + index(lane); });
}

template <FieldLanes F, class Index>
PM_INLINE void store_at(const F& value, Reduced* vector, const Index& index,
                        Mask<F> mask = Mask<F>::every()) {
  value.scatter([&](unsigned lane) { return vector + index(lane); }, mask);
}

/// a 2^Exponent modulo r, for any a.
template <class Prime, int Exponent>
constexpr Reduced times_power_of_two(const Integer<4>& a) {
  constexpr Reduced factor = power_of_two<Prime, 256 + Exponent>;
  return Modulus<Prime>::product(a, factor);
}

/// Task t reads the scalars t * run to t * run + run - 1, and notes the first that is r or above.
template <class Prime>
struct ReadScalarsTask {
  const u8* bytes;
  ScalarFormat format;
  size_t count;
  size_t run;
  Reduced* out;
  size_t* first_unreduced;

  PM_FN void operator()(size_t number) const {
    constexpr Reduced r = Prime::modulus;
    const Endian endian =
        format.encoding == ScalarEncoding::big_endian ? Endian::big : Endian::little;
    size_t first = count;
    for (size_t i = number * run; i < count && i < (number + 1) * run; ++i) {
      Integer<4> k = read_integer<4>(bytes + (i * format.stride), endian);
      if (!(k < r)) {
        if (first == count) first = i;
        k = times_power_of_two<Prime, 0>(k);
      }
      out[i] =
          format.encoding == ScalarEncoding::montgomery ? times_power_of_two<Prime, -256>(k) : k;
    }
    first_unreduced[number] = first;
  }
};

template <class Prime>
struct WriteScalarsTask {
  const Reduced* in;
  ScalarEncoding encoding;
  u8* bytes;

  PM_FN void operator()(size_t i) const {
    Reduced k = in[i];
    if (encoding == ScalarEncoding::montgomery) k = times_power_of_two<Prime, 256>(k);
    write_integer(k, bytes + (i * scalar_size),
                  encoding == ScalarEncoding::big_endian ? Endian::big : Endian::little);
  }
};

/// Reduces 512 random bits for each scalar.
template <class Prime>
struct RandomScalarsTask {
  Key key;
  u64 first_position;
  Reduced* out;

  PM_FN void operator()(size_t i) const {
    constexpr Reduced r = Prime::modulus;
    constexpr u32 of_whole_scalars = 0xffffff;
    const Block random =
        Stream(key, Purpose::coefficients, of_whole_scalars, 0).block(first_position + i);
    Integer<4> halves[2];
    memcpy(halves, random.word, sizeof halves);
    out[i] = add_modulo(times_power_of_two<Prime, 0>(halves[0]),
                        times_power_of_two<Prime, 256>(halves[1]), r);
  }
};

template <FieldLanes F>
struct CombineTask {
  Operation operation;
  const Reduced* a;
  const Reduced* b;
  size_t count;
  Reduced* out;

  PM_FN void operator()(size_t number) const {
    const Pack<F> pack(number, count);
    const auto index = [&](unsigned lane) { return pack[lane]; };
    const F x = load_at<F>(a, index);
    const F y = load_at<F>(b, index);
    if (operation == Operation::multiply) {
      store_at(x * y * residue_power_of_two<F, 2 * F::radix_bits>(), out, index);
    } else {
      store_at(operation == Operation::add ? x + y : x - y, out, index);
    }
  }
};

template <FieldLanes F>
struct ScaleTask {
  const Reduced* in;
  Reduced factor_residue;
  Reduced addend;
  size_t count;
  Reduced* out;

  PM_FN void operator()(size_t number) const {
    const Pack<F> pack(number, count);
    const auto index = [&](unsigned lane) { return pack[lane]; };
    store_at((load_at<F>(in, index) * F::splat(factor_residue)) + F::splat(addend), out, index);
  }
};

/// Cuts a vector into chains that one lane each works along. `spacing` chains interleave, so that
/// neighbouring lanes touch neighbouring scalars.
struct Chains {
  size_t count;
  size_t length;
  size_t spacing;

  constexpr size_t size() const { return divide_up(count, length * spacing) * spacing; }
  /// `count` or above where the chain has ended.
  constexpr size_t index(size_t chain, size_t link) const {
    return ((((chain / spacing) * length) + link) * spacing) + (chain % spacing);
  }
};

/// One link of the chains that a pack works on.
template <FieldLanes F>
struct Link {
  size_t indices[F::width];  ///< 0 in the lanes that are not `live`.
  Mask<F> live;

  PM_FN Link(const Chains& chains, size_t pack_number, size_t link) {
    for (unsigned lane = 0; lane < F::width; ++lane) {
      const size_t index = chains.index((pack_number * F::width) + lane, link);
      indices[lane] = index < chains.count ? index : 0;
      live.bits |= u32{index < chains.count} << lane;
    }
  }
  PM_FN size_t operator()(unsigned lane) const { return indices[lane]; }
};

template <FieldLanes F>
struct PowersTask {
  Chains chains;
  Reduced first;  ///< The powers are residues if this is one.
  Reduced ratio_residue;
  Reduced step_residue;  ///< ratio^spacing.
  Reduced* out;

  PM_FN void operator()(size_t number) const {
    const Link<F> start(chains, number, 0);
    F value = F::splat(first);
    F squared = F::splat(ratio_residue);
    PM_NO_UNROLL
    for (size_t bit = 1; bit < chains.count; bit *= 2) {
      const auto set = Mask<F>::where([&](unsigned lane) { return (start(lane) & bit) != 0; });
      if (any(set)) value = select(set, value * squared, value);
      squared = squared * squared;
    }
    PM_NO_UNROLL
    for (size_t i = 0; i < chains.length; ++i) {
      const Link<F> link(chains, number, i);
      store_at(value, out, link, link.live);
      value = value * F::splat(step_residue);
    }
  }
};

/// Montgomery's trick along each chain.
template <FieldLanes F>
struct InvertTask {
  Chains chains;
  const Reduced* in;
  Reduced* out;

  PM_FN void operator()(size_t number) const {
    F product = one<F>();
    PM_NO_UNROLL
    for (size_t i = 0; i < chains.length; ++i) {
      const Link<F> link(chains, number, i);
      const F x = load_at<F>(in, link);
      store_at(product, out, link, link.live);
      product = product * select(link.live & ~is_zero(x), x, one<F>());
    }
    // The inverse of x / R would be stored as R^2 / x.
    const F over_radix = residue_power_of_two<F, 0>();
    F inverted = inverse(product) * over_radix * over_radix;
    PM_NO_UNROLL
    for (size_t i = chains.length; i-- > 0;) {
      const Link<F> link(chains, number, i);
      if (!any(link.live)) continue;
      const F x = load_at<F>(in, link);
      const Mask<F> invertible = link.live & ~is_zero(x);
      store_at(select(invertible, inverted * load_at<F>(out, link), x), out, link, link.live);
      inverted = inverted * select(invertible, x, one<F>());
    }
  }
};

/// One task for each row, in single integers: rows differ too much in length to share lanes.
template <class Prime>
struct MatrixRowTask {
  const u32* row_starts;
  const u32* columns;
  const Reduced* values;
  const Reduced* x;
  Reduced factor;  ///< Times 2^512, which the two products divide by.
  Reduced* out;

  PM_FN void operator()(size_t row) const {
    constexpr Reduced r = Prime::modulus;
    Reduced sum{};
    for (u32 i = row_starts[row]; i < row_starts[row + 1]; ++i) {
      sum = add_modulo(sum, Modulus<Prime>::product(values[i], x[columns[i]]), r);
    }
    out[row] = Modulus<Prime>::product(sum, factor);
  }
};

}  // namespace pointmill::kernels::inline PM_TARGET
