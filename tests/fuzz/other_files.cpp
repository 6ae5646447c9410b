// Fuzzes the readers of scalars, witnesses, plain records, messages and circuits.
#include <algorithm>
#include <array>

#include "host/formats/containers/snarkjs/r1cs.hpp"
#include "tests/formats/samples.hpp"
#include "tests/fuzz/file_case.hpp"
#include "tests/fuzz/harness.hpp"

namespace pointmill::test {
namespace {

template <class Value>
struct Outcome {
  std::optional<std::string> refusal;
  Value value{};

  friend bool operator==(const Outcome&, const Outcome&) = default;
};

/// `read` turns a path into a value.
template <class Read>
auto attempt(const Data& content, Via via, const Read& read) {
  Outcome<decltype(read(""))> outcome;
  outcome.refusal =
      cause_of_refusal(content, via, [&](const std::string& path) { outcome.value = read(path); });
  return outcome;
}

/// Whether a pipe must give all that a file does. A long one cannot judge by its length.
bool is_told_as_much(const FileCase& choice, const Data& content) {
  return choice.has(FileCase::piped) && content.size() < long_pipe;
}

bool are_reduced(const Scalars& scalars, Group group) {
  const Bytes order = from_hex(info(group).order);
  for (std::size_t at = 0; at < scalars.bytes.size(); at += scalar_size) {
    Data scalar = scalars.bytes.substr(at, scalar_size);
    if (scalars.encoding == ScalarEncoding::little_endian) std::ranges::reverse(scalar);
    if (Bytes(scalar.begin(), scalar.end()) >= order) return false;
  }
  return true;
}

void check_scalars(const FileCase& choice, const Data& content) {
  ScalarFileOptions options{.format = choice.chosen_format(), .group = choice.chosen_group()};
  if (choice.has(FileCase::little_endian)) options.encoding = ScalarEncoding::little_endian;
  const auto both_ways = [&](Via via) {
    const auto held =
        attempt(content, via, [&](const auto& path) { return held_scalars(path, options); });
    const auto stored = attempt(content, via, [&](const auto& path) {
      return read_all(*open_scalars(path, options), choice.small_block(content));
    });
    require(held == stored, "open_scalars and read_scalars agree");
    return held;
  };
  const auto whole = both_ways(Via::file);
  if (choice.has(FileCase::piped)) {
    const auto piped = both_ways(Via::pipe);
    require(piped == whole || !is_told_as_much(choice, content), "a pipe reads as the file does");
  }
  if (whole.refusal) return;
  if (options.format == FileFormat::raw) require(whole.value.bytes == content, "raw is verbatim");

  options.range = choice.range();
  options.strict = options.group && choice.has(FileCase::strict);
  const auto part = both_ways(Via::file);
  const auto bytes = within(whole.value.bytes, scalar_size, choice.range());
  const Scalars expected{bytes.value_or(""), whole.value.encoding};
  const bool allowed = bytes && (!options.strict || are_reduced(expected, options.group.value()));
  require(part.refusal ? !allowed : allowed && part.value == expected,
          "a range is that part of the whole, and strict refuses just r and above");
}

void check_records(const FileCase& choice, const Data& content) {
  const std::size_t size = pick(std::array{32U, 1U, 17U, 48U, 96U, 256U, 5000U}, choice.encoding);
  const auto in_blocks = [size](std::size_t block_size, FileFormat format) {
    return [=](const std::string& path) {
      const auto source = open_records(path, size, format);
      Data bytes;
      while (const auto block = source->next(block_size)) {
        require(block->count > 0 && block->count <= block_size &&
                    block->bytes.size() == block->count * size &&
                    (block->lines.empty() || block->lines.size() == block->count),
                "a block is what a source promises");
        bytes.append(block->bytes.begin(), block->bytes.end());
      }
      return bytes;
    };
  };
  const auto at_once = in_blocks(content.size() + 1, choice.chosen_format());
  const auto whole = attempt(content, Via::file, at_once);
  require(attempt(content, Via::file,
                  in_blocks(choice.small_block(content), choice.chosen_format())) == whole,
          "the size of a block changes neither records nor errors");
  if (choice.has(FileCase::piped)) {
    const auto piped = attempt(content, Via::pipe, at_once);
    require(piped == whole || !is_told_as_much(choice, content), "a pipe reads as the file does");
  }
  if (whole.refusal || content.size() >= long_pipe) return;
  require(attempt(hex_lines(whole.value, size), Via::file,
                  in_blocks(content.size(), FileFormat::automatic)) == whole,
          "records read the same from hex lines");
}

/// What docs/formats.md says that a file of lines holds.
Messages split_lines(std::string_view text) {
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  Messages lines;
  for (auto end = text.find('\n'); end != Data::npos; end = text.find('\n')) {
    lines.emplace_back(text.substr(0, end > 0 && text[end - 1] == '\r' ? end - 1 : end));
    text.remove_prefix(end + 1);
  }
  if (!text.empty()) lines.emplace_back(text);
  return lines;
}

void check_messages(const FileCase& choice, const Data& content,
                    std::optional<MessageFormat> format) {
  const auto in_blocks = [](std::size_t block_size, std::optional<MessageFormat> as) {
    return
        [=](const std::string& path) { return read_all(*open_messages(path, {as}), block_size); };
  };
  const auto whole = attempt(content, Via::file, in_blocks(content.size() + 1, format));
  require(attempt(content, choice.has(FileCase::piped) ? Via::pipe : Via::file,
                  in_blocks(choice.small_block(content), format)) == whole,
          "neither a pipe nor the size of a block changes messages or errors");
  if (whole.refusal) return;
  if (format == MessageFormat::raw) require(whole.value == Messages{content}, "raw is verbatim");
  if (format.value_or(MessageFormat::lines) == MessageFormat::lines) {
    require(whole.value == split_lines(content), "a message is its line's bytes");
  }
  if (content.size() >= long_pipe) return;
  Data text;
  for (const Data& message : whole.value) {
    text += to_hex(Bytes(message.begin(), message.end())) + "\n";
  }
  require(attempt(text, Via::file, in_blocks(text.size(), MessageFormat::hex)) == whole,
          "messages read the same from hex lines");
}

void check_circuit(const FileCase& choice, const Data& content) {
  cause_of_refusal(
      content, choice.has(FileCase::piped) ? Via::pipe : Via::file, [](const std::string& path) {
        formats::R1csFile file(path);
        while (const auto entry = file.next()) {
          require(
              entry->matrix < 3 && entry->constraint < file.constraints && entry->wire < file.wires,
              "an entry lies within its matrix");
        }
      });
}

void check(const FileCase& choice, const Data& content) {
  using enum OtherFile;
  switch (pick(std::array{scalars, records, message_lines, hex_messages, clean_messages,
                          raw_messages, circuit},
               choice.subject)) {
    case scalars:
      return check_scalars(choice, content);
    case records:
      return check_records(choice, content);
    case message_lines:
      return check_messages(choice, content, MessageFormat::lines);
    case hex_messages:
      return check_messages(choice, content, MessageFormat::hex);
    case clean_messages:
      return check_messages(choice, content, std::nullopt);
    case raw_messages:
      return check_messages(choice, content, MessageFormat::raw);
    case circuit:
      return check_circuit(choice, content);
  }
}

}  // namespace
}  // namespace pointmill::test

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  pointmill::test::with_case({data, size}, pointmill::test::check);
  return 0;
}
