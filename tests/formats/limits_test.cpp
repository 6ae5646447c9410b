// Each limit of docs/formats.md: reached, and passed.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "pointmill/shards.hpp"
#include "tests/formats/samples.hpp"

namespace pointmill::test {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr std::size_t mebibyte = std::size_t{1} << 20;

/// A file may have `limit` of something, and one more is refused with these `words`.
void check_limit(const std::function<Data(std::size_t)>& file_with, std::size_t limit,
                 const std::string& words, const PointFileOptions& options = {}) {
  for (const Via via : {Via::file, Via::pipe}) {
    CHECK(refusal(file_with(limit), via, options) == "(no error)");
    CHECK_THAT(refusal(file_with(limit + 1), via, options),
               ContainsSubstring(words) && ContainsSubstring(std::to_string(limit)));
  }
}

TEST_CASE("lines and runs of spaces have a limit") {
  const Data line = hex_lines(Samples().points(1), 48);
  check_limit([&](std::size_t count) { return line + Data(count, ' ') + line; }, mebibyte,
              "line 2: a run of spaces");
  check_limit([&](std::size_t count) { return line + Data(count, 'a'); }, mebibyte,
              "line 2: the row");
}

TEST_CASE("JSON has limits on depth, strings and numbers") {
  const Data rest = "," + Samples().kzg_json(1, 1).substr(1);
  const auto with_member = [&](const Data& value) { return "{\"other\":" + value + rest; };
  check_limit([&](std::size_t depth) { return with_member(Data(depth, '[') + Data(depth, ']')); },
              64, "nested");
  check_limit([&](std::size_t size) { return with_member('"' + Data(size, 'x') + '"'); }, mebibyte,
              "a JSON string");
  check_limit([&](std::size_t size) { return with_member(Data(size, '1')); }, mebibyte,
              "a JSON number");
}

TEST_CASE("a snarkjs file has a limit on sections") {
  const auto with_sections = [](std::size_t count) {
    Chunks chunks = Samples().ptau(0, false);
    for (std::uint32_t id = 100; chunks.size() < count; ++id) chunks.push_back({id, Data(64, 'x')});
    return snarkjs_file("ptau", chunks);
  };
  check_limit(with_sections, 1024, "counts 1025 sections");
}

TEST_CASE("a shard may start with any number of lines 00") {
  const Data line = hex_lines(Samples().points(1, Form::uncompressed, Group::p256), 65);
  with_input(line + hex_lines(Data(70000, '\0'), 1), Via::file, [](const std::string& path) {
    const auto cutter = cut_into_shards(path, {.group = Group::p256});
    cutter->next(1);
    const auto block = open_shard(path, cutter->next(70000).value())->next(70000);
    CHECK(block.value().records.lines.back() == 70001);
  });
}

TEST_CASE("under a memory limit, a message has a quarter of it and a block much less") {
  const MessageFormat format = GENERATE(MessageFormat::lines, MessageFormat::hex);
  const auto line_of = [&](std::size_t size) {
    return Data(format == MessageFormat::hex ? 2 * size : size, 'a') + "\r\n";
  };
  Data text;
  for (int i = 0; i < 40; ++i) text += line_of(1024);
  text += line_of(mebibyte / 4) + line_of((mebibyte / 4) + 1);
  with_input(text, Via::pipe, [&](const std::string& path) {
    const auto source = open_messages(path, {.format = format, .memory_limit = mebibyte});
    CHECK(source->next(4096).value().ends.size() == 32);
    CHECK(source->next(4096).value().ends.size() == 9);
    CHECK_THAT(error_of([&] { source->next(4096); }, ErrorKind::memory),
               ContainsSubstring("line 42: the message is longer than the limit of 262144 bytes"));
  });
}

}  // namespace
}  // namespace pointmill::test
