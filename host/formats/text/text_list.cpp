#include "host/formats/text/text_list.hpp"

#include <algorithm>
#include <utility>

#include "host/formats/io/block_buffer.hpp"
#include "host/formats/text/hex.hpp"
#include "host/formats/wording.hpp"

namespace pointmill::formats {
namespace {

class HexLines final : public TextList {
 public:
  HexLines(std::shared_ptr<TextReader> reader, std::size_t size, std::string noun,
           std::optional<std::uint64_t> count)
      : TextList(std::move(reader), size), noun_(std::move(noun)), count_(count) {}

  [[nodiscard]] std::optional<std::uint64_t> count() const override { return count_; }
  [[nodiscard]] ShardStorage storage() const override {
    return text().is_utf8() ? ShardStorage::hex_lines : ShardStorage::carried;
  }

 protected:
  bool read_one(std::span<std::uint8_t> record) override {
    if (done() == count_) return false;
    text().skip_blanks();
    if (text().at_end()) {
      if (count_) {
        text().fail_on_line(
            concat("the file is cut off after ", done(), " of ", quantity(*count_, noun_)));
      }
      if (done() == 0) text().stream().fail("the file is empty but for blanks" + text().advice());
      return false;
    }
    const std::uint64_t digits = read_hex_record(text(), HexEnd::line, record);
    if (digits != 2 * record.size()) refuse_length(digits, noun_);
    return true;
  }

 private:
  std::string noun_;
  std::optional<std::uint64_t> count_;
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

void TextList::refuse_length(std::uint64_t digits, const std::string& noun) const {
  const bool cut_off = text_->at_end() && digits < 2 * record_size_;
  text_->fail_on_line(concat(quantity(digits, "hex digit"), ", but a ", noun, " has ",
                             2 * record_size_, cut_off ? "; the file may be cut off" : "",
                             text_->advice()));
}

std::unique_ptr<TextList> hex_lines(std::shared_ptr<TextReader> text, std::size_t record_size,
                                    std::string noun, std::optional<std::uint64_t> count) {
  return std::make_unique<HexLines>(std::move(text), record_size, std::move(noun), count);
}

}  // namespace pointmill::formats
