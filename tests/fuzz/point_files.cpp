// Fuzzes the readers of points: recognition, plain and counted lists, every container, and shards.
#include <limits>

#include "pointmill/shards.hpp"
#include "tests/fuzz/file_case.hpp"
#include "tests/fuzz/harness.hpp"

namespace pointmill::test {
namespace {

struct Outcome {
  std::optional<std::string> refusal;
  std::string kind;
  Sections sections;

  friend bool operator==(const Outcome&, const Outcome&) = default;
};

/// With no bound on a block, only the reader keeps a count in a header from becoming an allocation.
constexpr std::size_t any_size = std::numeric_limits<std::size_t>::max();

Outcome attempt(const Data& content, Via via, const PointFileOptions& options,
                std::size_t block_size = any_size) {
  Outcome outcome;
  outcome.refusal = cause_of_refusal(content, via, [&](const std::string& path) {
    const auto file = open_points(path, options);
    outcome.sections = read_all(*file, block_size);
    outcome.kind = file->kind();
  });
  return outcome;
}

void check_pipe(const Data& content, const PointFileOptions& options, const Outcome& whole) {
  const Outcome piped = attempt(content, Via::pipe, options);
  if (content.size() < long_pipe) {
    require(piped == whole, "a short pipe reads as the file does");
  } else if (whole.kind.starts_with("snarkjs .") || piped.kind.starts_with("snarkjs .")) {
    require(piped == whole, "a piped file with a magic number reads as the file does");
  } else if (!whole.refusal && !piped.refusal && piped.kind == whole.kind &&
             piped.sections.front().format == whole.sections.front().format) {
    require(piped == whole, "a pipe in the same layout has the same points");
  }
}

void check_selection(const FileCase& choice, const Data& content, PointFileOptions options,
                     const Outcome& whole) {
  const SectionRead section = pick(whole.sections, choice.subject);
  if (options.group.value_or(section.group) != section.group) return;
  options.section = section.name;
  options.range = choice.range();
  const Outcome part = attempt(content, Via::file, options, choice.small_block(content));
  const auto expected = within(section.bytes, section.format.stride, choice.range());
  require(part.refusal.has_value() != expected.has_value(), "only a range past the end is refused");
  if (!expected) return;
  require(part.sections.size() == 1 && part.sections[0].bytes == *expected &&
              part.sections[0].first_index == choice.range_begin,
          "a range of a section is that part of the whole");
}

void append(Sections& sections, const PointBlock& block) {
  const auto& [section, first_index, format, records] = block;
  if (sections.empty() || sections.back().name != section.name) {
    sections.push_back({section.name, section.group, section.infinity_allowed, format});
  }
  SectionRead& read = sections.back();
  require(first_index * format.stride == read.bytes.size(), "a shard follows the one before");
  read.bytes.append(records.bytes.begin(), records.bytes.end());
  read.lines.insert(read.lines.end(), records.lines.begin(), records.lines.end());
}

void check_shards(const Data& content, PointFileOptions options, std::size_t shard_size) {
  options.points_only = true;
  const Outcome whole = attempt(content, Via::file, options);
  Sections sections;
  const auto refusal = cause_of_refusal(content, Via::file, [&](const std::string& path) {
    const auto cutter = cut_into_shards(path, options);
    while (const auto shard = cutter->next(shard_size)) {
      const auto points = open_shard(path, *shard);
      while (const auto block = points->next(any_size)) append(sections, *block);
    }
  });
  require(refusal == whole.refusal && (refusal || sections == whole.sections),
          "shards have the points, lines and errors of the whole");
}

void check(const FileCase& choice, const Data& content) {
  PointFileOptions options{.group = choice.chosen_group(),
                           .uncompressed = choice.has(FileCase::uncompressed),
                           .format = choice.chosen_format(),
                           .allow_infinity = choice.has(FileCase::allow_infinity),
                           .column = choice.has(FileCase::column) ? "key" : ""};
  if (choice.encoding != 0) {
    options.encoding =
        pick(info(options.group.value_or(Group::bls12_381_g1)).encodings, choice.encoding - 1);
  }
  const Outcome whole = attempt(content, Via::file, options);
  require(attempt(content, Via::file, options, choice.small_block(content)) == whole,
          "the size of a block changes neither points nor errors");
  if (choice.has(FileCase::piped)) check_pipe(content, options, whole);
  if (choice.has(FileCase::sharded)) check_shards(content, options, choice.small_block(content));
  if (whole.refusal) return;
  if (whole.kind == "raw binary") require(whole.sections[0].bytes == content, "raw is verbatim");
  check_selection(choice, content, options, whole);
}

}  // namespace
}  // namespace pointmill::test

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  pointmill::test::with_case({data, size}, pointmill::test::check);
  return 0;
}
