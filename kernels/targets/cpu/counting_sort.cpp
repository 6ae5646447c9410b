#include "kernels/targets/cpu/counting_sort.hpp"

#include <algorithm>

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

}  // namespace pointmill::kernels
