// A file or a pipe as bytes, with enough look-ahead to recognise it.
#pragma once

#include <sys/stat.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "host/os/descriptor.hpp"
#include "pointmill/error.hpp"
#include "pointmill/types.hpp"

namespace pointmill::formats {

/// Integers of up to 8 bytes.
std::uint64_t little_endian(ByteView bytes);
std::uint64_t big_endian(ByteView bytes);

bool all_zero(ByteView bytes);

/// At most `count` bytes from `offset` on; none if `bytes` ends before that.
ByteView clipped(ByteView bytes, std::uint64_t offset, std::uint64_t count);

class ByteStream {
 public:
  static constexpr std::size_t look_ahead = 1 << 16;

  enum class IfEmpty : std::uint8_t { refuse, accept };

  /// "-" is standard input. A missing file is an input error.
  explicit ByteStream(const std::string& path, IfEmpty if_empty = IfEmpty::refuse);
  /// Reads `memory`, which must outlive it.
  ByteStream(std::string name, ByteView memory);
  ByteStream(ByteStream&&) = default;

  /// Another stream of the same bytes, at their start. Needs a `size`.
  [[nodiscard]] ByteStream again() const;

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::uint64_t offset() const { return offset_; }

  /// Known for a regular file, and for a pipe that is spooled or shorter than `look_ahead`. Such a
  /// stream can seek anywhere.
  [[nodiscard]] std::optional<std::uint64_t> size() const { return size_; }

  /// The next `count` bytes, at most `look_ahead`; fewer only at the end. Valid until the next
  /// call that reads.
  ByteView peek(std::size_t count = look_ahead);

  /// Fills `out`, but for the end of the input. Returns how many bytes it got.
  std::size_t read(std::span<std::uint8_t> out);

  /// Fills `out`, moves nothing, and serves any thread. Needs a `size`.
  void read_at(std::uint64_t offset, std::span<std::uint8_t> out) const;

  /// Consumes exactly `count` bytes, as `peek` returns them. `what` names them for the error.
  ByteView take(std::size_t count, std::string_view what);

  /// Moves to `target`, or to the end if that comes first. A pipe can go back only while nothing
  /// past its first `look_ahead` bytes has been asked for.
  void seek(std::uint64_t target);

  /// Copies a pipe into an unlinked temporary file, which gives it a size. Needs a pipe that can
  /// still go back.
  void spool();

  /// An input error unless all has been read. `last` names what should have come last.
  void expect_end(std::string_view last);

  /// An input error if the file was written to or replaced since it was opened.
  void require_unchanged() const;

  /// How many zero bytes end the input, up to `look_ahead`. Needs a `size`, or a pipe that has
  /// ended.
  [[nodiscard]] std::uint64_t trailing_zeros() const;

  /// These throw an error that starts with the stream's name.
  [[noreturn]] void fail(std::string_view cause, ErrorKind kind = ErrorKind::input) const;
  [[noreturn]] void fail_at(std::uint64_t offset, std::string_view cause) const;
  [[noreturn]] void fail_cut_off(std::uint64_t end, std::string_view inside) const;

 private:
  struct Stamp {
    std::uint64_t device, inode, size, seconds, nanoseconds;
    friend bool operator==(const Stamp&, const Stamp&) = default;
  };

  ByteStream(const ByteStream&) = default;
  static Stamp stamp_of(const struct stat& status);
  /// From the source, past the window. For a pipe, `offset` is where the last call stopped.
  std::size_t fetch(std::uint64_t offset, std::span<std::uint8_t> out);
  [[nodiscard]] ByteView buffered() const;

  std::string name_;
  std::string path_;  ///< Absolute. Empty unless a regular file was opened by name.
  std::optional<Stamp> stamp_;
  std::shared_ptr<const os::Descriptor> file_;  ///< Null if the bytes are in `memory_`.
  ByteView memory_;
  std::shared_ptr<const void> memory_owner_;
  bool pipe_ended_ = false;
  std::uint64_t pipe_zeros_ = 0;  ///< At the end of what the pipe has given.
  std::uint64_t origin_ = 0;      ///< Where a redirected standard input stood.
  std::optional<std::uint64_t> size_;
  std::uint64_t offset_ = 0;
  std::shared_ptr<std::uint8_t> window_;
  std::uint64_t window_offset_ = 0;
  std::size_t window_size_ = 0;
};

}  // namespace pointmill::formats
