// Files of messages: lines, lines of hex, or raw bytes.
#include <algorithm>
#include <array>
#include <new>

#include "host/formats/io/record_list.hpp"
#include "host/formats/limits.hpp"
#include "host/formats/text/hex.hpp"
#include "host/formats/wording.hpp"
#include "pointmill/files.hpp"

namespace pointmill::formats {
namespace {

constexpr std::size_t largest_block = std::size_t{64} << 20;

/// One in so many `parts` of a memory limit, if there is one, but no more than `most`.
std::uint64_t share(std::uint64_t memory_limit, std::uint64_t parts, std::uint64_t most) {
  return memory_limit == 0 ? most : std::clamp<std::uint64_t>(memory_limit / parts, 1, most);
}

/// Whether a line is `0x` and hex digits, or as many bare ones as a usual digest has.
bool looks_like_hex(std::string_view line) {
  constexpr std::array<std::size_t, 6> digest_digits{32, 40, 56, 64, 96, 128};
  const std::size_t start = line.find_first_not_of(" \t");
  line = line.substr(start, line.find_last_not_of(" \t\r") + 1 - start);
  const bool prefixed = line.starts_with("0x") || line.starts_with("0X");
  return line.find_first_not_of("0123456789abcdefABCDEF", prefixed ? 2 : 0) ==
             std::string_view::npos &&
         (prefixed || std::ranges::count(digest_digits, line.size()) != 0);
}

bool is_blank(std::string_view line) {
  return line.find_first_not_of(" \t\r") == std::string_view::npos;
}

class MessageFile final : public MessageSource {
 public:
  MessageFile(const std::string& path, const MessageFileOptions& options)
      : options_(options),
        stream_(path, is(MessageFormat::raw) && options.message_size == 0
                          ? ByteStream::IfEmpty::accept
                          : ByteStream::IfEmpty::refuse),
        longest_(share(options.memory_limit, 4, limits::message_bytes)),
        block_bytes_(share(options.memory_limit, 32, largest_block)) {
    estimate_count();
    if (is(MessageFormat::raw)) return;
    if (is(MessageFormat::hex)) {
      text_.emplace(stream_);
      text_->set_advice("; if the messages are text, give --input lines");
    } else {
      check_head();
      const TextEncoding encoding = encoding_of(stream_.peek());
      if (encoding.unit_size == 1) stream_.seek(encoding.mark.size());
    }
    if (at_end()) stream_.fail("the file is empty");
  }

  std::optional<MessageBlock> next(std::size_t max_count) override {
    require_block_size(max_count);
    MessageBlock block;
    try {
      while (block.ends.size() < max_count && block.bytes.size() < block_bytes_ && !at_end()) {
        append_message(block.bytes);
        block.ends.push_back(block.bytes.size());
      }
    } catch (const std::bad_alloc&) {
      stream_.fail("no memory for its messages", ErrorKind::memory);
    }
    if (!block.ends.empty()) return block;
    require_unchanged();
    return std::nullopt;
  }

  [[nodiscard]] std::optional<std::uint64_t> size_hint() const override { return estimate_; }
  [[nodiscard]] std::string name() const override { return stream_.name(); }
  void require_unchanged() const override { stream_.require_unchanged(); }

 private:
  [[nodiscard]] bool is(MessageFormat format) const { return options_.format == format; }

  bool at_end() {
    if (is(MessageFormat::raw) && number_ == 0) return false;
    return text_ ? text_->at_end() : stream_.peek(1).empty();
  }

  /// Supposes that all lines are like the first ones.
  void estimate_count() {
    const auto size = stream_.size();
    if (!size) return;
    if (is(MessageFormat::raw)) {
      estimate_ = options_.message_size == 0 ? 1 : *size / options_.message_size;
      return;
    }
    const ByteView head = stream_.peek();
    const auto lines = std::ranges::count(head, '\n') + (head.back() == '\n' ? 0 : 1);
    const double heads = static_cast<double>(*size) / static_cast<double>(head.size());
    estimate_ = static_cast<std::uint64_t>(static_cast<double>(lines) * heads);
  }

