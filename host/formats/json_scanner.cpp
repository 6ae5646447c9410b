#include "host/formats/json_scanner.hpp"

#include <array>

#include "host/formats/hex.hpp"
#include "host/formats/limits.hpp"
#include "host/formats/wording.hpp"

namespace pointmill::formats::json {
namespace {

constexpr std::size_t longest_kept = 64;

std::string quoted(char token) { return {'\'', token, '\''}; }

/// What follows a backslash.
char read_escape(TextReader& text) {
  for (const char plain : std::string_view("\"\\/bfnrt")) {
    if (text.accept(plain)) return '?';
  }
  if (!text.accept('u')) text.fail_expecting("a JSON escape");
  std::array<std::uint8_t, 2> unit{};
  const std::string_view digits = text.peek(4);
  if (digits.size() < 4 || !decode_hex(digits, unit)) text.fail_expecting("four hex digits");
  text.advance(4);
  return unit[0] == 0 && unit[1] >= ' ' && unit[1] <= '~' ? static_cast<char>(unit[1]) : '?';
}

std::string read_string(TextReader& text) {
  expect(text, '"');
  const std::uint64_t start = text.column();
  std::string kept;
  while (!text.accept('"')) {
    const int next = text.current();
    if (next < ' ') text.fail_expecting("a string's closing quote");
    text.advance();
    const char character = next == '\\' ? read_escape(text) : static_cast<char>(next);
    if (kept.size() < longest_kept) kept += character;
    text.limit_length(start, "a JSON string");
  }
  return kept;
}

void skip_digits(TextReader& text, std::string_view wanted) {
  const auto at_digit = [&] { return text.current() >= '0' && text.current() <= '9'; };
  if (!at_digit()) text.fail_expecting(wanted);
  for (const std::uint64_t start = text.column(); at_digit();) {
    text.advance();
    text.limit_length(start, "a JSON number");
  }
}

void skip_literal(TextReader& text) {
  for (const std::string_view word : {"true", "false", "null"}) {
    if (text.peek(word.size()).starts_with(word)) return text.advance(word.size());
  }
  text.accept('-');
  if (!text.accept('0')) skip_digits(text, "a JSON value");
  if (text.accept('.')) skip_digits(text, "a digit");
  if (text.accept('e') || text.accept('E')) {
    if (!text.accept('+')) text.accept('-');
    skip_digits(text, "a digit");
  }
}

void skip_nested(TextReader& text, unsigned depth) {
  text.skip_blanks();
  const int opener = text.current();
  if (opener == '"') {
    read_string(text);
  } else if (opener == '[' || opener == '{') {
    if (depth == limits::json_depth) {
      text.fail_on_line(concat("JSON is nested more than ", limits::json_depth, " deep"));
    }
    text.advance();
    for (bool first = true; next_item(text, opener == '[' ? ']' : '}', first); first = false) {
      if (opener == '{') read_key(text);
      skip_nested(text, depth + 1);
    }
  } else {
    skip_literal(text);
  }
}

}  // namespace

void expect(TextReader& text, char token) {
  text.skip_blanks();
  if (!text.accept(token)) text.fail_expecting(quoted(token));
}

bool next_item(TextReader& text, char closer, bool first) {
  text.skip_blanks();
  if (text.accept(closer)) return false;
  if (!first && !text.accept(',')) text.fail_expecting("',' or " + quoted(closer));
  return true;
}

std::string read_key(TextReader& text) {
  std::string key = read_string(text);
  expect(text, ':');
  return key;
}

void skip_value(TextReader& text) { skip_nested(text, 0); }

}  // namespace pointmill::formats::json
