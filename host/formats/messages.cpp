// Files of messages, one a line.
#include <algorithm>
#include <new>

#include "host/formats/hex.hpp"
#include "host/formats/limits.hpp"
#include "host/formats/record_list.hpp"
#include "host/formats/wording.hpp"
#include "pointmill/files.hpp"

namespace pointmill::formats {
namespace {

/// Whether the stream starts with a UTF-16 byte order mark and holds a UTF-16 line end, which
/// shows text in any script.
bool has_utf16_lines(ByteView head) {
  const bool little = mark_size(head, TextEncoding::utf16_little) != 0;
  if (!little && mark_size(head, TextEncoding::utf16_big) == 0) return false;
  for (std::size_t at = 0; at + 2 <= head.size(); at += 2) {
    if ((little ? little_endian : big_endian)(head.subspan(at, 2)) == '\n') return true;
  }
  return false;
}

constexpr std::size_t largest_block = std::size_t{64} << 20;

/// One in so many `parts` of a memory limit, if there is one, but no more than `most`.
std::uint64_t share(std::uint64_t memory_limit, std::uint64_t parts, std::uint64_t most) {
  return memory_limit == 0 ? most : std::clamp<std::uint64_t>(memory_limit / parts, 1, most);
}

class MessageFile final : public MessageSource {
 public:
  MessageFile(const std::string& path, MessageFormat format, std::uint64_t memory_limit)
      : stream_(path),
        longest_(share(memory_limit, 4, limits::message_bytes)),
        block_bytes_(share(memory_limit, 32, largest_block)) {
    estimate_count();
    if (format == MessageFormat::hex) {
      text_.emplace(stream_);
    } else {
      refuse_utf16();
      refuse_cr_lines();
      stream_.seek(mark_size(stream_.peek(), TextEncoding::utf8));
    }
    if (at_end()) stream_.fail("the file is empty");
  }

  std::optional<MessageBlock> next(std::size_t max_count) override {
    require_block_size(max_count);
    MessageBlock block;
    try {
      while (block.ends.size() < max_count && block.bytes.size() < block_bytes_ && !at_end()) {
        const std::size_t start = block.bytes.size();
        ++line_;
        if (text_) {
          append_hex(*text_, block.bytes);
        } else {
          append_line(block.bytes);
        }
        if (block.bytes.size() - start > longest_) refuse_length();
        block.ends.push_back(block.bytes.size());
      }
    } catch (const std::bad_alloc&) {
      stream_.fail("no memory for its messages", ErrorKind::memory);
    }
    if (block.ends.empty()) return std::nullopt;
    return block;
  }

  [[nodiscard]] std::optional<std::uint64_t> size_hint() const override { return estimate_; }
  [[nodiscard]] std::string name() const override { return stream_.name(); }

 private:
  bool at_end() { return text_ ? text_->at_end() : stream_.peek(1).empty(); }

  /// Supposes that all lines are like the first ones.
  void estimate_count() {
    const auto size = stream_.size();
    if (!size) return;
    const ByteView head = stream_.peek();
    const auto lines = std::ranges::count(head, '\n') + (head.back() == '\n' ? 0 : 1);
    const double heads = static_cast<double>(*size) / static_cast<double>(head.size());
    estimate_ = static_cast<std::uint64_t>(static_cast<double>(lines) * heads);
  }

  // Split at its LF bytes, such a file would give messages that nobody meant.
  void refuse_utf16() {
    constexpr std::size_t convincing_size = 16;
    const ByteView head = stream_.peek();
    const TextEncoding encoding = detect_text(stream_, true).value_or(TextEncoding::utf8);
    const bool marked = mark_size(head, encoding) != 0 && head.size() > 2;
    if (has_utf16_lines(head) ||
        (encoding != TextEncoding::utf8 && (marked || head.size() >= convincing_size))) {
      stream_.fail(
          "this is UTF-16 text, and a message is its line's bytes; save the file as UTF-8, or "
          "write the bytes in hex and give --input hex");
    }
  }

  // A lone CR belongs to its message, so such a file would be hashed as one.
  void refuse_cr_lines() {
    const ByteView head = stream_.peek();
    if (std::ranges::count(head, '\n') == 0 && std::ranges::count(head, '\r') > 1 &&
        detect_text(stream_, false)) {
      stream_.fail(
          "its lines end in CR alone; save it with LF or CRLF, or, if it is one message, write "
          "that in hex and give --input hex");
    }
  }

  [[noreturn]] void refuse_length() const {
    const bool for_memory = longest_ < limits::message_bytes;
    stream_.fail(concat("line ", line_, ": the message is longer than the limit of ", longest_,
                        " bytes", for_memory ? ", a quarter of the memory limit" : ""),
                 for_memory ? ErrorKind::memory : ErrorKind::input);
  }

  /// Both of these stop soon after `longest_` bytes.
  void append_line(Bytes& out) {
    constexpr std::size_t step = 4096;
    const std::size_t start = out.size();
    for (ByteView ahead = stream_.peek(step); !ahead.empty(); ahead = stream_.peek(step)) {
      const auto end = std::ranges::find(ahead, '\n');
      const bool complete = end != ahead.end();
      out.insert(out.end(), ahead.begin(), end);
      stream_.seek(stream_.offset() + (end - ahead.begin()) + (complete ? 1 : 0));
      if (complete) {
        if (out.size() > start && out.back() == '\r') out.pop_back();
        return;
      }
      if (out.size() - start > longest_ + 1) return;  // One more may be the CR of a CRLF.
    }
  }

  void append_hex(TextReader& text, Bytes& out) const {
    begin_hex(text);
    const std::uint64_t digits = continue_hex(text, HexEnd::line, out, longest_ + 1);
    if (digits % 2 != 0) {
      text.fail_on_line(concat("an odd number of hex digits (", digits, ")"));
    }
    text.accept_line_end();
  }

  ByteStream stream_;
  std::uint64_t longest_;
  std::uint64_t block_bytes_;  ///< A block ends with the message that reaches this.
  std::uint64_t line_ = 0;
  std::optional<TextReader> text_;  ///< Set for hex.
  std::optional<std::uint64_t> estimate_;
};

}  // namespace
}  // namespace pointmill::formats

namespace pointmill {

std::unique_ptr<MessageSource> open_messages(const std::string& path, MessageFormat format) {
  return open_messages(path, format, 0);
}

std::unique_ptr<MessageSource> open_messages(const std::string& path, MessageFormat format,
                                             std::uint64_t memory_limit) {
  return std::make_unique<formats::MessageFile>(path, format, memory_limit);
}

}  // namespace pointmill
