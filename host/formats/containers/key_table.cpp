// Points in hex, one a row: alone on their lines, or in one column of a CSV file.
#include <algorithm>
#include <cctype>
#include <charconv>
#include <utility>

#include <array>
#include <tuple>
#include "host/formats/containers/key_cells.hpp"
#include "host/formats/containers/table.hpp"
#include "host/formats/text/hex.hpp"
#include "host/formats/text/rows.hpp"
#include "host/formats/wording.hpp"

namespace pointmill::formats {
namespace {

struct TableLayout {
  char separator = no_separator;
  std::size_t column = 0;
  Form form = Form::compressed;
  std::uint64_t header_line = 0;  ///< The rows up to this line hold no points.
  std::string header;             ///< Of the column. Files that were joined repeat it.

  [[nodiscard]] bool is_bare() const { return separator == no_separator && header_line == 0; }
};

/// In lower case, with only its letters, its digits, and what is not ASCII.
std::string folded(std::string_view name) {
  std::string plain;
  for (; !name.empty(); name.remove_prefix(std::max<std::size_t>(space_size(name), 1))) {
    const auto byte = static_cast<std::uint8_t>(name.front());
    if (space_size(name) != 0 || (byte < 0x80 && std::isalnum(byte) == 0)) continue;
    plain += byte < 0x80 ? static_cast<char>(std::tolower(byte)) : name.front();
  }
  return plain;
}

/// A spreadsheet's row of totals has no key to check.
bool is_total(const Row& row, std::size_t column) {
  const std::string first = folded(row.cell(0));
  return (column == 0 || row.cell(column).empty()) &&
         (first == "total" || first == "totals" || first == "grandtotal" || first == "sum");
}

class KeyRows final : public KeyList {
 public:
  KeyRows(std::shared_ptr<TextReader> reader, const PointShape& point_shape, TableLayout layout)
      : KeyList(std::move(reader), point_shape, layout.form), layout_(std::move(layout)) {}

  [[nodiscard]] ShardStorage storage() const override {
    return layout_.is_bare() && text().is_utf8() ? ShardStorage::hex_lines : ShardStorage::carried;
  }

 protected:
  bool read_one(std::span<std::uint8_t> record) override {
    while (true) {
      if (layout_.separator == no_separator) {
        text().skip_blanks();
        row_.line = text().line();
        if (read_clean_hex(text(), HexEnd::line, record)) return true;
      }
      if (!read_row(text(), layout_.separator, row_)) return false;
      const std::string_view cell = row_.cell(layout_.column);
      if (row_.line <= layout_.header_line || row_.is_comment(layout_.column)) continue;
      if (cell.size() < 2 * record.size() &&
          (row_.filled_cells() == 0 || is_total(row_, layout_.column) ||
           (!cell.empty() && cell == layout_.header)))
        continue;
      decode(cell, record);
      return true;
    }
  }

  [[nodiscard]] std::uint64_t latest_line() const override { return row_.line; }

 private:
  TableLayout layout_;
  Row row_;
};

/// Whether a cell is more likely a damaged key than a title or a name.
bool resembles_key(std::string_view cell) {
  constexpr std::size_t longest_word = 40;
  const std::string digits = bare_digits(cell);
  const auto hex = static_cast<std::size_t>(std::ranges::count_if(
      digits, [](char each) { return std::isxdigit(static_cast<std::uint8_t>(each)) != 0; }));
  return cell.starts_with("0x") || (hex >= 4 && 10 * hex >= 9 * digits.size()) ||
         (cell.size() > longest_word && cell.find_first_of(" _-") == std::string_view::npos);
}

bool is_row_number(std::string_view cell) {
  return !cell.empty() && cell.find_first_not_of("0123456789") == std::string_view::npos;
}

/// The first 64 KiB, split at one separator.
class TableHead {
 public:
  TableHead(const Input& input, const PointShape& shape, char separator)
      : separator_(separator), survey_(shape) {
    TextReader text(input.stream, TextReader::Extent::head);
    try {
      for (Row row; read_row(text, separator, row) && (text.is_whole() || !text.at_end());) {
        if (row.filled_cells() != 0) rows_.push_back(row);
      }
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::input) throw;
      // If there are points before the damage, the reader reports it when it gets there.
      damage_ = error.what() + input.stream.name().size();
    }
    if (!input.options.column.empty()) chosen_ = find_column(input.options.column);
    for (const Row& row : rows_) {
      for (std::size_t i = 0; i < row.cells.size(); ++i) {
        if (row.is_comment(i) || !(input.options.column.empty() || is_chosen(i))) continue;
        if (survey_.add(i, row.line, row.line, row.cells[i]) && first_key_line_ == 0) {
          first_key_line_ = row.line;
        }
      }
    }
    candidates_ = survey_.candidates();
  }

