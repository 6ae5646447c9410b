#include "kernels/targets/cpu/counting_sort.hpp"

#include <algorithm>
#include <utility>

namespace pointmill::kernels {

std::vector<Segment> counting_sort(const std::uint32_t* keys, const std::uint32_t* values,
                                   std::size_t count, std::size_t key_count,
                                   std::uint32_t* sorted) {
  // Entries to leave out share one more key, so that neither loop branches.
  const auto dropped = static_cast<std::uint32_t>(key_count);
  std::vector<std::uint32_t> next(key_count + 1);
  for (std::size_t i = 0; i < count; ++i) ++next[std::min(keys[i], dropped)];

  std::vector<Segment> segments;
  segments.reserve(std::min(count, key_count));
  std::uint32_t start = 0;
  for (std::uint32_t key = 0; key < dropped; ++key) {
    const std::uint32_t size = next[key];
    next[key] = start;
    start += size;
    if (size != 0) segments.push_back({key, start});
  }
  next[dropped] = start;

  for (std::size_t i = 0; i < count; ++i) sorted[next[std::min(keys[i], dropped)]++] = values[i];
  return segments;
}

RunList cut_into_runs(std::span<const Segment> segments, std::uint32_t longest, unsigned width) {
  // A counting sort by size. Of a segment's runs, all but the last are `longest`.
  std::vector<std::uint32_t> next(std::size_t{longest} + 1);
  std::uint32_t start = 0;
  for (const Segment& segment : segments) {
    for (; segment.end - start > longest; start += longest) ++next[longest];
    ++next[segment.end - start];
    start = segment.end;
  }
  std::uint32_t count = 0;
  for (std::uint32_t size = longest; size > 0; --size) {
    const std::uint32_t of_size = std::exchange(next[size], count);
    count += of_size;
  }

  RunList list{std::vector<EntryRun>(std::size_t{(count + width - 1) / width} * width), {}};
  std::uint32_t pieces = 0;
  start = 0;
  for (const auto [key, end] : segments) {
    const bool is_cut = end - start > longest;
    for (std::uint32_t size = 0; start < end; start += size) {
      size = std::min(end - start, longest);
      list.runs[next[size]++] = {start, size, is_cut ? pieces++ : key, is_cut};
    }
    if (is_cut) list.pieces.push_back({key, pieces});
  }
  std::fill(list.runs.begin() + count, list.runs.end(), list.runs[count - 1]);
  return list;
}

}  // namespace pointmill::kernels
