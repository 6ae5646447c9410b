// Groups a bucket engine's entries by key, on the host.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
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

/// Consecutive entries of one key.
struct EntryRun {
  std::uint32_t start;
  std::uint32_t size;
  std::uint32_t place;  ///< The key or, if that has several runs, the number of this piece.
  bool is_piece;
};

struct RunList {
  std::vector<EntryRun> runs;   ///< The longest first.
  std::vector<Segment> pieces;  ///< The pieces of each key that has them.
};

/// Cuts each segment into as few runs of at most `longest` entries as it can. The last run is
/// repeated until their number is a multiple of `width`.
RunList cut_into_runs(std::span<const Segment> segments, std::uint32_t longest, unsigned width);

}  // namespace pointmill::kernels
