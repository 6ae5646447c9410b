// Points in hex within JSON: a list of strings, or one member of each object in a list.
#include <algorithm>
#include <functional>
#include <utility>

#include "host/formats/containers/key_cells.hpp"
#include "host/formats/containers/table.hpp"
#include "host/formats/limits.hpp"
#include "host/formats/text/hex.hpp"
#include "host/formats/text/json.hpp"
#include "host/formats/wording.hpp"

namespace pointmill::formats {
namespace {

/// The way to a value: a member's name, or nothing for each item of an array.
using JsonPath = std::vector<std::optional<std::string>>;

/// Such as "data.validator.pubkey". That of a bare list of strings is "[]".
std::string spelled_path(const JsonPath& path) {
  std::string text;
  for (const auto& step : path) {
    if (step) text += concat(text.empty() ? "" : ".", *step);
  }
  return text.empty() ? "[]" : text;
}

/// How many steps there are up to the innermost array's items.
std::size_t depth_of_rows(const JsonPath& path) {
  std::size_t depth = path.size();
  while (depth > 0 && path[depth - 1]) --depth;
  return depth;
}

/// Reads the value at `path`, and calls `visit` for each string in it, until that returns false.
bool visit_strings(TextReader& text, JsonPath& path,
                   const std::function<bool(const std::string&)>& visit) {
  text.skip_blanks();
  const int opener = text.current();
  if (opener != '[' && opener != '{') {
    const json::Value value = json::read_value(text);
    return value.type != json::Type::string || visit(value.text);
  }
  if (path.size() >= limits::json_depth) {
    text.fail_on_line(concat("JSON is nested more than ", limits::json_depth, " deep"));
  }
  text.advance();
  for (bool first = true; json::next_item(text, opener == '[' ? ']' : '}', first); first = false) {
    path.push_back(opener == '{' ? std::optional(json::read_key(text)) : std::nullopt);
    if (!visit_strings(text, path, visit)) return false;
    path.pop_back();
  }
  return true;
}

/// Each item of the innermost array on the path is a row. With no array, each top-level value is.
class JsonKeys final : public KeyList {
 public:
  /// With `chosen`, points elsewhere in the file are of no interest.
  JsonKeys(std::shared_ptr<TextReader> reader, const PointShape& point_shape, Form form,
           JsonPath path, bool chosen)
      : KeyList(std::move(reader), point_shape, form),
        path_(std::move(path)),
        row_depth_(depth_of_rows(path_)),
        chosen_(chosen) {}

 protected:
  bool read_one(std::span<std::uint8_t> record) override {
    if (!find_row()) return false;
    line_ = text().line();
    decode(read_member(row_depth_) == 1 ? cell_ : std::string_view(), record);
    return true;
  }

  [[nodiscard]] std::uint64_t latest_line() const override { return line_; }

 private:
  /// Moves to the start of the next row.
  bool find_row() {
    while (true) {
      if (!at_first_.empty()) {
        const auto& step = path_[at_first_.size() - 1];
        const bool first = at_first_.back();
        at_first_.back() = false;
        if (!json::next_item(text(), step ? '}' : ']', first)) {
          at_first_.pop_back();
          continue;
        }
        if (step && !enter_member(at_first_.size() - 1)) continue;
      }
      text().skip_blanks();
      if (at_first_.empty() && text().at_end()) return false;
      if (at_first_.size() == row_depth_) return true;
      json::expect(text(), path_[at_first_.size()] ? '{' : '[');
      at_first_.push_back(true);
    }
  }

  /// Reads a member's name. Passes over its value too, and returns false, if it is off the path.
  bool enter_member(std::size_t depth) {
    json::read_string(text(), name_);
    json::expect(text(), ':');
    if (name_ == path_[depth]) return true;
    if (chosen_ || depth >= row_depth_) {
      json::skip_value(text());
      return false;
    }
    // A second list of points may start beyond the part of the file that was surveyed.
    JsonPath other(path_.begin(), path_.begin() + static_cast<std::ptrdiff_t>(depth));
    other.emplace_back(name_);
    visit_strings(text(), other, [&](const std::string& value) {
      ColumnSurvey survey(shape());
      if (survey.add(0, 0, 0, value) && survey.at(0).score().first != 0) {
        refuse_columns(text().stream(), {spelled_path(path_), spelled_path(other)});
      }
      return true;
    });
    return false;
  }

