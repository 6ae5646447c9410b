// Kernel code that only tests instantiate, compiled once for each target.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "kernels/api/worker.hpp"
#include "kernels/steps/registry.hpp"

namespace pointmill::kernels {

/// What a field probe computes from the residues a, b, c and d, in order.
enum class Result : std::uint8_t {
  sum,               ///< a + b
  difference,        ///< a - b
  negative,          ///< -a
  product,           ///< a b
  square,            ///< a^2
  sum_of_products,   ///< a b + c d
  eighth_power,      ///< (a - b)^8, by squaring in place
  lazy_sum,          ///< 256 a - 256 b, at the greatest magnitude
  lazy_products,     ///< (512 a)(512 b) + (-512 c)(256 d - 256 a)
  lazy_product,      ///< (-a)(-b) + (-c)^2: where values are kept below 2 p, at that bound
  lazy_reduced,      ///< -512 a, reduced, then times 512
  selected,          ///< c if a = b, and else d
  real,              ///< Of (a + b i)(c + d i), where i^2 is `non_square`
  imaginary,         ///< Of the same
  lazy_real,         ///< Of (-a - b i)(-c - d i), at the bound of `lazy_product`
  lazy_imaginary,    ///< Of the same
  square_real,       ///< Of (-a - b i)^2
  square_imaginary,  ///< Of the same
  inverse,           ///< 1 / a
  root,              ///< Of a, or of non_square a
  quotient,          ///< b / a as integers, by the binary GCD
  verdicts,  ///< Bits: a = b, the same in variable time, and three ways to say a is a square
  count,
};

struct FieldProbe {
  std::string_view name;
  std::span<const std::uint64_t> modulus;
  unsigned radix_bits;
  int non_square;
  /// Four operands in and `Result::count` results out for each case, each as long as the modulus.
  std::vector<std::uint64_t> (*run)(Queue&, std::span<const std::uint64_t> operands);
};

/// y^2 = x^3 + b over GF(p), with a subgroup of order r.
struct ToyProbe {
  std::uint64_t p;
  std::uint64_t b;
  std::uint64_t r;
  StepsFactory point;
  StepsFactory sum;
};

struct Probes {
  std::string_view target;
  std::vector<FieldProbe> fields;
  std::vector<ToyProbe> toys;
};

Probes scalar_probes();
Probes ifma_probes();  ///< On lanes that check their magnitudes.
Probes avx2_probes();  ///< Likewise, and without toys, whose fields are too small for it.
Probes cuda_probes();
/// Of the `scalar` target in plain C++, as it is on processors other than x86-64.
std::vector<FieldProbe> portable_field_probes();

/// The steps, on lanes that check their magnitudes, of groups that between them run every formula.
std::span<const Registration> checked_point_and_sum_steps();
std::span<const Registration> checked_hash_steps();
std::span<const Registration> checked_pairing_steps();
/// The steps with the largest magnitudes, on `avx2` lanes that also check their limbs.
std::span<const Registration> checked_avx2_steps();

template <class Implementation>
std::unique_ptr<Steps> make_steps(Queue& queue) {
  return std::unique_ptr<Steps>(new Implementation(queue));
}

}  // namespace pointmill::kernels
