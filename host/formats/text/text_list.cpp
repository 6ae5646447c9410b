#include "host/formats/text/text_list.hpp"

#include <algorithm>
#include <utility>

#include "host/formats/containers/wrong_files.hpp"
#include "host/formats/io/block_buffer.hpp"
#include "host/formats/limits.hpp"
#include "host/formats/text/hex.hpp"
#include "host/formats/wording.hpp"

namespace pointmill::formats {
namespace {

class HexLines final : public TextList {
 public:
  HexLines(std::shared_ptr<TextReader> reader, HexLinesSpec spec)
      : TextList(std::move(reader), spec.sizes.back()), spec_(std::move(spec)) {
    if (!find_line()) text().stream().fail("the file is empty but for blanks" + text().advice());
    std::uint64_t digits = hold_line();
    if (is_lone_zero(digits) && spec_.sizes.size() == 1) {
      held_.resize(record_size());
      return;
    }
    // Lone zeros cannot choose among sizes.
    for (; is_lone_zero(digits); digits = hold_line()) {
      if (leading_zero_lines_.size() == limits::leading_infinities) {
        text().fail_on_line(concat("more than ", limits::leading_infinities,
                                   " lines 00 before the first point, which is the limit; write "
                                   "infinity as a whole record of zeros"));
      }
      leading_zero_lines_.push_back(text().line());
      if (find_line()) continue;
      held_.clear();
      set_record_size(spec_.sizes.front());
      return;
    }
    const auto size = std::ranges::find_if(
        spec_.sizes, [&](std::size_t each) { return makes_records(digits, each); });
    if (size == spec_.sizes.end()) refuse(digits);
    set_record_size(*size);
    first_line_ = text().line();
  }

  [[nodiscard]] std::optional<std::uint64_t> count() const override { return spec_.count; }
  [[nodiscard]] ShardStorage storage() const override {
    return text().is_utf8() ? ShardStorage::hex_lines : ShardStorage::carried;
  }

 protected:
  bool read_one(std::span<std::uint8_t> record) override {
    if (done() < leading_zero_lines_.size()) {
      std::ranges::fill(record, 0);
      return true;
    }
    if (given_ == held_.size()) {
      if (!line_goes_on_) {
        if (done() == spec_.count || !find_line()) return false;
        if (read_clean_hex(text(), HexEnd::line, record)) return true;
      }
      const std::uint64_t digits = hold_line();
      if (is_lone_zero(digits)) {
        held_.resize(record.size());
      } else if (!makes_records(digits, record.size())) {
        refuse(digits);
      }
    }
    std::copy_n(&held_[given_], record.size(), record.begin());
    given_ += record.size();
    return true;
  }

  [[nodiscard]] std::uint64_t latest_line() const override {
    return done() < leading_zero_lines_.size() ? leading_zero_lines_[done()] : text().line();
  }

 private:
  /// Holds the line, or the next piece of one with many records. Returns its digits so far.
  std::uint64_t hold_line() {
    constexpr std::size_t records_in_piece = 1024;
    held_.clear();
    given_ = 0;
    if (!spec_.several_a_line) return read_hex(text(), HexEnd::line, held_, record_size());
    if (!line_goes_on_) {
      begin_hex(text());
      line_digits_ = 0;
    }
    line_digits_ += continue_hex(text(), HexEnd::line, held_, records_in_piece * record_size());
    line_goes_on_ = !at_hex_end(text(), HexEnd::line);
    return line_digits_;
  }

  bool find_line() {
    text().skip_blanks();
    if (!text().at_end()) return true;
    if (spec_.count) {
      text().fail_on_line(
          concat("the file is cut off after ", done(), " of ", quantity(*spec_.count, spec_.noun)));
    }
    return false;
  }

  [[nodiscard]] bool is_lone_zero(std::uint64_t digits) const {
    return spec_.lone_zero && digits == 2 && held_[0] == 0;
  }

  [[nodiscard]] bool makes_records(std::uint64_t digits, std::size_t size) const {
    return spec_.several_a_line ? digits != 0 && digits % (2 * size) == 0 : digits == 2 * size;
  }

