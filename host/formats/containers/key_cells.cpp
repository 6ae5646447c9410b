#include "host/formats/containers/key_cells.hpp"

#include <algorithm>
#include <utility>

#include "host/formats/text/hex.hpp"
#include "host/formats/wording.hpp"

namespace pointmill::formats {
namespace {

bool is_sec1_infinity(const PointShape& shape, std::string_view digits) {
  return digits == "00" && shape.format(Form::compressed).encoding == Encoding::sec1;
}

/// Nothing unless the digits are hex, and as many as a record of this form has.
std::optional<Bytes> record_in(std::string_view digits, const PointShape& shape, Form form) {
  if (digits.size() != 2 * shape.size(form)) return std::nullopt;
  Bytes record(shape.size(form));
  if (!decode_hex(digits, record)) return std::nullopt;
  return record;
}

}  // namespace

std::string bare_digits(std::string_view cell) {
  std::string digits;
  digits.reserve(cell.size());
  while (!cell.empty() && cell.front() != '#') {
    const std::size_t run = leading_hex(cell).size();
    const std::size_t space = run == 0 ? space_size(cell) : 0;
    const std::size_t size = std::max({run, space, std::size_t{1}});
    if (space == 0) digits += cell.substr(0, size);
    cell.remove_prefix(size);
  }
  // A spreadsheet keeps digits as text by ="..." or a leading apostrophe.
  digits.erase(0, digits.find_first_not_of("=\"'"));
  digits.erase(digits.find_last_not_of("\"'") + 1);
  if (digits.starts_with("0x") || digits.starts_with("0X")) digits.erase(0, 2);
  return digits;
}

KeyList::KeyList(std::shared_ptr<TextReader> text, const PointShape& shape, Form form)
    : TextList(std::move(text), shape.size(form)), shape_(shape), form_(form) {}

void KeyList::decode(std::string_view cell, std::span<std::uint8_t> record) const {
  const std::string_view plain = cell.starts_with("0x") ? cell.substr(2) : cell;
  if (plain.size() == 2 * record.size() && decode_hex(plain, record)) return;
  const std::string digits = bare_digits(cell);
  if (digits.size() == 2 * record.size() && decode_hex(digits, record)) return;

  const Form other = form_ == Form::compressed ? Form::uncompressed : Form::compressed;
  const auto mixed = record_in(digits, shape_, other);
  if (mixed && is_in_group(shape_.group(), shape_.format(other), *mixed)) {
    text().stream().fail(concat("line ", latest_line(), ": this point has ", digits.size(),
                                " hex digits and the others have ", 2 * record.size(),
                                "; a list is all compressed or all uncompressed"));
  }
  std::ranges::fill(record, is_sec1_infinity(shape_, digits) ? 0x00 : 0xff);
}

Form ColumnSurvey::Column::form() const {
  return std::pair(well_formed[1], fitting[1]) > std::pair(well_formed[0], fitting[0])
             ? Form::uncompressed
             : Form::compressed;
}

std::pair<std::uint64_t, std::uint64_t> ColumnSurvey::Column::score() const {
  return {well_formed[0] + well_formed[1], rows.size()};
}

bool ColumnSurvey::add(std::size_t column, std::uint64_t row, std::uint64_t line,
                       std::string_view cell) {
  constexpr std::size_t shortest_hex = 16;  // Shorter ones are counts and dates.
  const std::string digits = bare_digits(cell);
  if (is_sec1_infinity(shape_, digits)) {
    columns_[column].rows.push_back(row);
    return true;
  }
  if (digits.size() >= std::max(shortest_hex, longest_hex_ + 1) && leading_hex(digits) == digits) {
    longest_hex_ = digits.size();
    longest_line_ = line;
  }
  for (const Form form : {Form::uncompressed, Form::compressed}) {
    const auto record = record_in(digits, shape_, form);
    if (!record) continue;
    Column& own = columns_[column];
    const auto index = static_cast<std::size_t>(form);
    ++own.fitting[index];
    if (shape_.is_well_formed(*record, form)) ++own.well_formed[index];
    own.rows.push_back(row);
    return true;
  }
  return false;
}

std::vector<std::size_t> ColumnSurvey::candidates() const {
  if (columns_.empty()) return {};
  const auto& [best, own] =
      *std::ranges::max_element(columns_, {}, [](const auto& each) { return each.second.score(); });
  const auto mostly_legal = [](const Column& column) {
    return 2 * column.score().first > column.score().second;
  };
  std::vector<std::size_t> found{best};
  for (const auto& [number, other] : columns_) {
    if (number == best || (mostly_legal(own) && !mostly_legal(other))) continue;
    // A row that is shifted by a stray separator is a bad row, and no second column.
    if (std::ranges::find_first_of(other.rows, own.rows) != other.rows.end()) {
      found.push_back(number);
    }
  }
  return found;
}

void ColumnSurvey::refuse(const ByteStream& stream) const {
  const std::string noun = concat(to_string(shape_.group()), " point");
  if (!saw_hex()) {
    stream.fail(concat("not recognised: it is text, but no known key or setup, and no ", noun,
                       " is at its start; if it is binary, give --format raw"));
  }
  const std::string others = suggest_groups("that length fits", [&](const PointShape& each) {
    return 2 * each.size(Form::compressed) == longest_hex_ ||
           2 * each.size(Form::uncompressed) == longest_hex_;
  });
  stream.fail(concat(
      others.empty() ? "not recognised: " : "", "line ", longest_line_, ": ", longest_hex_,
      " hex digits, but a ", noun, " has ", 2 * shape_.size(Form::compressed),
      shape_.has_two_forms() ? concat(" or ", 2 * shape_.size(Form::uncompressed)) : "", others));
}

void refuse_columns(const ByteStream& stream, const std::vector<std::string>& names) {
  constexpr std::size_t most_named = 8;
  std::vector<std::string> choices;
  for (const std::string& name : std::span(names).first(std::min(names.size(), most_named))) {
    const bool spaced = name.find_first_of(" []") != std::string::npos;
    choices.push_back(concat("--column ", spaced ? "'" : "", excerpt(name), spaced ? "'" : ""));
  }
  stream.fail("it has points in more than one place; give " + listed(choices, "or"),
              ErrorKind::usage);
}

}  // namespace pointmill::formats
