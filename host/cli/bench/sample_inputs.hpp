// The inputs that `bench` and `demo` make for themselves.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "pointmill/engine.hpp"

namespace pointmill::cli {

/// Up to `most` different indices below `count`, ascending, from the first to the last.
std::vector<std::uint64_t> spread(std::uint64_t count, std::uint64_t most);

/// Distinct messages of 32 bytes.
class Messages {
 public:
  explicit Messages(std::size_t count);
  Messages(const Messages&) = delete;
  Messages& operator=(const Messages&) = delete;
  ~Messages() = default;

  [[nodiscard]] std::span<const std::string_view> views() const { return views_; }

 private:
  Bytes bytes_;
  std::vector<std::string_view> views_;
};

inline ByteView record(ByteView records, std::size_t size, std::size_t index) {
  return records.subspan(index * size, size);
}

/// `count` elements of the field of the group's coordinates, as `Engine::map` takes them.
Bytes make_elements(Group group, std::size_t count);

/// Replaces up to three of the points with invalid ones, and returns their indices, ascending.
std::vector<std::uint64_t> plant_bad_points(Engine& engine, Group group, const PointFormat& format,
                                            Bytes& points);

}  // namespace pointmill::cli
