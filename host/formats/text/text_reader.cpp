#include "host/formats/text/text_reader.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "host/formats/io/block_buffer.hpp"
#include "host/formats/limits.hpp"
#include "host/formats/wording.hpp"

namespace pointmill::formats {
namespace {

constexpr std::size_t buffer_size = 1 << 16;

std::string describe(int character) {
  if (character == TextReader::end_of_text) return "the end of the file, which is cut off";
  if (character == '\n' || character == '\r') return "the end of the line";
  if (character == 0) return "a zero byte";
  if (character >= ' ' && character <= '~') {
    return {'\'', static_cast<char>(character), '\''};
  }
  return character < 0x80 ? concat("control character ", character) : "a character outside ASCII";
}

}  // namespace

TextReader::TextReader(ByteStream& stream, Extent extent)
    : stream_(&stream),
      extent_(extent),
      encoding_(encoding_of(stream.peek())),
      buffer_(allocate_bytes(buffer_size)) {
  if (encoding_.unit_size > 1) decoder_.emplace(encoding_.name);
  if (extent == Extent::whole) {
    stream.seek(encoding_.mark.size());
    return;
  }
  ByteView bytes = stream.peek().subspan(encoding_.mark.size());
  std::span room(buffer_.get(), buffer_size);
  if (decoder_) {
    decoder_->convert(bytes, room);
  } else {
    room = {std::ranges::copy(bytes, room.begin()).out, room.end()};
  }
  whole_ = stream.size() == stream.peek().size() && (!decoder_ || bytes.empty());
  held_ = as_chars({buffer_.get(), buffer_size - room.size()});
}

void TextReader::refill() {
  if (extent_ == Extent::head) return;
  if (!held_.empty()) std::memmove(buffer_.get(), held_.data(), held_.size());
  std::span room = std::span(buffer_.get(), buffer_size).subspan(held_.size());
  if (decoder_) {
    const ByteView ahead = stream_->peek();
    ByteView left = ahead;
    decoder_->convert(left, room);
    if (!left.empty() && left.size() == ahead.size()) {
      stream_->fail_at(stream_->offset(),
                       concat("a character is cut off, or is not valid ", encoding_.name));
    }
    stream_->seek(stream_->offset() + ahead.size() - left.size());
  } else {
    room = room.subspan(stream_->read(room));
  }
  held_ = as_chars({buffer_.get(), buffer_size - room.size()});
}

bool TextReader::accept_line_end() {
  const bool carriage_return = accept('\r');
  if (!accept('\n') && !carriage_return) return false;
  ++line_;
  column_ = 1;
  return true;
}

void TextReader::skip_some_spaces() {
  const std::uint64_t start = column_;
  while (current() == ' ' || current() == '\t' || current() >= 0x80) {
    constexpr std::size_t longest_space = 3;
    const std::size_t size = space_size(peek(longest_space));
    if (size == 0) return;
    held_.remove_prefix(size);
    ++column_;
    limit_length(start, "a run of spaces");
  }
}

void TextReader::skip_line() {
  for (const std::uint64_t start = column_;
       current() > 0 && current() != '\r' && current() != '\n';) {
    advance();
    limit_length(start, "a comment");
  }
}

std::optional<std::uint64_t> TextReader::length() const {
  const auto size = stream_->size();
  return size ? std::optional(*size / encoding_.unit_size) : std::nullopt;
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
