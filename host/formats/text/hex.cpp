#include "host/formats/text/hex.hpp"

#include <algorithm>
#include <array>

#include "host/formats/limits.hpp"
#include "host/formats/wording.hpp"

namespace pointmill::formats {
namespace {

constexpr unsigned not_hex = 0x100;

constexpr auto digit_values = [] {
  std::array<std::uint16_t, 256> values{};
  values.fill(not_hex);
  for (std::uint16_t i = 0; i < 16; ++i) {
    values[static_cast<std::uint8_t>("0123456789abcdef"[i])] = i;
    values[static_cast<std::uint8_t>("0123456789ABCDEF"[i])] = i;
  }
  return values;
}();

unsigned value_of(char digit) { return digit_values[static_cast<std::uint8_t>(digit)]; }

std::size_t prefix_size(std::string_view text) {
  return text.starts_with("0x") || text.starts_with("0X") ? 2 : 0;
}

bool is_end(int character, HexEnd end) {
  if (end == HexEnd::quote) return character == '"';
  return character == '\n' || character == '\r' || character == TextReader::end_of_text;
}

/// `half_full` says that the last byte of `out` still lacks its low digit.
void append_digits(std::string_view digits, bool half_full, Bytes& out) {
  if (half_full && !digits.empty()) {
    out.back() |= static_cast<std::uint8_t>(value_of(digits[0]));
    digits.remove_prefix(1);
  }
  const std::size_t pairs = digits.size() / 2;
  out.resize(out.size() + pairs);
  decode_hex(digits, std::span(out).last(pairs));
  if (digits.size() % 2 != 0) {
    out.push_back(static_cast<std::uint8_t>(value_of(digits.back()) << 4));
  }
}

}  // namespace

std::string_view leading_hex(std::string_view text) {
  std::size_t count = 0;
  while (count < text.size() && value_of(text[count]) != not_hex) ++count;
  return text.substr(0, count);
}

bool decode_hex(std::string_view digits, std::span<std::uint8_t> out) {
  unsigned seen = 0;
  for (std::size_t i = 0; i < out.size(); ++i) {
    const unsigned byte = value_of(digits[2 * i]) << 4 | value_of(digits[(2 * i) + 1]);
    out[i] = static_cast<std::uint8_t>(byte);
    seen |= byte;
  }
  return seen < not_hex;
}

bool decode_decimal(std::string_view digits, std::span<std::uint8_t> out) {
  constexpr std::size_t step = 16;  // Digits whose value times a byte fits 64 bits.
  std::ranges::fill(out, 0);
  for (std::size_t at = 0; at < digits.size(); at += step) {
    std::uint64_t carry = 0;
    std::uint64_t scale = 1;
    for (const char digit : digits.substr(at, step)) {
      if (digit < '0' || digit > '9') return false;
      carry = (10 * carry) + value_of(digit);
      scale *= 10;
    }
    for (std::size_t i = out.size(); i-- > 0; carry >>= 8) {
      carry += out[i] * scale;
      out[i] = static_cast<std::uint8_t>(carry);
    }
    if (carry != 0) return false;
  }
  return !digits.empty();
}

void begin_hex(TextReader& text) {
  text.skip_spaces();
  text.advance(prefix_size(text.peek(2)));
}

std::uint64_t continue_hex(TextReader& text, HexEnd end, Bytes& out, std::uint64_t most) {
  std::uint64_t count = 0;
  for (text.skip_spaces(); count < 2 * most && !at_hex_end(text, end); text.skip_spaces()) {
    const std::string_view run = leading_hex(text.peek().substr(0, (2 * most) - count));
    if (run.empty()) text.fail_expecting("a hex digit");
    append_digits(run, count % 2 != 0, out);
    count += run.size();
    text.advance(run.size());
  }
  return count;
}

bool at_hex_end(TextReader& text, HexEnd end) { return is_end(text.current(), end); }

std::uint64_t read_hex(TextReader& text, HexEnd end, Bytes& out, std::uint64_t size) {
  const std::uint64_t most = std::max<std::uint64_t>(size, limits::line_length / 2);
  begin_hex(text);
  const std::uint64_t count = continue_hex(text, end, out, most);
  if (at_hex_end(text, end)) return count;
  text.fail_on_line(concat("a value is longer than the limit of ", 2 * most,
                           " hex digits; each record needs a line of its own", text.advice()));
}

bool read_clean_hex(TextReader& text, HexEnd end, std::span<std::uint8_t> out) {
  const std::size_t digits = 2 * out.size();
  const std::string_view ahead = text.peek(std::min(digits + 3, TextReader::look_ahead));
  const std::size_t prefix = prefix_size(ahead);
  if (ahead.size() > prefix + digits &&
      is_end(static_cast<std::uint8_t>(ahead[prefix + digits]), end) &&
      decode_hex(ahead.substr(prefix), out)) {
    text.advance(prefix + digits);
    return true;
  }
  return false;
}

std::uint64_t read_hex_record(TextReader& text, HexEnd end, std::span<std::uint8_t> out) {
  if (read_clean_hex(text, end, out)) return 2 * out.size();
  Bytes bytes;
  const std::uint64_t count = read_hex(text, end, bytes, out.size());
  std::ranges::copy(clipped(bytes, 0, out.size()), out.begin());
  return count;
}

}  // namespace pointmill::formats
