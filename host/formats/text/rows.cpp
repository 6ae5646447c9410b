#include "host/formats/text/rows.hpp"

#include <algorithm>

#include "host/formats/limits.hpp"
#include "host/formats/wording.hpp"

namespace pointmill::formats {
namespace {

class CellReader {
 public:
  CellReader(TextReader& text, char separator)
      : text_(&text), separator_(separator), line_(text.line()) {}

  /// Returns whether another cell follows.
  bool read(std::string& cell, bool may_quote) {
    cell.clear();
    if (separator_ != '\t') text_->skip_spaces();
    while (text_->accept(' ')) count(1);
    if (may_quote && text_->accept('"')) read_quoted(cell);
    append_until(separator_, cell);
    if (text_->at_end() || text_->accept_line_end()) return false;
    text_->advance();
    count(1);
    return true;
  }

 private:
  void count(std::size_t characters) {
    size_ += characters;
    if (size_ <= limits::line_length) return;
    fail(concat("the row is longer than the limit of ", limits::line_length, " characters"));
  }

  /// Stops at a line's end too.
  void append_until(char end, std::string& cell) {
    const char also = end == ' ' ? '\t' : end;
    for (std::string_view ahead = text_->peek(); !ahead.empty(); ahead = text_->peek()) {
      const char* const stop = std::ranges::find_if(ahead, [=](char each) {
        return each == end ||
               (each <= '\r' && (each == also || each == '\n' || each == '\r' || each == '\0'));
      });
      const auto size = static_cast<std::size_t>(stop - ahead.data());
      cell += ahead.substr(0, size);
      text_->advance(size);
      count(size);
      if (size < ahead.size()) break;
    }
    if (text_->current() == 0) text_->fail_expecting("text");
  }

  void read_quoted(std::string& cell) {
    while (true) {
      append_until('"', cell);
      if (text_->accept('"')) {
        if (!text_->accept('"')) break;
      } else if (!text_->accept_line_end()) {
        fail("a quote is never closed");
      }
      cell += ' ';  // For a quote or a line end, which matter to no key.
      count(1);
    }
    // A stray quote would pair with a later row's, and hide the rows between.
    const int next = text_->current();
    if (text_->line() != line_ && next != separator_ && next != '\n' && next != '\r' &&
        next != TextReader::end_of_text) {
      fail(concat("a quote is not closed before the next one opens, on line ", text_->line()));
    }
  }

  [[noreturn]] void fail(std::string_view cause) const {
    text_->stream().fail(concat("line ", line_, ": ", cause));
  }

  TextReader* text_;
  char separator_;
  std::uint64_t line_;
  std::size_t size_ = 0;
};

}  // namespace

std::size_t Row::filled_cells() const {
  return std::ranges::count_if(cells, [](std::string_view each) {
    while (const std::size_t size = space_size(each)) each.remove_prefix(size);
    return !each.empty();
  });
}

bool Row::is_comment(std::size_t column) const {
  const std::string_view first = cell(0);
  if (first.starts_with("//") || first.starts_with("```")) return true;
  if (!first.starts_with('#')) return false;
  for (const std::string_view error : {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#DIV/0!"}) {
    if (first == error) return false;
  }
  return column == 0 || first.size() == 1 || first[1] < '0' || first[1] > '9';
}

bool read_row(TextReader& text, char separator, Row& row) {
  if (text.at_end()) return false;
  row.line = text.line();
  CellReader reader(text, separator);
  std::size_t count = 0;
  bool in_comment = false;
  for (bool more = true; more; ++count) {
    if (count == row.cells.size()) row.cells.emplace_back();
    const bool may_quote = separator != no_separator && !in_comment;
    more = reader.read(row.cells[count], may_quote);
    if (count == 0) in_comment = row.is_comment(1);
  }
  row.cells.resize(count);
  return true;
}

}  // namespace pointmill::formats
