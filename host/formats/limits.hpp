// What the readers refuse as too much, each far above any real file. docs/formats.md states them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace pointmill::formats::limits {

/// Characters in a line of one record, in a run of spaces, and in a JSON string or number.
inline constexpr std::size_t line_length = std::size_t{1} << 20;
inline constexpr std::size_t message_bytes = std::size_t{256} << 20;
inline constexpr unsigned json_depth = 64;
inline constexpr std::uint32_t snarkjs_sections = 1024;
/// The section of a snarkjs file that lists its contributions, at up to 2.3 KB each.
inline constexpr std::size_t contribution_bytes = std::size_t{256} << 20;
/// Separate lists of points in a binary container.
inline constexpr std::size_t runs_of_points = 4096;
/// Zero bytes at the end of a binary list that mark it as a broken download.
inline constexpr std::size_t zero_tail = 2048;

}  // namespace pointmill::formats::limits
