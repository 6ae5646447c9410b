// One run of equal records in a file, read once and in order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>

#include <vector>
#include "host/formats/io/byte_stream.hpp"
#include "pointmill/shards.hpp"

namespace pointmill::formats {

inline constexpr std::uint64_t all_records = std::numeric_limits<std::uint64_t>::max();

class RecordList {
 public:
  /// `read` or `leave_unread`.
  using Reading = Records (RecordList::*)(std::size_t);

  RecordList() = default;
  RecordList(const RecordList&) = delete;
  RecordList& operator=(const RecordList&) = delete;
  virtual ~RecordList() = default;

  /// `max_count` records; fewer only at the end of the list.
  virtual Records read(std::size_t max_count) = 0;

  /// As `read`, but the records may come with `Records::read` in place of their bytes.
  virtual Records leave_unread(std::size_t max_count) { return read(max_count); }

  /// Passes over records as `read` would, with the same errors, and returns how many.
  virtual std::uint64_t skip(std::uint64_t max_count);

  /// How many records there are in all, where the file says so or its length does.
  [[nodiscard]] virtual std::optional<std::uint64_t> count() const = 0;

  /// `count`, or a guess at it.
  [[nodiscard]] virtual std::optional<std::uint64_t> estimate() const { return count(); }

  /// How a part of it can be read from the middle of the file.
  [[nodiscard]] virtual ShardStorage storage() const { return ShardStorage::carried; }
};

/// `count` records from wherever the stream stands when they are first read. `what` names them
/// for errors.
std::unique_ptr<RecordList> binary_list(ByteStream& stream, std::size_t record_size,
                                        std::uint64_t count, std::string what);

/// A whole stream of records, each a `noun`. `advice` ends the error for a last one that is short.
std::unique_ptr<RecordList> raw_list(ByteStream& stream, std::size_t record_size,
                                     const std::string& noun, const std::string& advice = "");

/// `lines` has each record's line, or is empty.
std::unique_ptr<RecordList> memory_list(Bytes bytes, std::size_t record_size,
                                        std::vector<std::uint64_t> lines = {});

/// Only `range` of `list`, which must reach that far. The rest is still checked for damage. `what`
/// names the whole list for errors.
std::unique_ptr<RecordList> restrict_to(std::unique_ptr<RecordList> list, const Range& range,
                                        const ByteStream& stream, std::string what);

/// A source that took a request for no records at its word would seem to have ended.
void require_block_size(std::size_t max_count);

}  // namespace pointmill::formats
