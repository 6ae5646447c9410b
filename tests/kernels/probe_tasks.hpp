// The probes, for any target.
#pragma once

#include "kernels/math/curve/parameters/bls12_376_kef.hpp"
#include "kernels/math/curve/parameters/bls12_377.hpp"
#include "kernels/math/curve/parameters/bls12_381.hpp"
#include "kernels/math/curve/parameters/bn254.hpp"
#include "kernels/math/curve/parameters/curve25519.hpp"
#include "kernels/math/curve/parameters/p256.hpp"
#include "kernels/math/curve/parameters/pallas.hpp"
#include "kernels/math/curve/parameters/secp256k1.hpp"
#include "kernels/steps/point_steps.hpp"
#include "kernels/steps/sum_steps.hpp"
#include "tests/kernels/probes.hpp"
#include "tests/kernels/toy_curves.hpp"

namespace pointmill::kernels::inline PM_TARGET {

template <class F>
struct FieldTask {
  static constexpr auto results = static_cast<size_t>(Result::count);
  const Stored<F>* in;
  size_t count;
  Stored<F>* out;

  PM_FN void operator()(size_t number) const {
    const Pack<F> pack(number, count);
    const auto operand = [&](size_t k) {
      return load<F>([&](unsigned lane) { return in + (4 * pack[lane]) + k; });
    };
    const auto slot = [&](unsigned lane, Result which) {
      return out + (results * pack[lane]) + static_cast<size_t>(which);
    };
    const F a = operand(0);
    const F b = operand(1);
    const F c = operand(2);
    const F d = operand(3);
    F power = a - b;
    square_repeatedly(power, 3);
    const F lazy_sum = times<256>(a) - times<256>(b);
    const Root<F> root = sqrt(a);
    const Fp2<F> z{a, b};
    const Fp2<F> w{c, d};
    const Fp2<F> product = z * w;
    const Fp2<F> lazy_product = -z * -w;
    const Fp2<F> squared = square(-z);
    const F values[] = {a + b,
                        a - b,
                        -a,
                        a * b,
                        square(a),
                        sum_of_products(a, b, c, d),
                        power,
                        lazy_sum,
                        sum_of_products(times<512>(a), times<512>(b), times<-512>(c),
                                        times<256>(d) - times<256>(a)),
                        (-a * -b) + square(-c),
                        times<512>(reduced(times<-512>(a))),
                        select(is_zero(a - b), c, d),
                        product.c0,
                        product.c1,
                        lazy_product.c0,
                        lazy_product.c1,
                        squared.c0,
                        squared.c1,
                        inverse(a),
                        root.value};
    PM_NO_UNROLL
    for (unsigned k = 0; k <= static_cast<unsigned>(Result::root); ++k) {
      store(values[k], [&](unsigned lane) { return slot(lane, static_cast<Result>(k)); });
    }
    // Zero, as a multiple of p that is not 0 where the target reduces lazily.
    const F zero_if_equal = times<256>(a * one<F>()) - times<256>(reduced(-reduced(-b)));
    const Mask<F> verdicts[] = {is_zero(zero_if_equal), is_zero_var(zero_if_equal), root.found,
                                is_square(a), is_zero(a) | is_nonzero_square_var(a)};
    for (unsigned lane = 0; lane < F::width; ++lane) {
      const Stored<F>* const operands = in + (4 * pack[lane]);
      slot(lane, Result::quotient)->c[0] =
          quotient_var<typename F::Prime>(operands[1].c[0], operands[0].c[0]);
      u64 bits = 0;
      for (unsigned k = 0; k < 5; ++k) bits |= u64{verdicts[k][lane]} << k;
      slot(lane, Result::verdicts)->c[0] = {{bits}};
    }
  }
};

template <class Target, class Curve>
std::vector<u64> run_field_task(Queue& queue, std::span<const u64> operands) {
  using F = FieldOf<Target, Curve>;
  const size_t count = operands.size() / (4 * Stored<F>::words);
  const Array<const u64> in(queue, operands);
  const Array<u64> out(queue, count * FieldTask<F>::results * Stored<F>::words);
  Runner<Target, Curve>(queue).packs(
      count, FieldTask<F>{reinterpret_cast<const Stored<F>*>(in.data()), count,
                          reinterpret_cast<Stored<F>*>(out.data())});
  return out.download(queue);
}

template <class Target, class Curve>
FieldProbe field_probe(std::string_view name) {
  using Prime = typename Curve::Prime;
  return {name, Prime::modulus.word, FieldOf<Target, Curve>::radix_bits, Prime::non_square,
          run_field_task<Target, Curve>};
}

template <class Target, class Curve>
ToyProbe toy_probe() {
  return {Curve::Prime::modulus.word[0], Curve::b.c[0].word[0], Curve::order.word[0],
          make_steps<PointStepsOn<Target, Curve>>, make_steps<SumStepsOn<Target, Curve>>};
}

template <class Target>
std::vector<FieldProbe> field_probes() {
  return {field_probe<Target, curves::bls12_381_g1>("bls12-381"),
          field_probe<Target, curves::bls12_377_g1>("bls12-377"),
          field_probe<Target, curves::bls12_376_kef_g1>("bls12-376-kef"),
          field_probe<Target, curves::bn254_g1>("bn254"),
          field_probe<Target, curves::secp256k1>("secp256k1"),
          field_probe<Target, curves::p256>("p256"),
          field_probe<Target, curves::curve25519>("curve25519"),
          field_probe<Target, curves::pallas>("pallas")};
}

template <class Target>
Probes probes_on(std::string_view name) {
  return {name,
          field_probes<Target>(),
          {toy_probe<Target, curves::toy_odd_g1>(), toy_probe<Target, curves::toy_even_g1>()}};
}

}  // namespace pointmill::kernels::inline PM_TARGET