  /// Compares as the likelihood that the separator is the file's.
  [[nodiscard]] auto score() const {
    return std::tuple(candidates_.empty() ? std::pair<std::uint64_t, std::uint64_t>()
                                          : survey_.at(candidates_.front()).score(),
                      !chosen_.empty(), survey_.saw_hex(), !damage_.empty());
  }

  [[nodiscard]] bool has_comments() const {
    return std::ranges::any_of(
        rows_, [](const Row& row) { return row.cell(0).find('#') != std::string_view::npos; });
  }

  [[nodiscard]] TableLayout layout(const Input& input) const {
    if (candidates_.empty()) refuse(input);
    for (const Row& row : rows_) {
      if (row.line > first_key_line_) break;
      const std::string_view start = row.cell(0);
      if (start.starts_with('{') || start == "[" || start.starts_with("[\"") ||
          start.starts_with("[{")) {
        input.stream.fail(
            concat("line ", row.line, ": JSON starts here, and nothing may stand above it"));
      }
    }
    if (candidates_.size() > 1) refuse_columns(input.stream, candidate_names());
    const std::size_t column = candidates_.front();
    TableLayout found{separator_, column, survey_.at(column).form()};
    if (const Row* header = find_header(column)) {
      found.header_line = header->line;
      found.header = header->cell(column);
    }
    return found;
  }

 private:
  [[nodiscard]] bool is_chosen(std::size_t column) const {
    return std::ranges::count(chosen_, column) != 0;
  }

  /// Those of that name in the first row that has one, or else the one of that number.
  [[nodiscard]] std::vector<std::size_t> find_column(const std::string& name) const {
    std::size_t number = 0;
    const char* const end = name.data() + name.size();
    if (std::from_chars(name.data(), end, number).ptr == end && number > 0) return {number - 1};
    const std::string wanted = folded(name);
    std::vector<std::size_t> found;
    for (const Row& row : rows_) {
      for (std::size_t i = 0; i < row.cells.size(); ++i) {
        if (!wanted.empty() && folded(row.cells[i]) == wanted) found.push_back(i);
      }
      if (!found.empty() && (row.cells.size() > 1 || separator_ == no_separator)) break;
      found.clear();
    }
    return found;
  }

  /// The last of the titles and headers, which stand above the first key. A row below the one that
  /// names the column is data, even if its key is missing.
  [[nodiscard]] const Row* find_header(std::size_t column) const {
    const Row* header = nullptr;
    bool named = false;
    bool named_aptly = false;
    for (const Row& row : rows_) {
      if (row.is_comment(column)) continue;
      const std::string_view cell = row.cell(column);
      if (row.line >= first_key_line_ || resembles_key(cell)) break;
      // A numbered row is data. Numbers in both places are the header that pandas writes.
      if (separator_ != ' ' && is_row_number(row.cell(0)) && !is_row_number(cell)) continue;
      const std::string name = folded(cell);
      const bool apt = std::ranges::any_of(
          std::array{"key", "point", "sig"},
          [&](const char* part) { return name.find(part) != std::string::npos; });
      if (named &&
          (name.empty() || (row.filled_cells() <= header->filled_cells() && (named_aptly || !apt))))
        continue;
      named_aptly = apt;
      header = &row;
      // Alone in its row, a cell of several words may be a title.
      named = !name.empty() &&
              (row.filled_cells() > 1 || (apt && cell.find(' ') == std::string_view::npos));
    }
    return header;
  }

