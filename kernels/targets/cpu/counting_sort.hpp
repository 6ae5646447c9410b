// Groups a bucket engine's entries by key, on the host.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace pointmill::kernels {

/// The entries of one key: those from the end of the segment before, up to `end`.
struct Segment {
  std::uint32_t key;
  std::uint32_t end;
};

/// Writes the values to `sorted`, by ascending key, and returns the segments that are not empty.
/// Keys are below `key_count`, or `no_entry` to leave the value out. `sorted` has room for `count`.
std::vector<Segment> counting_sort(const std::uint32_t* keys, const std::uint32_t* values,
                                   std::size_t count, std::size_t key_count, std::uint32_t* sorted);

}  // namespace pointmill::kernels
