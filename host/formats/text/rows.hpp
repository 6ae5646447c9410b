// The rows of a CSV file, or of any text that has one record a line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "host/formats/text/text_reader.hpp"

namespace pointmill::formats {

/// As a separator, makes each line one cell.
inline constexpr char no_separator = '\n';

struct Row {
  std::uint64_t line = 0;  ///< Where it starts.
  std::vector<std::string> cells;

  /// Empty past the row's end.
  [[nodiscard]] std::string_view cell(std::size_t column) const {
    return column < cells.size() ? cells[column] : std::string_view();
  }
  [[nodiscard]] std::size_t filled_cells() const;
  /// Whether it starts with `//`, a Markdown fence, or `#` other than as a spreadsheet's error or,
  /// where the values are in a later `column`, as a row's number.
  [[nodiscard]] bool is_comment(std::size_t column) const;
};

/// Replaces `row` by the next one, or returns false at the end. Cells lose their quotes and their
/// leading spaces. The separator ' ' stands for any run of spaces and tabs.
bool read_row(TextReader& text, char separator, Row& row);

}  // namespace pointmill::formats