  [[noreturn]] void refuse(std::uint64_t digits) const {
    if (first_line_ != 0 && spec_.sizes.size() > 1) {
      refuse_length(digits, concat(spec_.noun, " like that on line ", first_line_),
                    {record_size()});
    }
    if (spec_.several_a_line && digits > 2 * record_size()) {
      text().fail_on_line(concat(
          quantity(digits, "hex digit"), ", which is no whole number of ", spec_.noun, "s of ",
          2 * record_size(), text().at_end() ? "; the file may be cut off" : "", text().advice()));
    }
    const bool advisable = spec_.advise && digits % 2 == 0 && first_line_ == 0;
    refuse_length(digits, spec_.noun, spec_.sizes, advisable ? spec_.advise(digits / 2) : "");
  }

  HexLinesSpec spec_;
  std::vector<std::uint64_t> leading_zero_lines_;
  std::uint64_t first_line_ = 0;  ///< The one that chose the size, once it has.
  Bytes held_;                    ///< The current line, unless it went straight to its record.
  std::size_t given_ = 0;         ///< Bytes of it.
  bool line_goes_on_ = false;     ///< Past what is held.
  std::uint64_t line_digits_ = 0;
};

}  // namespace

TextList::TextList(std::shared_ptr<TextReader> text, std::size_t record_size)
    : text_(std::move(text)), record_size_(record_size) {}

Records TextList::read(std::size_t max_count) {
  const std::uint64_t expected = text_->length() ? estimate().value_or(0) + 1 : done_;
  BlockBuffer block(record_size_, max_count, expected);
  std::vector<std::uint64_t> lines;
  while (!block.full() && !ended_) {
    ended_ = !read_one(block.room().first(record_size_));
    if (ended_) break;
    block.commit(1);
    lines.push_back(latest_line());
    ++done_;
  }
  Records records = std::move(block).finish();
  records.lines = std::move(lines);
  return records;
}

std::optional<std::uint64_t> TextList::estimate() const {
  const auto length = text_->length();
  if (!length) return count();
  const std::uint64_t shortest_line = (2 * std::uint64_t{record_size_}) + 1;
  return std::min((*length + 1) / shortest_line, count().value_or(all_records));
}

void TextList::refuse_length(std::uint64_t digits, const std::string& noun,
                             const std::vector<std::size_t>& sizes,
                             const std::string& advice) const {
  std::vector<std::string> lengths;
  lengths.reserve(sizes.size());
  for (const std::size_t size : sizes) lengths.push_back(concat(2 * size));
  const bool cut_off = text_->at_end() && digits < 2 * sizes.back();
  text_->fail_on_line(concat(quantity(digits, "hex digit"), ", but a ", noun, " has ",
                             listed(lengths, "or"), cut_off ? "; the file may be cut off" : "",
                             advice, text_->advice()));
}

std::unique_ptr<TextList> hex_lines(std::shared_ptr<TextReader> text, HexLinesSpec spec) {
  return std::make_unique<HexLines>(std::move(text), std::move(spec));
}

std::shared_ptr<TextReader> as_text(ByteStream& stream, FileFormat format,
                                    std::size_t record_size) {
  if (format == FileFormat::hex) return std::make_shared<TextReader>(stream);
  const bool could_be_raw = stream.size().value_or(0) % record_size == 0;
  if (format != FileFormat::automatic) return nullptr;
  refuse_wrong_file(stream);
  if (!text_of(stream.peek())) return nullptr;
  auto text = std::make_shared<TextReader>(stream);
  if (could_be_raw && stream.size()) {
    text->set_advice("; if the file is raw binary, give --format raw");
  }
  return text;
}

std::unique_ptr<RecordList> raw_or_hex(ByteStream& stream, FileFormat format, HexLinesSpec spec) {
  const std::size_t record_size = spec.sizes.front();
  if (format != FileFormat::automatic && format != FileFormat::raw && format != FileFormat::hex) {
    stream.fail(concat(spec.noun, "s come as raw or hex, not as ", to_string(format)),
                ErrorKind::usage);
  }
  if (auto text = as_text(stream, format, record_size)) {
    return hex_lines(std::move(text), std::move(spec));
  }
  return raw_list(stream, record_size, spec.noun);
}

}  // namespace pointmill::formats
