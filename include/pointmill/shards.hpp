// A file of points, cut into parts that other processes or machines read on their own.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "pointmill/files.hpp"

namespace pointmill {

enum class ShardStorage : std::uint8_t {
  binary,     ///< Records back to back, from `offset`.
  hex_lines,  ///< One record a line, from `offset`, which starts line `first_line`.
  /// In `bytes` and `lines`. For what cannot be read from the middle: JSON, UTF-16, a list that
  /// mixes both forms, and the points of a header.
  carried,
};

/// Consecutive points of one section, and where they lie.
struct Shard {
  Section section;
  PointFormat format;
  std::uint64_t first_index = 0;  ///< Within the section.
  std::uint64_t count = 0;
  ShardStorage storage = ShardStorage::binary;
  std::uint64_t offset = 0;
  std::uint64_t first_line = 0;
  Bytes bytes;
  std::vector<std::uint64_t> lines;
};

/// The shards of a regular file, in order, with the errors of `open_points`. Binary records are
/// passed over unread; text is parsed, and its shards have at most 2^18 points, as carried ones do.
std::unique_ptr<Source<Shard>> cut_into_shards(const std::string& path,
                                               const PointFileOptions& options = {});

/// The shard's points with their own indices and lines. Of the file, which must not have changed,
/// this reads the shard's bytes, the first 64 KiB and, for text, up to 64 KiB after the shard.
std::unique_ptr<PointSource> open_shard(const std::string& path, Shard shard);

/// Whether `read_scalars` reaches a range of this file without parsing the rest.
bool scalars_can_seek(const std::string& path, FileFormat format = FileFormat::automatic);

}  // namespace pointmill
