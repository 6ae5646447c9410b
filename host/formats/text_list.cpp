#include "host/formats/text_list.hpp"

#include <algorithm>
#include <utility>

#include "host/formats/block_buffer.hpp"
#include "host/formats/hex.hpp"
#include "host/formats/wording.hpp"

namespace pointmill::formats {
namespace {

class HexLines final : public TextList {
 public:
  HexLines(std::shared_ptr<TextReader> reader, HexLinesSpec spec)
      : TextList(std::move(reader), spec.sizes.back()), spec_(std::move(spec)) {
    if (!find_line()) text().stream().fail("the file is empty but for blanks" + text().advice());
    first_line_ = text().line();
    const std::uint64_t digits = read_hex(text(), HexEnd::line, first_, record_size());
    if (!is_a_size(digits)) refuse(digits);
    set_record_size(first_.size());
  }

  [[nodiscard]] std::optional<std::uint64_t> count() const override { return spec_.count; }

 protected:
  bool read_one(std::span<std::uint8_t> record) override {
    if (done() == 0) {
      std::ranges::copy(first_, record.begin());
      return true;
    }
    if (done() == spec_.count || !find_line()) return false;
    const std::uint64_t digits = read_hex_record(text(), HexEnd::line, record);
    if (digits != 2 * record.size()) refuse(digits);
    return true;
  }

 private:
  bool find_line() {
    text().skip_blanks();
    if (!text().at_end()) return true;
    if (spec_.count) {
      text().fail_on_line(
          concat("the file is cut off after ", done(), " of ", quantity(*spec_.count, spec_.noun)));
    }
    return false;
  }

  [[nodiscard]] bool is_a_size(std::uint64_t digits) const {
    return digits % 2 == 0 && std::ranges::count(spec_.sizes, digits / 2) != 0;
  }

  [[noreturn]] void refuse(std::uint64_t digits) const {
    if (done() > 0 && spec_.sizes.size() > 1) {
      refuse_length(digits, concat(spec_.noun, " like that on line ", first_line_),
                    {record_size()});
    }
    const bool advisable = spec_.advise && digits % 2 == 0 && done() == 0;
    refuse_length(digits, spec_.noun, spec_.sizes, advisable ? spec_.advise(digits / 2) : "");
  }

  HexLinesSpec spec_;
  Bytes first_;
  std::uint64_t first_line_ = 0;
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
    lines.push_back(text_->line());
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
  if (format != FileFormat::automatic || !detect_text(stream, could_be_raw)) return nullptr;
  auto text = std::make_shared<TextReader>(stream);
  if (could_be_raw && stream.size()) {
    text->set_advice("; if the file is raw binary, give --format raw");
  }
  return text;
}

std::unique_ptr<RecordList> raw_or_hex(ByteStream& stream, FileFormat format,
                                       std::size_t record_size, const std::string& noun) {
  if (format != FileFormat::automatic && format != FileFormat::raw && format != FileFormat::hex) {
    stream.fail(concat(noun, "s come as raw or hex, not as ", to_string(format)), ErrorKind::usage);
  }
  if (auto text = as_text(stream, format, record_size)) {
    return hex_lines(std::move(text), {.noun = noun, .sizes = {record_size}});
  }
  return raw_list(stream, record_size, noun);
}

}  // namespace pointmill::formats
