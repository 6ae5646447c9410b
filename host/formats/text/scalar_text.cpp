#include "host/formats/text/scalar_text.hpp"

#include <algorithm>
#include <utility>

#include "host/formats/text/hex.hpp"
#include "host/formats/text/json.hpp"
#include "host/formats/wording.hpp"

namespace pointmill::formats {
namespace {

constexpr std::size_t scalar_digits = 2 * scalar_size;

/// The values of a text, one at a time. A long line comes in pieces of whole scalars.
class ScalarTokens {
 public:
  explicit ScalarTokens(TextReader& text) : text_(&text) {
    text.skip_blanks();
    in_json_ = text.accept('[');
  }

  std::string digits;      ///< With no 0x and no spaces.
  bool prefixed = false;   ///< With 0x.
  bool spaced = false;     ///< It had spaces between its digits.
  bool continued = false;  ///< It is not the first piece of its line.

  bool next() {
    continued = goes_on_;
    digits.clear();
    if (in_json_ ? !next_item() : !next_piece()) return false;
    if (continued) return true;
    prefixed = digits.starts_with("0x") || digits.starts_with("0X");
    if (prefixed) digits.erase(0, 2);
    return true;
  }

 private:
  bool next_item() {
    if (!json::next_item(*text_, ']', std::exchange(first_, false))) {
      json::expect_end(*text_);
      return false;
    }
    text_->skip_blanks();
    if (text_->current() == '[' || text_->current() == '{') text_->fail_expecting("a scalar");
    digits = json::read_value(*text_).text;
    return true;
  }

  bool next_piece() {
    constexpr std::size_t piece = 1024 * scalar_digits;
    if (!continued) {
      for (text_->skip_blanks(); text_->current() == '#'; text_->skip_blanks()) text_->skip_line();
      if (text_->at_end()) return false;
      spaced = false;
      const std::string_view start = text_->peek(2).substr(0, 2);
      if (start == "0x" || start == "0X") {
        digits = start;
        text_->advance(2);
      }
    }
    const std::size_t most = digits.size() + piece;
    for (bool first = true; digits.size() < most && !at_value_end(); first = false) {
      const std::string_view run = leading_hex(text_->peek().substr(0, most - digits.size()));
      if (run.empty()) text_->fail_expecting("a digit");
      spaced = spaced || (!first && after_space_);
      digits += run;
      text_->advance(run.size());
    }
    goes_on_ = !at_value_end();
    return true;
  }

  bool at_value_end() {
    const std::uint64_t column = text_->column();
    text_->skip_spaces();
    after_space_ = text_->column() != column;
    return at_hex_end(*text_, HexEnd::line) || text_->current() == '#';
  }

  TextReader* text_;
  bool in_json_ = false;
  bool first_ = true;
  bool goes_on_ = false;
  bool after_space_ = false;
};

/// What the values without 0x are, or nothing if each has 64 digits with no letter and no leading
/// zero.
std::optional<FileFormat> radix_of(TextReader&& text) {
  bool doubtful = false;
  bool decimal = false;
  try {
    for (ScalarTokens values(text); values.next();) {
      const std::string& digits = values.digits;
      if (values.prefixed) continue;
      if (values.spaced || digits.size() >= 2 * scalar_digits ||
          (digits.size() == scalar_digits && digits[0] == '0') ||
          std::ranges::any_of(digits, [](char each) { return each > '9'; })) {
        return FileFormat::hex;
      }
      if (!text.is_whole() && text.at_end()) break;
      (digits.size() == scalar_digits ? doubtful : decimal) = true;
    }
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::input) throw;
    if (text.is_whole()) doubtful = false;  // The reader will report the damage.
  }
  if (decimal) return FileFormat::decimal;
  return doubtful ? std::nullopt : std::optional(FileFormat::hex);
}

FileFormat find_radix(ByteStream& stream) {
  if (stream.size() == scalar_size && leading_hex(as_chars(stream.peek())).size() == scalar_size) {
    stream.fail(
        "its 32 digits may be raw bytes; give --scalar-format raw or --scalar-format decimal");
  }
  if (const auto radix = radix_of(TextReader(stream, TextReader::Extent::head))) return *radix;
  stream.spool();
  ByteStream again = stream.again();
  if (const auto radix = radix_of(TextReader(again))) return *radix;
  stream.fail(
      "its scalars have 64 digits and no letter, so they may be decimal or hex; give "
      "--scalar-format decimal or --scalar-format hex");
}

class ScalarValues final : public ScalarText {
 public:
  ScalarValues(const std::shared_ptr<TextReader>& reader, FileFormat radix, bool flipped)
      : ScalarText(reader, scalar_size), values_(*reader), radix_(radix), flipped_(flipped) {}

  [[nodiscard]] bool has_numbers() const override { return has_numbers_; }

 protected:
  bool read_one(std::span<std::uint8_t> record) override {
    if (left_.empty()) {
      if (!values_.next()) {
        if (done() == 0) text().stream().fail("the file is empty of scalars" + text().advice());
        return false;
      }
      if (radix_ == FileFormat::decimal && !values_.prefixed) {
        read_decimal(record);
        return true;
      }
      check_hex_length();
      left_ = values_.digits;
    }
    if (!decode_hex(left_, record)) text().fail_on_line("a scalar is not a whole number from 0");
    padded_ = padded_ || (!has_numbers_ && record[0] == 0);
    left_.remove_prefix(scalar_digits);
    return true;
  }

 private:
  void read_decimal(std::span<std::uint8_t> record) {
    has_numbers_ = true;
    if (values_.spaced || values_.digits.size() >= 2 * scalar_digits ||
        !decode_decimal(values_.digits, record)) {
      text().fail_on_line("a scalar is not one decimal number below 2^256" + text().advice());
    }
    if (flipped_) std::ranges::reverse(record);
  }

  /// Pads a short number that has 0x. One among padded numbers has lost digits.
  void check_hex_length() {
    std::string& digits = values_.digits;
    if (!digits.empty() && digits.size() % scalar_digits == 0) return;
    if (!digits.empty() && digits.size() < scalar_digits && values_.prefixed &&
        !values_.continued && !padded_ && !flipped_) {
      has_numbers_ = true;
      digits.insert(0, scalar_digits - digits.size(), '0');
      return;
    }
    if (!values_.continued && digits.size() < scalar_digits) {
      refuse_length(digits.size(), "scalar");
    }
    text().fail_on_line(concat("its hex digits are no whole number of scalars of ", scalar_digits,
                               text().at_end() ? "; the file may be cut off" : "",
                               text().advice()));
  }

  ScalarTokens values_;
  FileFormat radix_;
  bool flipped_;
  std::string_view left_;  ///< Of the latest value's hex digits.
  bool padded_ = false;
  bool has_numbers_ = false;
};

}  // namespace

std::unique_ptr<ScalarText> scalar_text(ByteStream& stream, FileFormat format, bool flipped) {
  const FileFormat radix = format == FileFormat::automatic ? find_radix(stream) : format;
  auto text = std::make_shared<TextReader>(stream);
  if (format == FileFormat::automatic && stream.size().value_or(1) % scalar_size == 0) {
    text->set_advice("; if the file is raw binary, give --scalar-format raw");
  }
  return std::make_unique<ScalarValues>(text, radix, flipped);
}

}  // namespace pointmill::formats
