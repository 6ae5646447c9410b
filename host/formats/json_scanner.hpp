// Strict JSON, a token at a time and in bounded memory.
#pragma once

#include <string>

#include "host/formats/text_reader.hpp"

namespace pointmill::formats::json {

/// Consumes blanks, then `token`.
void expect(TextReader& text, char token);

/// Moves to the next item of an array or object that `closer` ends; or consumes that, and returns
/// false. `first` says that no item has been read yet.
bool next_item(TextReader& text, char closer, bool first);

/// Reads a member's name and its colon. Only the start of a long name is kept, and escapes of
/// characters outside printable ASCII become '?'.
std::string read_key(TextReader& text);

/// Checks one value of any type, and discards it.
void skip_value(TextReader& text);

}  // namespace pointmill::formats::json
