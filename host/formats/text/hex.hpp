// Hex and decimal digits to bytes.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "host/formats/text/text_reader.hpp"

namespace pointmill::formats {

/// What follows a value: the end of its line or of the text, or a JSON string's quote.
enum class HexEnd : std::uint8_t { line, quote };

/// The hex digits that `text` starts with.
std::string_view leading_hex(std::string_view text);

/// Needs two digits for each byte of `out`. False if one is not hex.
bool decode_hex(std::string_view digits, std::span<std::uint8_t> out);

/// Writes a number big-endian. False unless it is all digits, at least one, and fits `out`.
bool decode_decimal(std::string_view digits, std::span<std::uint8_t> out);

/// Consumes the spaces and the 0x that a value may start with.
void begin_hex(TextReader& text);

/// Appends a value's next bytes to `out`, passing over spaces, until its `end` comes next or there
/// are `most` of them. Returns the count of their digits, which is odd only at the end.
std::uint64_t continue_hex(TextReader& text, HexEnd end, Bytes& out, std::uint64_t most);

/// Whether the value's `end` comes next.
bool at_hex_end(TextReader& text, HexEnd end);

/// Appends a whole value that should have `size` bytes, and returns the count of its digits. Stops
/// with an error at one that is longer than that and than the limit of a line.
std::uint64_t read_hex(TextReader& text, HexEnd end, Bytes& out, std::uint64_t size);

/// Fills `out` and returns true if the value is just its digits, with an optional 0x. Otherwise
/// consumes nothing. Nearly every value is so, and needs one pass with no branch on its digits.
bool read_clean_hex(TextReader& text, HexEnd end, std::span<std::uint8_t> out);

/// As `read_hex`, for a value that should fill `out`, and does if the count is twice its size.
std::uint64_t read_hex_record(TextReader& text, HexEnd end, std::span<std::uint8_t> out);

}  // namespace pointmill::formats
