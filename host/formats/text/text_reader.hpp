// Reading text with its lines and columns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "host/formats/io/byte_stream.hpp"
#include "host/formats/text/encoding.hpp"

namespace pointmill::formats {

/// Presents any text as UTF-8 without its byte order mark. LF, CRLF and CR each end a line.
class TextReader {
 public:
  static constexpr int end_of_text = -1;
  static constexpr std::size_t look_ahead = 4096;

  /// `head` is as much of the first 64 KiB as fits the buffer, and leaves the stream in place.
  enum class Extent : std::uint8_t { whole, head };

  /// Takes over a stream that stands at its start.
  explicit TextReader(ByteStream& stream, Extent extent = Extent::whole);

  /// What is buffered: at least `count` bytes, up to `look_ahead`, unless the text ends first.
  std::string_view peek(std::size_t count = 1) {
    if (held_.size() < count) refill();
    return held_;
  }
  /// The next byte, or `end_of_text`.
  int current() { return peek().empty() ? end_of_text : static_cast<std::uint8_t>(held_[0]); }
  bool at_end() { return peek().empty(); }

  /// Consumes bytes that were peeked, none of them a line end.
  void advance(std::size_t count = 1) {
    held_.remove_prefix(count);
    column_ += count;
  }
  /// Consumes `wanted` if it comes next.
  bool accept(char wanted) {
    if (current() != wanted) return false;
    advance();
    return true;
  }
  /// Consumes a line end if one comes next.
  bool accept_line_end();
  /// Consumes spaces and tabs, and the invisible characters that pasted text carries.
  void skip_spaces() {
    if (may_be_blank()) skip_some_spaces();
  }
  /// The same, and line ends.
  void skip_blanks() {
    if (!may_be_blank()) return;
    skip_spaces();
    while (accept_line_end()) skip_spaces();
  }
  /// Consumes all up to the line end, and stops early at a zero byte.
  void skip_line();

  [[nodiscard]] std::uint64_t line() const { return line_; }
  [[nodiscard]] std::uint64_t column() const { return column_; }
  [[nodiscard]] const ByteStream& stream() const { return *stream_; }
  /// Whether offsets in the stream are those of the text.
  [[nodiscard]] bool is_utf8() const { return !decoder_; }
  /// Whether it ends where the stream does.
  [[nodiscard]] bool is_whole() const { return whole_; }
  /// Characters in the whole text, at most, where the stream's size is known.
  [[nodiscard]] std::optional<std::uint64_t> length() const;

  /// Ends every error from now on that is about an unexpected character or a record's length.
  void set_advice(std::string advice);
  [[nodiscard]] const std::string& advice() const { return advice_; }

  /// Refuses `what`, which began at column `start` of this line, once it is longer than the limit.
  void limit_length(std::uint64_t start, std::string_view what) const;
  [[noreturn]] void fail_on_line(std::string_view cause) const;
  /// Names the next character, its line and column, and what should have been there.
  [[noreturn]] void fail_expecting(std::string_view wanted);

 private:
  bool may_be_blank() { return current() <= ' ' || current() >= 0x80; }
  void skip_some_spaces();
  void refill();

  ByteStream* stream_;
  Extent extent_;
  TextEncoding encoding_;
  std::optional<Decoder> decoder_;
  bool whole_ = true;
  std::shared_ptr<std::uint8_t> buffer_;
  std::string_view held_;
  std::uint64_t line_ = 1;
  std::uint64_t column_ = 1;
  std::string advice_;
};

}  // namespace pointmill::formats
