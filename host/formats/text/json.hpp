// Strict JSON, read as a stream or as a tree. The library has its own reader because pip and cargo
// must build it with only a compiler, and because a list of millions of keys has to be pulled an
// item at a time, with each item's line.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "host/formats/text/text_reader.hpp"

namespace pointmill::formats::json {

enum class Type : std::uint8_t { literal, number, string, array, object };

struct Value {
  Type type = Type::literal;
  std::uint64_t line = 0;  ///< Where it starts.
  /// A string's content, or a number, `true`, `false` or `null` as it is written.
  std::string text;
  std::vector<Value> items;        ///< An array's items, or an object's values.
  std::vector<std::string> names;  ///< An object's names, none of them repeated.

  /// Null unless this is an object with such a member.
  [[nodiscard]] const Value* find(std::string_view name) const;
};

/// The next value, held whole.
Value read_value(TextReader& text);
/// The same, where nothing else may follow.
Value read_document(TextReader& text);

/// Consumes blanks, then `token`.
void expect(TextReader& text, char token);
/// Moves to the next item of an array or object that `closer` ends; or consumes that, and returns
/// false. `first` says that no item has been read yet.
bool next_item(TextReader& text, char closer, bool first);
/// Replaces `out`. The escape of a character outside ASCII becomes '?'.
void read_string(TextReader& text, std::string& out);
/// Reads a member's name and its colon.
std::string read_key(TextReader& text);
/// Checks one value of any type, and discards it.
void skip_value(TextReader& text);
/// Consumes blanks up to the end of the text.
void expect_end(TextReader& text);

}  // namespace pointmill::formats::json