  /// Reads a value, and returns how many strings it has at the rest of the path.
  std::size_t read_member(std::size_t depth) {
    text().skip_blanks();
    if (text().current() != (depth == path_.size() ? '"' : '{')) {
      json::skip_value(text());
      return 0;
    }
    if (depth == path_.size()) {
      line_ = text().line();
      json::read_string(text(), cell_);
      return 1;
    }
    text().advance();
    std::size_t found = 0;
    for (bool first = true; json::next_item(text(), '}', first); first = false) {
      if (enter_member(depth)) found += read_member(depth + 1);
    }
    return found;
  }

  JsonPath path_;
  std::size_t row_depth_;
  bool chosen_;
  /// For each array and object that is open, whether its first item is still to come.
  std::vector<bool> at_first_;
  std::string name_;
  std::string cell_;
  std::uint64_t line_ = 0;
};

struct JsonSurvey {
  ColumnSurvey columns;
  std::vector<JsonPath> paths;  ///< By column.
};

JsonSurvey survey_json(TextReader&& text, const PointShape& shape, const std::string& wanted) {
  constexpr std::size_t enough = 1024;
  JsonSurvey survey{ColumnSurvey(shape)};
  std::size_t found = 0;
  JsonPath path;
  const auto add = [&](const std::string& value) {
    if (!wanted.empty() && !("." + spelled_path(path)).ends_with("." + wanted)) return true;
    const std::size_t column = std::ranges::find(survey.paths, path) - survey.paths.begin();
    if (!survey.columns.add(column, 0, text.line(), value)) return true;
    if (column == survey.paths.size()) survey.paths.push_back(path);
    return ++found < enough;
  };
  try {
    while (visit_strings(text, path, add)) {
      text.skip_blanks();
      if (text.at_end()) break;
    }
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::input || (found == 0 && text.is_whole())) throw;
  }
  return survey;
}

Reader open_json_keys(const Input& input) {
  ByteStream& stream = input.stream;
  const PointShape shape(plain_group(input.options), input.options.encoding);
  const std::string& wanted = input.options.column;
  JsonSurvey survey = survey_json(TextReader(stream, TextReader::Extent::head), shape, wanted);
  if (survey.paths.empty() && !survey.columns.saw_hex()) {
    stream.spool();
    ByteStream again = stream.again();
    survey = survey_json(TextReader(again), shape, wanted);
  }
  const std::vector<std::size_t> candidates = survey.columns.candidates();
  if (candidates.empty() && !wanted.empty() && !survey.columns.saw_hex()) {
    stream.fail(concat("no member '", excerpt(wanted), "' holds points"), ErrorKind::usage);
  }
  if (candidates.empty()) survey.columns.refuse(stream);
  // A whole path is meant even if others end in it.
  const auto exact = std::ranges::find_if(
      candidates, [&](std::size_t each) { return spelled_path(survey.paths[each]) == wanted; });
  if (exact == candidates.end() && candidates.size() > 1) {
    std::vector<std::string> names;
    names.reserve(candidates.size());
    for (const std::size_t each : candidates) names.push_back(spelled_path(survey.paths[each]));
    refuse_columns(stream, names);
  }
  const std::size_t column = exact == candidates.end() ? candidates.front() : *exact;
  const Form form = survey.columns.at(column).form();
  auto keys = std::make_unique<JsonKeys>(std::make_shared<TextReader>(stream), shape, form,
                                         survey.paths[column], !wanted.empty());
  return single_list({.kind = "JSON list", .has_columns = true},
                     {{"", shape.group(), false}, shape.format(form), std::move(keys)});
}

Fit probe_json_keys(const Input& input) {
  constexpr std::size_t shortest_key = 32;
  std::string_view text = input.text.value_or("");
  if (text.starts_with('[')) {
    // Not a title in brackets.
    const std::size_t second = text.find_first_not_of(" \t\r\n", 1);
    const bool is_json = second != std::string_view::npos &&
                         text.find_first_of("\"{[]0123456789n", second) == second;
    return is_json ? Fit::bare : Fit::none;
  }
  if (!text.starts_with('{')) return Fit::none;
  if (!input.options.column.empty()) return Fit::bare;
  while (text.find('"') != std::string_view::npos) {
    text.remove_prefix(text.find('"') + 1);
    const std::string digits = bare_digits(text.substr(0, text.find('"')));
    if (leading_hex(digits).size() >= shortest_key) return Fit::bare;
  }
  return Fit::none;
}

}  // namespace

extern const Container json_keys_container{"json", probe_json_keys, open_json_keys};

}  // namespace pointmill::formats
