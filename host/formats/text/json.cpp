#include "host/formats/text/json.hpp"

#include <algorithm>
#include <array>

#include "host/formats/limits.hpp"
#include "host/formats/text/hex.hpp"
#include "host/formats/wording.hpp"

namespace pointmill::formats::json {
namespace {

std::string in_quotes(char token) { return {'\'', token, '\''}; }

/// What follows a backslash.
char read_escape(TextReader& text) {
  constexpr std::string_view letters = "\"\\/bfnrt";
  constexpr std::string_view meanings = "\"\\/\b\f\n\r\t";
  for (std::size_t i = 0; i < letters.size(); ++i) {
    if (text.accept(letters[i])) return meanings[i];
  }
  if (!text.accept('u')) text.fail_expecting("a JSON escape");
  std::array<std::uint8_t, 2> unit{};
  const std::string_view digits = text.peek(4);
  if (digits.size() < 4 || !decode_hex(digits, unit)) text.fail_expecting("four hex digits");
  text.advance(4);
  return unit[0] == 0 && unit[1] < 0x80 ? static_cast<char>(unit[1]) : '?';
}

/// Appends it to `out`, unless that is null.
void scan_string(TextReader& text, std::string* out) {
  expect(text, '"');
  for (const std::uint64_t start = text.column();;) {
    const std::string_view ahead = text.peek();
    const char* const end = std::ranges::find_if(ahead, [](char each) {
      return each == '"' || each == '\\' || static_cast<std::uint8_t>(each) < ' ';
    });
    if (out != nullptr) out->append(ahead.begin(), end);
    text.advance(end - ahead.begin());
    text.limit_length(start, "a JSON string");
    if (text.accept('"')) return;
    if (text.current() < ' ') text.fail_expecting("a string's closing quote");
    if (!text.accept('\\')) continue;
    const char escaped = read_escape(text);
    if (out != nullptr) *out += escaped;
  }
}

void read_literal(TextReader& text, Value& value) {
  for (const std::string_view word : {"true", "false", "null"}) {
    if (!text.peek(word.size()).starts_with(word)) continue;
    value.text = word;
    return text.advance(word.size());
  }
  value.type = Type::number;
  const auto accept = [&](char wanted) {
    if (!text.accept(wanted)) return false;
    value.text += wanted;
    return true;
  };
  const auto read_digits = [&](std::string_view wanted) {
    const auto at_digit = [&] { return text.current() >= '0' && text.current() <= '9'; };
    if (!at_digit()) text.fail_expecting(wanted);
    for (const std::uint64_t start = text.column(); at_digit();) {
      accept(text.peek().front());
      text.limit_length(start, "a JSON number");
    }
  };
  accept('-');
  if (!accept('0')) read_digits("a JSON value");
  if (accept('.')) read_digits("a digit");
  if (accept('e') || accept('E')) {
    if (!accept('+')) accept('-');
    read_digits("a digit");
  }
}

/// Without `keep`, strings, arrays and objects come back empty.
Value read_nested(TextReader& text, unsigned depth, bool keep) {
  text.skip_blanks();
  Value value{.line = text.line()};
  const int opener = text.current();
  if (opener == '"') {
    value.type = Type::string;
    scan_string(text, keep ? &value.text : nullptr);
    return value;
  }
  if (opener != '[' && opener != '{') {
    read_literal(text, value);
    return value;
  }
  if (depth == limits::json_depth) {
    text.fail_on_line(concat("JSON is nested more than ", limits::json_depth, " deep"));
  }
  text.advance();
  value.type = opener == '[' ? Type::array : Type::object;
  for (bool first = true; next_item(text, opener == '[' ? ']' : '}', first); first = false) {
    if (opener == '{') {
      std::string name = read_key(text);
      if (keep) value.names.push_back(std::move(name));
    }
    Value item = read_nested(text, depth + 1, keep);
    if (keep) value.items.push_back(std::move(item));
  }
  // Readers disagree on which of two members of one name counts.
  std::vector<std::string_view> sorted(value.names.begin(), value.names.end());
  std::ranges::sort(sorted);
  if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end()) {
    text.fail_on_line(concat("the member \"", excerpt(*twice), "\" is repeated"));
  }
  return value;
}

}  // namespace

const Value* Value::find(std::string_view name) const {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? nullptr : &items[found - names.begin()];
}

Value read_value(TextReader& text) { return read_nested(text, 0, true); }

Value read_document(TextReader& text) {
  Value value = read_value(text);
  expect_end(text);
  return value;
}

void read_string(TextReader& text, std::string& out) {
  out.clear();
  scan_string(text, &out);
}

void expect(TextReader& text, char token) {
  text.skip_blanks();
  if (!text.accept(token)) text.fail_expecting(in_quotes(token));
}

bool next_item(TextReader& text, char closer, bool first) {
  text.skip_blanks();
  if (text.accept(closer)) return false;
  if (!first && !text.accept(',')) text.fail_expecting("',' or " + in_quotes(closer));
  return true;
}

std::string read_key(TextReader& text) {
  std::string key;
  read_string(text, key);
  expect(text, ':');
  return key;
}

void skip_value(TextReader& text) {
  text.skip_blanks();
  if (text.current() == '"') return scan_string(text, nullptr);
  read_nested(text, 0, false);
}

void expect_end(TextReader& text) {
  text.skip_blanks();
  if (!text.at_end()) text.fail_expecting("the end of the file after the JSON value");
}

}  // namespace pointmill::formats::json
