// Ethereum's KZG setup. c-kzg's text has two counts, then two or three sections of hex lines. The
// JSON is an object with an array of hex strings for each section.
#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "host/formats/containers/table.hpp"
#include "host/formats/text/hex.hpp"
#include "host/formats/text/json.hpp"
#include "host/formats/text/text_list.hpp"
#include "host/formats/wording.hpp"
#include "host/types/hex.hpp"

namespace pointmill::formats {
namespace {

struct KzgSection {
  std::string_view name;
  Group group;

  [[nodiscard]] std::size_t record_size() const { return point_size(group); }
  [[nodiscard]] std::string noun() const { return concat(name, " point"); }
  [[nodiscard]] PointList list(std::unique_ptr<RecordList> records) const {
    return {{std::string(name), group, false}, resolve(group, {}), std::move(records)};
  }
};

/// In the text file's order. The last one is optional.
constexpr std::array kzg_sections{KzgSection{"g1_lagrange", Group::bls12_381_g1},
                                  KzgSection{"g2_monomial", Group::bls12_381_g2},
                                  KzgSection{"g1_monomial", Group::bls12_381_g1}};

Contents kzg_contents(std::string_view kind, std::optional<std::uint64_t> estimate) {
  Contents contents{.kind = kind, .group = kzg_sections[0].group, .estimate = estimate};
  for (const KzgSection& section : kzg_sections) contents.names.emplace_back(section.name);
  return contents;
}

/// Far fewer than any point has, so a count is never taken for one.
constexpr std::size_t longest_count = 12;

bool is_digit(int character) { return character >= '0' && character <= '9'; }

class KzgText final : public SectionReader {
 public:
  explicit KzgText(std::shared_ptr<TextReader> text)
      : text_(std::move(text)), g1_count_(read_count("G1")), g2_count_(read_count("G2")) {
    text_->skip_spaces();
    if (!text_->accept_line_end()) text_->fail_expecting("the end of the line");
  }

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
    return section.list(hex_lines(text_, section.record_size(), section.noun(),
                                  info(section.group).degree == 1 ? g1_count_ : g2_count_));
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

/// The strings of an array that has been opened. Keeps their number in `tally`.
class KzgArray final : public TextList {
 public:
  KzgArray(std::shared_ptr<TextReader> reader, const KzgSection& section, std::uint64_t& tally)
      : TextList(std::move(reader), section.record_size()), section_(section), tally_(&tally) {}

 protected:
  bool read_one(std::span<std::uint8_t> record) override {
    if (!json::next_item(text(), ']', done() == 0)) {
      if (done() == 0) text().fail_on_line(concat("section ", section_.name, " is empty"));
      return false;
    }
    json::expect(text(), '"');
    const std::uint64_t digits = read_hex_record(text(), HexEnd::quote, record);
    if (digits != 2 * record.size()) refuse_length(digits, section_.noun());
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
  explicit KzgJson(std::shared_ptr<TextReader> text) : text_(std::move(text)) {
    json::expect(*text_, '{');
  }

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
      return section->list(std::make_unique<KzgArray>(text_, *section, count));
    }
    check_counts();
    json::expect_end(*text_);
    return std::nullopt;
  }

 private:
  void check_counts() const {
    const auto [lagrange, g2, monomial] = counts_;
    if (lagrange + g2 + monomial == 0) {
      text_->stream().fail("not recognised: it is JSON, but no known key, setup or list of points");
    }
    if (lagrange == 0 || g2 == 0) {
      text_->fail_on_line(concat("section ", kzg_sections[lagrange == 0 ? 0 : 1].name,
                                 " is missing from this Ethereum setup"));
    }
    if (monomial != 0 && monomial != lagrange) {
      text_->fail_on_line(concat("g1_lagrange has ", quantity(lagrange, "point"),
                                 ", but g1_monomial has ", monomial));
    }
  }

