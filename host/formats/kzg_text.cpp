// c-kzg's trusted_setup.txt: two counts, then two or three sections of hex lines.
#include <algorithm>
#include <utility>

#include "host/formats/kzg_sections.hpp"
#include "host/formats/readers.hpp"
#include "host/formats/text_list.hpp"

namespace pointmill::formats {
namespace {

/// Far fewer than any point has, so a count is never taken for one.
constexpr std::size_t longest_count = 12;

bool is_digit(int character) { return character >= '0' && character <= '9'; }

class KzgText final : public SectionReader {
 public:
  explicit KzgText(std::shared_ptr<TextReader> text)
      : text_(std::move(text)), g1_count_(read_count("G1")), g2_count_(read_count("G2")) {}

  [[nodiscard]] Contents contents() const override {
    std::uint64_t points = (2 * g1_count_) + g2_count_;
    if (const auto length = text_->length()) {
      const std::uint64_t g1_lines = *length / ((2 * kzg_sections[0].record_size()) + 1);
      if (g1_lines < points) points = std::min(g1_count_ + g2_count_, g1_lines);
    }
    return kzg_contents("c-kzg trusted setup", points);
  }

  std::optional<PointList> next() override {
    constexpr std::size_t old_layout_sections = 2;
    text_->skip_blanks();
    if (position_ >= old_layout_sections && text_->at_end()) return std::nullopt;
    if (position_ == kzg_sections.size()) {
      text_->fail_expecting("the end of the file after the points that its header counts");
    }
    const KzgSection& section = kzg_sections[position_++];
    return section.list(
        hex_lines(text_, {.noun = section.noun(),
                          .sizes = {section.record_size()},
                          .count = info(section.group).degree == 1 ? g1_count_ : g2_count_}));
  }

 private:
  std::uint64_t read_count(std::string_view group) {
    const std::string what = concat("a c-kzg setup's count of ", group, " points");
    text_->skip_blanks();
    if (!is_digit(text_->current())) text_->fail_expecting(what);
    std::uint64_t count = 0;
    for (std::size_t digits = 0; is_digit(text_->current()); ++digits, text_->advance()) {
      if (digits == longest_count) text_->fail_on_line(what + " is too long");
      count = (10 * count) + static_cast<unsigned>(text_->current() - '0');
    }
    if (count == 0) text_->fail_on_line(what + " is 0");
    return count;
  }

  std::shared_ptr<TextReader> text_;
  std::uint64_t g1_count_;
  std::uint64_t g2_count_;
  std::size_t position_ = 0;
};

}  // namespace

Reader recognise_kzg_text(const std::shared_ptr<TextReader>& text) {
  // Short numbers with nothing else on their lines, or it is hex, which may have spaces in it.
  constexpr std::string_view blanks = " \t\r\n\xc2\xa0";
  std::string_view ahead = text->peek(TextReader::look_ahead);
  if (ahead.starts_with("00")) return nullptr;  // SEC 1's infinity, and no count.
  const auto drop_all = [&](std::string_view characters) {
    const std::size_t count = std::min(ahead.find_first_not_of(characters), ahead.size());
    const std::string_view dropped = ahead.substr(0, count);
    ahead.remove_prefix(count);
    return dropped;
  };
  for (int counts = 0; counts < 2; ++counts) {
    const std::size_t digits = drop_all("0123456789").size();
    if (digits == 0 || digits > longest_count) return nullptr;
    const bool line_ended = drop_all(blanks).find_first_of("\r\n") != std::string_view::npos;
    if (ahead.empty()) break;
    if (counts == 1 && !line_ended) return nullptr;
  }
  return std::make_unique<KzgText>(text);
}

}  // namespace pointmill::formats
