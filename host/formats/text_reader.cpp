#include "host/formats/text_reader.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "host/formats/block_buffer.hpp"
#include "host/formats/limits.hpp"
#include "host/formats/wording.hpp"

namespace pointmill::formats {
namespace {

using enum TextEncoding;

constexpr std::size_t buffer_size = 1 << 16;

std::size_t unit_size(TextEncoding encoding) { return encoding == utf8 ? 1 : 2; }

unsigned unit_at(ByteView bytes, std::size_t index, TextEncoding encoding) {
  if (encoding == utf8) return bytes[index];
  const unsigned first = bytes[2 * index];
  const unsigned second = bytes[(2 * index) + 1];
  return encoding == utf16_little ? second << 8 | first : first << 8 | second;
}

bool is_visible(unsigned unit) { return unit >= ' ' && unit <= '~'; }

// The shortest record that the program reads has 32 bytes. Random ones pass the first test below
// about once in 10^9, and longer input far more rarely.
bool reads_as(ByteView head, TextEncoding encoding, bool could_be_raw) {
  constexpr std::size_t sample = 1024;
  constexpr std::size_t short_record = 32;
  constexpr std::size_t long_run = 256;
  const std::size_t mark = mark_size(head, encoding);
  head = head.subspan(mark);
  std::size_t units = std::min(sample, head.size() / unit_size(encoding));
  if (units == 0) return mark != 0;

  // Text with a tail of zeros is damaged text.
  std::size_t before_zeros = units;
  while (before_zeros > 0 && unit_at(head, before_zeros - 1, encoding) == 0) --before_zeros;
  if (before_zeros >= short_record) units = before_zeros;

  std::size_t ascii = 0;
  std::size_t controls = 0;
  for (std::size_t i = 0; i < units; ++i) {
    const unsigned unit = unit_at(head, i, encoding);
    if (is_visible(unit) || unit == '\t' || unit == '\n' || unit == '\r') {
      ++ascii;
    } else if (unit < ' ') {
      ++controls;
    }
  }
  if (ascii * 10 >= units * 9) return true;
  return controls == 0 && ascii * 2 >= units && (!could_be_raw || units >= long_run);
}

std::string describe(int character) {
  if (character == TextReader::end_of_text) return "the end of the file, which is cut off";
  if (character == '\n' || character == '\r') return "the end of the line";
  if (character == 0) return "a zero byte";
  if (is_visible(static_cast<unsigned>(character))) {
    return {'\'', static_cast<char>(character), '\''};
  }
  return character < 0x80 ? concat("control character ", character) : "a character outside ASCII";
}

}  // namespace

std::size_t mark_size(ByteView head, TextEncoding encoding) {
  if (encoding == utf8) return big_endian(clipped(head, 0, 3)) == 0xefbbbf ? 3 : 0;
  return head.size() >= 2 && unit_at(head, 0, encoding) == 0xfeff ? 2 : 0;
}

std::optional<TextEncoding> detect_text(ByteStream& stream, bool could_be_raw) {
  for (const TextEncoding encoding : {utf16_little, utf16_big, utf8}) {
    if (reads_as(stream.peek(), encoding, could_be_raw)) return encoding;
  }
  return std::nullopt;
}

TextReader::TextReader(ByteStream& stream)
    : stream_(&stream),
      encoding_(detect_text(stream, false).value_or(utf8)),
      buffer_(allocate_bytes(buffer_size)) {
  stream.seek(mark_size(stream.peek(), encoding_));
}

void TextReader::refill() {
  const std::span buffer(buffer_.get(), buffer_size);
  if (!held_.empty()) std::memmove(buffer.data(), held_.data(), held_.size());
  const auto room = buffer.subspan(held_.size());
  const std::size_t got = encoding_ == utf8 ? stream_->read(room) : transcode(room);
  held_ = {reinterpret_cast<const char*>(buffer.data()), held_.size() + got};
}

// No format gives a meaning to a surrogate, so each is written on its own like any other unit.
std::size_t TextReader::transcode(std::span<std::uint8_t> out) {
  constexpr std::size_t longest = 3;
  const ByteView bytes = stream_->peek(out.size() / longest * 2);
  if (bytes.size() == 1) stream_->fail_cut_off(stream_->offset() + 1, "a UTF-16 character");
  const std::size_t units = bytes.size() / 2;
  std::size_t size = 0;
  const auto put = [&](unsigned byte) { out[size++] = static_cast<std::uint8_t>(byte); };
  for (std::size_t i = 0; i < units; ++i) {
    const unsigned unit = unit_at(bytes, i, encoding_);
    if (unit < 0x80) {
      put(unit);
      continue;
    }
    if (unit < 0x800) {
      put(0xc0 | unit >> 6);
    } else {
      put(0xe0 | unit >> 12);
      put(0x80 | (unit >> 6 & 0x3f));
    }
    put(0x80 | (unit & 0x3f));
  }
  stream_->seek(stream_->offset() + (2 * units));
  return size;
}

bool TextReader::accept(char wanted) {
  if (current() != wanted) return false;
  advance();
  return true;
}

bool TextReader::accept_line_end() {
  const bool carriage_return = accept('\r');
  if (!accept('\n') && !carriage_return) return false;
  ++line_;
  column_ = 1;
  return true;
}

void TextReader::skip_spaces() {
  // Then the no-break space, the zero-width space, and the mark of a file that was appended.
  static constexpr auto spaces =
      std::to_array<std::string_view>({" ", "\t", "\xc2\xa0", "\xe2\x80\x8b", "\xef\xbb\xbf"});
  const std::uint64_t start = column_;
  while (current() == ' ' || current() == '\t' || current() >= 0x80) {
    const std::string_view ahead = peek(spaces.back().size());
    const auto* space = std::ranges::find_if(
        spaces, [&](std::string_view each) { return ahead.starts_with(each); });
    if (space == spaces.end()) return;
    held_.remove_prefix(space->size());
    ++column_;
    limit_length(start, "a run of spaces");
  }
}

void TextReader::skip_blanks() {
  skip_spaces();
  while (accept_line_end()) skip_spaces();
}

std::optional<std::uint64_t> TextReader::length() const {
  const auto size = stream_->size();
  return size ? std::optional(*size / unit_size(encoding_)) : std::nullopt;
}

void TextReader::set_advice(std::string advice) { advice_ = std::move(advice); }

void TextReader::limit_length(std::uint64_t start, std::string_view what) const {
  if (column_ - start <= limits::line_length) return;
  fail_on_line(
      concat(what, " is longer than the limit of ", limits::line_length, " characters", advice_));
}

void TextReader::fail_on_line(std::string_view cause) const {
  stream_->fail(concat("line ", line_, ": ", cause));
}

void TextReader::fail_expecting(std::string_view wanted) {
  stream_->fail(concat("line ", line_, ", column ", column_, ": expected ", wanted, ", found ",
                       describe(current()), advice_));
}

}  // namespace pointmill::formats
