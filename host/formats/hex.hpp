// Hex digits to bytes.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "host/formats/text_reader.hpp"

namespace pointmill::formats {

/// What follows a value: the end of its line or of the text, or a JSON string's quote.
enum class HexEnd : std::uint8_t { line, quote };

/// Needs two digits for each byte of `out`. False if one is not hex.
bool decode_hex(std::string_view digits, std::span<std::uint8_t> out);

/// For constants: `digits` must be hex.
Bytes hex_constant(std::string_view digits);

/// Reads one value, with an optional 0x and any spaces, and stops before its `end`. Appends no more
/// than `limit` bytes to `out`, but returns the count of all digits.
std::uint64_t read_hex(TextReader& text, HexEnd end, Bytes& out, std::uint64_t limit);

/// Fills `out` and returns true if the value is just its digits, with an optional 0x. Otherwise
/// consumes nothing. Nearly every value is so, and needs one pass with no branch on its digits.
bool read_clean_hex(TextReader& text, HexEnd end, std::span<std::uint8_t> out);

/// As `read_hex`, for a value that should fill `out`, and does if the count is twice its size.
std::uint64_t read_hex_record(TextReader& text, HexEnd end, std::span<std::uint8_t> out);

}  // namespace pointmill::formats
