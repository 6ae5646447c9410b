// An input of fuzz_point_files and fuzz_other_files: how to read a file, then its content.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "tests/formats/reading.hpp"

namespace pointmill::test {

enum class OtherFile : std::uint8_t {
  scalars,
  records,
  message_lines,
  hex_messages,
  clean_messages,
  raw_messages,
  circuit
};

/// Zeros are the defaults.
struct FileCase {
  enum Flag : std::uint8_t {
    uncompressed = 1,
    little_endian = 2,
    strict = 4,
    piped = 8,
    open_ended = 16,  ///< The range has no end.
    sharded = 32,
    allow_infinity = 64,
    column = 128,  ///< It is "key".
  };
  /// One value among many, as long files are slow.
  static constexpr std::uint8_t stretched = 'S';

  std::uint8_t subject = 0;  ///< Which section of points, or which `OtherFile`.
  std::uint8_t group = 0;    ///< From 1.
  std::uint8_t encoding = 0;
  std::uint8_t format = 0;
  std::uint8_t flags = 0;
  std::uint8_t block_size = 0;
  std::uint8_t range_begin = 0;
  std::uint8_t range_end = 0;
  /// If `stretch` is `stretched`, the `unit` bytes at `place` stand `times` times in the file. A
  /// short input thus passes the 64 KiB beyond which readers refill and a pipe has no known length.
  std::uint8_t stretch = 0;
  std::uint8_t unit = 0;
  std::uint16_t place = 0;
  std::uint16_t times = 0;

  [[nodiscard]] bool has(Flag flag) const { return (flags & flag) != 0; }
  [[nodiscard]] std::optional<Group> chosen_group() const;
  [[nodiscard]] FileFormat chosen_format() const;
  [[nodiscard]] Range range() const;
  /// Small, and yet not so many blocks that a long file is slow.
  [[nodiscard]] std::size_t small_block(const Data& content) const;
};

/// Splits an input, and calls `check` unless it is too short.
void with_case(ByteView input, const std::function<void(const FileCase&, const Data&)>& check);

/// The cause for which `read` refuses a path that gives `content`, or nothing if it does not.
/// Stops the program at any failure but a usage error, or an input error that names the file.
std::optional<std::string> cause_of_refusal(const Data& content, Via via,
                                            const std::function<void(const std::string&)>& read);

/// The part of `records` that `range` means, or nothing if it is not within them.
std::optional<Data> within(const Data& records, std::size_t record_size, const Range& range);

/// From this length on, a reader knows less of a pipe than of a file.
inline constexpr std::size_t long_pipe = std::size_t{1} << 16;

}  // namespace pointmill::test
