// What lists of keys in text share: a cell may spell a point, and one column holds the points.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "host/formats/containers/point_shapes.hpp"
#include "host/formats/text/text_list.hpp"

namespace pointmill::formats {

/// A cell less its spaces, quotes, `0x` and trailing comment.
std::string bare_digits(std::string_view cell);

/// Reads the cells of one column. A cell that spells no record of the list's size becomes one that
/// no encoding accepts, so that it is reported as one bad point.
class KeyList : public TextList {
 protected:
  KeyList(std::shared_ptr<TextReader> text, const PointShape& shape, Form form);

  /// A sound record of the other form is an input error, as it is no bad key.
  void decode(std::string_view cell, std::span<std::uint8_t> record) const;
  [[nodiscard]] const PointShape& shape() const { return shape_; }

 private:
  PointShape shape_;
  Form form_;
};

/// Hex lines from wherever `text` stands, for a shard.
std::unique_ptr<RecordList> key_lines(std::shared_ptr<TextReader> text, Group group,
                                      const PointFormat& format);

/// Finds the column of points, from the first cells of a file.
class ColumnSurvey {
 public:
  struct Column {
    /// By `Form`: the cells with a record's length, and those of them with legal flags.
    std::array<std::uint64_t, 2> fitting{};
    std::array<std::uint64_t, 2> well_formed{};
    std::vector<std::uint64_t> rows;  ///< Of the fitting cells, ascending.

    [[nodiscard]] Form form() const;
    /// Compares as the likelihood that it holds the points.
    [[nodiscard]] std::pair<std::uint64_t, std::uint64_t> score() const;
  };

  explicit ColumnSurvey(const PointShape& shape) : shape_(shape) {}

  /// Returns whether the cell has a record's length.
  bool add(std::size_t column, std::uint64_t row, std::uint64_t line, std::string_view cell);
  /// The likeliest column, then any that have points in the same rows as it.
  [[nodiscard]] std::vector<std::size_t> candidates() const;
  [[nodiscard]] const Column& at(std::size_t column) const { return columns_.at(column); }

  /// For a file with no candidate. Names the groups that its longest hex would fit.
  [[noreturn]] void refuse(const ByteStream& stream) const;
  [[nodiscard]] bool saw_hex() const { return longest_hex_ != 0; }

 private:
  PointShape shape_;
  std::map<std::size_t, Column> columns_;
  std::size_t longest_hex_ = 0;
  std::uint64_t longest_line_ = 0;
};

/// "it has points in more than one place; give --column a or --column b", as a usage error.
[[noreturn]] void refuse_columns(const ByteStream& stream, const std::vector<std::string>& names);

}  // namespace pointmill::formats
