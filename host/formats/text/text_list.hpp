// Lists of records written in hex.
#pragma once

#include <cstddef>
#include <cstdint>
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

  /// For a `noun` just read that has the wrong number of `digits`.
  [[noreturn]] void refuse_length(std::uint64_t digits, const std::string& noun) const;

 private:
  std::shared_ptr<TextReader> text_;
  std::size_t record_size_;
  std::uint64_t done_ = 0;
  bool ended_ = false;
};

/// Whether `format` names a text, or leaves it open and the stream starts as one.
inline bool is_text(ByteStream& stream, FileFormat format) {
  return format == FileFormat::automatic ? text_of(stream.peek()).has_value()
                                         : format != FileFormat::raw;
}

/// One record a line, with blank lines passed over. Any other line is an input error. `noun` says
/// what a record is. With no `count` the list runs to the end of the text, and is not empty.
std::unique_ptr<TextList> hex_lines(std::shared_ptr<TextReader> text, std::size_t record_size,
                                    std::string noun, std::optional<std::uint64_t> count = {});

}  // namespace pointmill::formats