  [[nodiscard]] std::vector<std::string> candidate_names() const {
    std::vector<std::size_t> columns = candidates_;
    std::ranges::sort(columns);
    std::vector<std::string> names;
    for (const std::size_t column : columns) {
      const Row* header = find_header(column);
      const std::string name(header != nullptr ? header->cell(column) : "");
      const bool usable = find_column(name) == std::vector{column} && excerpt(name) == name;
      names.push_back(usable ? name : concat(column + 1));
    }
    return names;
  }

  [[noreturn]] void refuse(const Input& input) const {
    const std::string& name = input.options.column;
    if (!name.empty() && !survey_.saw_hex()) {
      input.stream.fail(concat(chosen_.empty() ? "there is no column '" : "no point is in column '",
                               excerpt(name), "'; give its name, or its number from 1"),
                        ErrorKind::usage);
    }
    TextReader text(input.stream);
    text.skip_blanks();
    if (text.at_end()) input.stream.fail("the file is empty but for blanks");
    if (!survey_.saw_hex() &&
        resembles_key(text.peek().substr(0, text.peek().find_first_of("\r\n")))) {
      Bytes first;
      const std::uint64_t digits = read_hex(text, HexEnd::line, first, 0);  // Names a typo.
      text.fail_on_line(concat(quantity(digits, "hex digit"), ", which is not one point"));
    }
    if (!survey_.saw_hex() && !damage_.empty()) input.stream.fail("not recognised" + damage_);
    survey_.refuse(input.stream);
  }

  char separator_;
  std::vector<Row> rows_;
  std::vector<std::size_t> chosen_;  ///< By `PointFileOptions::column`.
  std::string damage_;               ///< What ended the rows early, after ": ".
  ColumnSurvey survey_;
  std::vector<std::size_t> candidates_;
  std::uint64_t first_key_line_ = 0;
};

Reader open_key_table(const Input& input) {
  const PointShape shape(plain_group(input.options), input.options.encoding);
  TableHead best(input, shape, no_separator);
  for (const char separator : {',', ';', '\t', '|', ' '}) {
    if (as_chars(input.stream.peek()).find(separator) == std::string_view::npos) continue;
    TableHead other(input, shape, separator);
    if (other.score() > best.score()) best = std::move(other);
  }
  const TableLayout layout = best.layout(input);
  auto rows = std::make_unique<KeyRows>(std::make_shared<TextReader>(input.stream), shape, layout);
  Reader reader =
      single_list({.kind = layout.is_bare() ? "hex lines" : "CSV",
                   .plain = layout.is_bare() && !best.has_comments(),
                   .has_columns = true},
                  {{"", shape.group(), false}, shape.format(layout.form), std::move(rows)});
  if (layout.header_line != 0) {
    reader->structure.notes = {concat("The points were read from column ", layout.column + 1,
                                      ", below the header \"", excerpt(layout.header),
                                      "\" on line ", layout.header_line, ".")};
  }
  return reader;
}

}  // namespace

std::unique_ptr<RecordList> key_lines(std::shared_ptr<TextReader> text, Group group,
                                      const PointFormat& format) {
  return std::make_unique<KeyRows>(std::move(text), PointShape(group, format.encoding),
                                   TableLayout{.form = format.form});
}

extern const Container hex_container{
    "hex", [](const Input& input) { return input.text ? Fit::bare : Fit::none; }, open_key_table};

}  // namespace pointmill::formats