  std::shared_ptr<TextReader> text_;
  bool first_ = true;
  std::array<std::uint64_t, kzg_sections.size()> counts_{};
};

/// Reads a whole setup, as only that tells which sections it has, and how long they are.
Structure kzg_structure(SectionReader& reader) {
  constexpr std::string_view generator =
      "97f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb2"
      "2c6bb";
  constexpr unsigned field_generator = 7;
  Structure structure;
  LagrangeForm lagrange{.field_generator = field_generator};
  bool starts_with_generator = false;
  while (const auto list = reader.next()) {
    const Records first = list->records->read(1);
    const Slice all{list->section.name, list->section.group, 0,
                    first.count + list->records->skip(all_records)};
    if (all.section == kzg_sections.front().name) {
      lagrange.points = all;
      starts_with_generator = std::ranges::equal(first.bytes, hex_constant(generator));
    } else {
      structure.powers.push_back({all});
      if (all.group == Group::bls12_381_g1) lagrange.powers = all.section;
    }
  }
  if (starts_with_generator && lagrange.powers.empty()) {
    // Test setups from before May 2023 have the powers in place of their Lagrange form.
    structure.powers.push_back({lagrange.points});
    structure.notes = {"g1_lagrange was checked as powers of tau: it is not in Lagrange form."};
  } else if (std::has_single_bit(lagrange.points.count)) {
    structure.lagrange.push_back(lagrange);
  } else {
    structure.reader_checks = true;
    structure.problems.push_back(
        {Check::consistency, lagrange.points.section, std::nullopt,
         concat("a Lagrange form has a power of two of points, not ", lagrange.points.count)});
  }
  std::ranges::sort(structure.powers, {}, [](const Powers& each) { return each.points.group; });
  return structure;
}

template <class Setup>
Reader open_kzg(const Input& input) {
  Structure structure;
  if (input.wants_structure()) {
    input.stream.spool();
    ByteStream again = input.stream.again();
    Setup first_pass(std::make_shared<TextReader>(again));
    structure = kzg_structure(first_pass);
  }
  auto reader = std::make_unique<Setup>(std::make_shared<TextReader>(input.stream));
  reader->structure = std::move(structure);
  return reader;
}

/// Two short numbers with nothing else on their lines. Hex may have spaces in it.
Fit probe_kzg_text(const Input& input) {
  constexpr std::string_view blanks = " \t\r\n\xc2\xa0";
  std::string_view ahead = input.text.value_or("");
  if (ahead.starts_with("00")) return Fit::none;  // SEC 1's infinity, and no count.
  const auto drop_all = [&](std::string_view characters) {
    const std::size_t count = std::min(ahead.find_first_not_of(characters), ahead.size());
    const std::string_view dropped = ahead.substr(0, count);
    ahead.remove_prefix(count);
    return dropped;
  };
  for (int counts = 0; counts < 2; ++counts) {
    const std::size_t digits = drop_all("0123456789").size();
    if (digits == 0 || digits > longest_count) return Fit::none;
    const bool line_ended = drop_all(blanks).find_first_of("\r\n") != std::string_view::npos;
    if (counts == 1 && !line_ended) return Fit::none;
  }
  // A third short number starts a list of scalars.
  const std::size_t third = drop_all("0123456789").size();
  return third > 0 && third <= longest_count && !drop_all("\r\n").empty() ? Fit::none : Fit::start;
}

Fit probe_kzg_json(const Input& input) {
  if (!input.text.value_or("").starts_with('{')) return Fit::none;
  const bool named = std::ranges::any_of(
      kzg_sections, [&](const KzgSection& each) { return input.json_has(each.name); });
  return named ? Fit::marked : Fit::bare;  // Other members may come first.
}

}  // namespace

extern const Container kzg_text_container{"kzg-text", probe_kzg_text, open_kzg<KzgText>};
extern const Container kzg_json_container{"kzg-json", probe_kzg_json, open_kzg<KzgJson>};

}  // namespace pointmill::formats