  /// Refuses files whose lines, split at LF bytes, would be messages that nobody meant.
  void check_head() {
    const ByteView head = stream_.peek();
    const TextEncoding encoding = encoding_of(head);
    if (encoding.unit_size > 1) {
      stream_.fail(concat("it starts with the mark of ", encoding.name,
                          " text, and a message is its line's bytes; save the file as UTF-8, or "
                          "give --input hex or --input raw"));
    }
    std::string_view rest = as_chars(head).substr(encoding.mark.size());
    if (std::ranges::count(rest, '\n') == 0 && std::ranges::count(rest, '\r') > 1 &&
        text_of(head)) {
      stream_.fail(
          "its lines end in CR alone; save it with LF or CRLF, or give --input raw if it is one "
          "message");
    }
    if (options_.format) return;
    std::size_t like_hex = 0;
    std::size_t unlike_hex = 0;
    while (!rest.empty()) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      if (!is_blank(line)) ++(looks_like_hex(line) ? like_hex : unlike_hex);
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    }
    if (like_hex != 0 && like_hex >= unlike_hex) {
      stream_.fail(
          "its lines look like hex; give --input hex to use the bytes that they spell, or --input "
          "lines to use their text");
    }
  }

  void append_message(Bytes& out) {
    const std::size_t start = out.size();
    ++number_;
    if (text_) {
      append_hex(*text_, out);
    } else if (is(MessageFormat::raw)) {
      append_raw(out);
    } else {
      append_line(out);
    }
    if (out.size() - start > longest_) refuse_length();
    if (!options_.format) require_clean(ByteView(out).subspan(start));
  }

  [[noreturn]] void refuse_length() const {
    const bool for_memory = longest_ < limits::message_bytes;
    stream_.fail(concat(is(MessageFormat::raw) ? "" : concat("line ", number_, ": "),
                        "the message is longer than the limit of ", longest_, " bytes",
                        for_memory ? ", a quarter of the memory limit" : ""),
                 for_memory ? ErrorKind::memory : ErrorKind::input);
  }

  void require_clean(ByteView line) {
    const auto refuse = [&](std::string_view cause) {
      stream_.fail(concat("line ", number_, " ", cause,
                          "; give --input lines to use each line's bytes as they are, or --input "
                          "raw for binary messages"));
    };
    if (is_blank(as_chars(line)) && at_end()) refuse("is blank, and ends the file");
    const auto is_plain = [](std::uint8_t byte) { return byte >= ' ' && byte <= '~'; };
    if (std::ranges::all_of(line, is_plain)) return;
    if (std::ranges::any_of(line, [](std::uint8_t byte) { return byte < ' ' && byte != '\t'; })) {
      refuse("has a zero byte or another control character, so it is not UTF-8 text");
    }
    if (as_chars(line).find("\xef\xbb\xbf") != std::string_view::npos) {
      refuse("has a byte order mark in it");
    }
    if (!utf8_) utf8_.emplace("UTF-8");
    std::array<std::uint8_t, 256> scratch{};
    while (!line.empty()) {
      std::span<std::uint8_t> room(scratch);
      utf8_->convert(line, room);
      if (room.size() == scratch.size()) refuse("is not valid UTF-8");
    }
  }

  /// These three stop soon after `longest_` bytes.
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

  void append_raw(Bytes& out) {
    const std::uint64_t size = options_.message_size;
    std::uint64_t left = std::min(size == 0 ? all_records : size, longest_ + 1);
    while (left > 0) {
      const ByteView ahead = stream_.peek(std::min<std::uint64_t>(left, ByteStream::look_ahead));
      if (ahead.empty()) break;
      out.insert(out.end(), ahead.begin(), ahead.end());
      stream_.seek(stream_.offset() + ahead.size());
      left -= ahead.size();
    }
    if (size != 0 && left > 0) {
      stream_.fail_at(stream_.offset(),
                      concat("its length is not a multiple of --message-size ", size));
    }
  }

  MessageFileOptions options_;
  ByteStream stream_;
  std::uint64_t longest_;
  std::uint64_t block_bytes_;       ///< A block ends with the message that reaches this.
  std::uint64_t number_ = 0;        ///< Of the latest message, from 1.
  std::optional<TextReader> text_;  ///< Set for hex.
  std::optional<Decoder> utf8_;
  std::optional<std::uint64_t> estimate_;
};

}  // namespace
}  // namespace pointmill::formats

namespace pointmill {

std::unique_ptr<MessageSource> open_messages(const std::string& path,
                                             const MessageFileOptions& options) {
  if (options.message_size != 0 && options.format != MessageFormat::raw) {
    throw Error(ErrorKind::usage, "--message-size needs --input raw");
  }
  return std::make_unique<formats::MessageFile>(path, options);
}

}  // namespace pointmill
