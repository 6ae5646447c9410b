#include "host/jobs/generate/generate_scalars.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <string>

#include "host/jobs/arguments.hpp"
#include "host/jobs/keys.hpp"
#include "host/types/hex.hpp"
#include "pointmill/error.hpp"

namespace pointmill::jobs {
namespace {

constexpr std::size_t stream_block = 64;

/// Writes the uniform scalar of this `index` to `out`, given its block of the seed's first stream.
void draw_below(ByteView order, std::uint64_t seed, std::uint64_t index, ByteView block,
                std::span<std::uint8_t> out) {
  std::ranges::copy(block.first(scalar_size), out.begin());
  for (std::uint32_t round = 1;; ++round) {
    out[0] &= static_cast<std::uint8_t>(0xff >> std::countl_zero(order[0]));
    if (std::ranges::lexicographical_compare(out, order)) return;
    kernels::fill_from_key(seeded_key(seed, SeedUse::scalars, round), index, out);
  }
}

}  // namespace

Bytes generate_scalars(Group group, std::size_t count, std::uint64_t seed,
                       Distribution distribution, std::uint64_t first) {
  if (distribution > Distribution::small) throw Error(ErrorKind::usage, "unknown distribution");
  if (!info(group).has_msm) {
    throw Error(ErrorKind::usage, std::string(to_string(group)) + " has no MSM, and so no scalars");
  }
  const Bytes order = hex_constant(info(group).order);
  Bytes scalars(buffer_size(count, scalar_size));
  for (std::size_t i = 0; i < count; ++i) {
    const std::span out = std::span(scalars).subspan(i * scalar_size, scalar_size);
    const std::uint64_t index = distribution == Distribution::all_equal ? 0 : first + i;
    std::array<std::uint8_t, stream_block> block{};
    kernels::fill_from_key(seeded_key(seed, SeedUse::scalars), index, block);
    const ByteView spare = ByteView(block).last(4);
    const auto twentieth =
        std::accumulate(spare.begin(), spare.end(), 0U,
                        [](unsigned sum, unsigned byte) { return ((sum * 256) + byte) % 20; });
    if (distribution == Distribution::small) {
      std::ranges::copy(spare, out.last(spare.size()).begin());
    } else if (distribution == Distribution::zero_one_heavy && twentieth < 18) {
      out.back() = twentieth % 2;
    } else {
      draw_below(order, seed, index, block, out);
    }
  }
  return scalars;
}

}  // namespace pointmill::jobs
