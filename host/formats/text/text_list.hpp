// Lists of records written in hex.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "host/formats/io/record_list.hpp"
#include "host/formats/text/text_reader.hpp"

namespace pointmill::formats {

/// Gathers records one by one into blocks, with their lines.
class TextList : public RecordList {
 public:
  Records read(std::size_t max_count) final;
  [[nodiscard]] std::optional<std::uint64_t> count() const override { return std::nullopt; }
  [[nodiscard]] std::optional<std::uint64_t> estimate() const final;
  [[nodiscard]] std::size_t record_size() const { return record_size_; }

 protected:
  TextList(std::shared_ptr<TextReader> text, std::size_t record_size);

  /// Fills `record` and stays on its line, or returns false at the end of the list.
  virtual bool read_one(std::span<std::uint8_t> record) = 0;
  /// The line of the record that `read_one` just gave.
  [[nodiscard]] virtual std::uint64_t latest_line() const { return text_->line(); }

  [[nodiscard]] TextReader& text() const { return *text_; }
  [[nodiscard]] std::uint64_t done() const { return done_; }

  /// For a record just read that has `digits` where a `noun` has one of `sizes` in bytes.
  [[noreturn]] void refuse_length(std::uint64_t digits, const std::string& noun,
                                  const std::vector<std::size_t>& sizes,
                                  const std::string& advice = "") const;

  void set_record_size(std::size_t size) { record_size_ = size; }

 private:
  std::shared_ptr<TextReader> text_;
  std::size_t record_size_;
  std::uint64_t done_ = 0;
  bool ended_ = false;
};

struct HexLinesSpec {
  std::string noun;  ///< What a record is, for errors: "scalar".
  /// The sizes that a record may have, ascending. The first line chooses for all.
  std::vector<std::size_t> sizes;
  std::optional<std::uint64_t> count;  ///< Unset: up to the end of the text.
  /// Optional: ends the error for a line of so many bytes.
  std::function<std::string(std::uint64_t)> advise;
  bool lone_zero = false;       ///< The line "00" stands for a record of zeros.
  bool several_a_line = false;  ///< A line may hold any whole number of records.
};

/// One record a line, at least one in all. Blank lines are passed over.
std::unique_ptr<TextList> hex_lines(std::shared_ptr<TextReader> text, HexLinesSpec spec);

/// The stream, at its start, as text if `format` says so or leaves it open and the content does.
/// Otherwise null: it is raw records, which are a multiple of `record_size`.
std::shared_ptr<TextReader> as_text(ByteStream& stream, FileFormat format, std::size_t record_size);

/// Raw binary or hex lines, for records of one size that come in no other layout.
std::unique_ptr<RecordList> raw_or_hex(ByteStream& stream, FileFormat format, HexLinesSpec spec);

}  // namespace pointmill::formats
