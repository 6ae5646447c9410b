// Ethereum's setup as a JSON object with three arrays of hex strings.
#include <algorithm>
#include <utility>

#include "host/formats/hex.hpp"
#include "host/formats/json_scanner.hpp"
#include "host/formats/kzg_sections.hpp"
#include "host/formats/readers.hpp"
#include "host/formats/text_list.hpp"

namespace pointmill::formats {
namespace {

/// The strings of an array that has been opened. Keeps their number in `tally`.
class JsonArray final : public TextList {
 public:
  JsonArray(std::shared_ptr<TextReader> reader, const KzgSection& section, std::uint64_t& tally)
      : TextList(std::move(reader), section.record_size()), section_(section), tally_(&tally) {}

 protected:
  bool read_one(std::span<std::uint8_t> record) override {
    if (!json::next_item(text(), ']', done() == 0)) {
      if (done() == 0) text().fail_on_line(concat("section ", section_.name, " is empty"));
      return false;
    }
    json::expect(text(), '"');
    const std::uint64_t digits = read_hex_record(text(), HexEnd::quote, record);
    if (digits != 2 * record.size()) refuse_length(digits, section_.noun(), {record.size()});
    text().advance();
    ++*tally_;
    return true;
  }

 private:
  KzgSection section_;
  std::uint64_t* tally_;
};

class KzgJson final : public SectionReader {
 public:
  /// `text` stands after the opening brace.
  explicit KzgJson(std::shared_ptr<TextReader> text) : text_(std::move(text)) {}

  [[nodiscard]] Contents contents() const override {
    constexpr std::uint64_t usual_line = 106;
    const auto length = text_->length();
    return kzg_contents("Ethereum setup JSON",
                        length ? std::optional(*length / usual_line) : std::nullopt);
  }

  std::optional<PointList> next() override {
    while (json::next_item(*text_, '}', std::exchange(first_, false))) {
      const std::string key = json::read_key(*text_);
      const auto* section = std::ranges::find(kzg_sections, key, &KzgSection::name);
      if (section == kzg_sections.end()) {
        json::skip_value(*text_);
        continue;
      }
      std::uint64_t& count = counts_[section - kzg_sections.begin()];
      if (count != 0) text_->fail_on_line(concat("section ", key, " is repeated"));
      json::expect(*text_, '[');
      return section->list(std::make_unique<JsonArray>(text_, *section, count));
    }
    check_counts();
    text_->skip_blanks();
    if (!text_->at_end()) text_->fail_expecting("the end of the file after the JSON object");
    return std::nullopt;
  }

 private:
  void check_counts() const {
    for (std::size_t i = 0; i < counts_.size(); ++i) {
      if (counts_[i] != 0) continue;
      text_->fail_on_line(concat("section ", kzg_sections[i].name,
                                 " is missing: the JSON object is not an Ethereum setup"));
    }
    if (counts_.front() != counts_.back()) {
      text_->fail_on_line(concat(kzg_sections.front().name, " has ",
                                 quantity(counts_.front(), "point"), ", but ",
                                 kzg_sections.back().name, " has ", counts_.back()));
    }
  }

  std::shared_ptr<TextReader> text_;
  bool first_ = true;
  std::array<std::uint64_t, kzg_sections.size()> counts_{};
};

}  // namespace

Reader recognise_kzg_json(const std::shared_ptr<TextReader>& text) {
  return text->accept('{') ? std::make_unique<KzgJson>(text) : nullptr;
}

}  // namespace pointmill::formats
