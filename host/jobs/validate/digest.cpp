#include "host/jobs/validate/digest.hpp"

#include <cstdint>

namespace pointmill::jobs {
namespace {

using kernels::Indices;
using kernels::Points;

/// Up to here, summing by bits takes fewer additions than folding first.
constexpr unsigned most_unfolded_bits = 4;

bool is_folded(unsigned bits) { return bits > most_unfolded_bits; }
unsigned folded_bits(unsigned bits) { return (bits + 1) / 2; }

/// Turns each table of 2^bits points into two: its sums by the high half of the index, and by the
/// low half. Of an odd number of bits the halves share one, so that all sums are equally long.
Points fold(kernels::SumSteps& steps, const Points& tables, unsigned bits) {
  const std::uint32_t sums = 1U << folded_bits(bits);
  const std::uint32_t terms = 1U << (bits / 2);
  Indices indices;
  indices.reserve(2 * tables.size());
  for (std::uint32_t first = 0; first < tables.size(); first += sums * terms) {
    for (std::uint32_t i = 0; i < sums * terms; ++i) indices.push_back(first + i);
    for (std::uint32_t low = 0; low < sums; ++low) {
      for (std::uint32_t high = 0; high < terms; ++high)
        indices.push_back(first + (high * sums) + low);
    }
  }
  return steps.sum(tables, indices, terms);
}

/// For each table of 2^bits points: the sum at even indices, then for each bit the sum at the
/// indices that have it.
Points sum_by_bits(kernels::SumSteps& steps, const Points& tables, unsigned bits) {
  const std::uint32_t size = 1U << bits;
  Indices indices;
  indices.reserve((bits + 1) * tables.size() / 2);
  for (std::uint32_t first = 0; first < tables.size(); first += size) {
    for (std::uint32_t i = 0; i < size; i += 2) indices.push_back(first + i);
    for (std::uint32_t bit = 1; bit < size; bit *= 2) {
      for (std::uint32_t i = bit; i < size; i = (i + 1) | bit) indices.push_back(first + i);
    }
  }
  return steps.sum(tables, indices, size / 2);
}

double step_cost(std::size_t sums, unsigned log2_terms, const kernels::Costs& costs) {
  return costs.call + static_cast<double>(sums << log2_terms) +
         (static_cast<double>(sums) * costs.bucket);
}

}  // namespace

std::size_t digest_size(unsigned bucket_bits) {
  return is_folded(bucket_bits) ? 2 * (folded_bits(bucket_bits) + 1) : bucket_bits + 1;
}

Points digests(kernels::SumSteps& steps, const Points& sums, unsigned bucket_bits) {
  if (!is_folded(bucket_bits)) return sum_by_bits(steps, sums, bucket_bits);
  return sum_by_bits(steps, fold(steps, sums, bucket_bits), folded_bits(bucket_bits));
}

double digest_cost(unsigned bucket_bits, unsigned passes, const kernels::Costs& costs) {
  const std::size_t sums = passes * digest_size(bucket_bits);
  if (!is_folded(bucket_bits)) return step_cost(sums, bucket_bits - 1, costs);
  const unsigned half = folded_bits(bucket_bits);
  return step_cost(std::size_t{passes} << (half + 1), bucket_bits / 2, costs) +
         step_cost(sums, half - 1, costs);
}

}  // namespace pointmill::jobs
