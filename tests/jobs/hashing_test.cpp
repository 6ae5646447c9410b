// How hashing and mapping are cut into chunks. Their formulas are tested with
// the kernels and against published vectors.
#include <algorithm>

#include "tests/jobs/fixtures.hpp"

namespace pointmill::test {
namespace {

struct Messages final : MessageSource {
  explicit Messages(std::span<const std::string_view> all) : left(all) {}

  std::optional<MessageBlock> next(std::size_t max_count) override {
    if (left.empty()) return std::nullopt;
    MessageBlock block;
    for (; !left.empty() && block.ends.size() < max_count; left = left.subspan(1)) {
      block.bytes.insert(block.bytes.end(), left[0].begin(), left[0].end());
      block.ends.push_back(block.bytes.size());
    }
    block_bytes.push_back(block.bytes.size());
    return block;
  }

  std::span<const std::string_view> left;
  std::vector<std::size_t> block_bytes;
};

void on_each_hashing_group(const std::function<void(Engine&, Group)>& check) {
  on_each_group([&](Engine& engine, Group group) {
    if (info(group).has_hash) check(engine, group);
  });
}

std::vector<Construction> constructions_of(Group group, Map map) {
  if (!takes_field_element(group, map)) return {Construction::random_oracle};
  std::vector all{Construction::random_oracle, Construction::nonuniform};
  if (info(group).curve == "bls12-381") all.push_back(Construction::one_time_pad);
  return all;
}

TEST_CASE("every map and construction is another hash into the subgroup", "[backends]") {
  const std::string text(40, 'm');
  std::vector<std::string_view> messages(sized(19, 1));
  for (std::size_t i = 0; i < messages.size(); ++i) messages[i] = {text.data(), 2 * i};
  on_each_hashing_group([&](Engine& engine, Group group) {
    Engine reference({.backend = Backend::cpu});
    Bytes all;
    for (const Map map : info(group).maps) {
      for (const Construction construction : constructions_of(group, map)) {
        CAPTURE(to_string(map), to_string(construction));
        const HashOptions options{"TEST", construction, uncompressed, map};
        const Bytes points = engine.hash(group, messages, options);
        CHECK((points == reference.hash(group, messages, options)));
        all.insert(all.end(), points.begin(), points.end());
      }
    }
    const Checks strictly{.method = Method::exact, .reject_infinity = true};
    CHECK(reference.validate(group, all, {uncompressed, strictly}).valid());
    // Two variants of one map may agree on some inputs.
    const std::size_t size = point_size(group, uncompressed);
    CHECK(2 * distinct(all, size) > all.size() / size);
  });
}

TEST_CASE("hashes do not depend on the back end or on how messages are cut", "[backends]") {
  const std::string text(300, 'm');
  std::vector<std::string_view> messages(sized(131, 3));
  for (std::size_t i = 0; i < messages.size(); ++i) messages[i] = {text.data(), i * 7 % 300};
  on_each_hashing_group([&](Engine& engine, Group group) {
    Engine one_by_one({.backend = Backend::cpu});
    for (const Construction construction : constructions_of(group, Map::standard)) {
      if (construction == Construction::one_time_pad) continue;
      const HashOptions options{.dst = "TEST", .construction = construction};
      Bytes expected;
      for (const std::string_view& message : messages) {
        append_to(expected)(one_by_one.hash(group, {&message, 1}, options), point_size(group));
      }
      CHECK((engine.hash(group, messages, options) == expected));
      if (on_cuda()) continue;
      Messages source(messages);
      Bytes streamed;
      engine.hash(group, source, append_to(streamed), options);
      CHECK((streamed == expected));
      CHECK(engine.hash(group, {}, options).empty());
    }
  });
}

TEST_CASE("long messages are read in chunks that fit the memory limit") {
  require_group(g1);
  constexpr std::size_t limit = 1 << 20;
  const std::string text(4000, 'm');
  const std::vector<std::string_view> messages(1000, text);
  Messages source(messages);
  Bytes points;
  Engine({.backend = Backend::cpu, .memory_limit = limit})
      .hash(g1, source, append_to(points), {.dst = "TEST"});
  CHECK(points.size() == messages.size() * point_size(g1));
  CHECK(*std::max_element(source.block_bytes.begin() + 1, source.block_bytes.end()) < limit / 2);
}

TEST_CASE("map takes elements up to p - 1, and names the first that is larger") {
  on_each_hashing_group([](Engine& engine, Group group) {
    if (!takes_field_element(group, Map::standard)) {
      check_fails(ErrorKind::usage, {"whole messages", "none"}, [&] { engine.map(group, {}); });
      return;
    }
    const Bytes prime = from_hex(info(group).field_prime);
    const std::size_t size = prime.size() * info(group).degree;
    Bytes elements(100 * size);
    for (std::size_t i = 1; i <= 100; ++i) elements[(i * size) - 1] = static_cast<std::uint8_t>(i);
    for (const std::size_t index : {70, 99}) {
      std::ranges::copy(prime, elements.data() + ((index + 1) * size) - prime.size());
    }
    Lines source(elements, size);
    Bytes ignored;
    check_fails(ErrorKind::input, {"lines", "element 70", "line 142"},
                [&] { engine.map(group, source, append_to(ignored)); });

    --elements[(71 * size) - 1];
    --elements.back();
    const Bytes points = engine.map(group, elements);
    CHECK(engine.validate(group, points).valid());
    CHECK(joined({records_at(points, point_size(group), 70)}) ==
          engine.map(group, records_at(elements, size, 70)));
  });
}

TEST_CASE("misuse of hashing is an error that gives the cause") {
  require_group(g1);
  Engine engine;
  check_fails(ErrorKind::usage, {"DST"}, [&] { engine.hash(g1, {}, {}); });
  check_fails(ErrorKind::input, {"49 bytes"}, [&] { engine.map(g1, Bytes(49)); });
  check_fails(ErrorKind::usage, {"elligator2", "sswu, svdw, sswu-paper, svdw-paper, check"},
              [&] { engine.hash(g1, {}, {.dst = "TEST", .map = Map::elligator2}); });
  check_fails(ErrorKind::usage, {"nu", "check", "it has ro"},
              [&] { engine.hash(g1, {}, {"TEST", Construction::nonuniform, {}, Map::check}); });
  check_fails(ErrorKind::usage, {"check", "svdw-paper"},
              [&] { engine.map(g1, {}, {.map = Map::check}); });

  constexpr Group lacking = Group::bls12_377_kef_g1;
  const std::initializer_list<std::string> names{"bls12-377-kef-g1", "bls12-381-g1"};
  check_fails(ErrorKind::usage, names, [&] { engine.hash(lacking, {}, {.dst = "TEST"}); });
  check_fails(ErrorKind::usage, names, [&] { engine.map(lacking, {}); });

  struct Overlong final : MessageSource {
    std::optional<MessageBlock> next(std::size_t) override { return MessageBlock{Bytes(3), {4}}; }
  } source;
  Bytes ignored;
  check_fails(ErrorKind::usage, {"ends"},
              [&] { engine.hash(g1, source, append_to(ignored), {.dst = "TEST"}); });
}

TEST_CASE("long messages among many short ones are not packed beyond the memory limit") {
  require_group(g1);
  constexpr std::uint64_t limit = 256 << 10;
  const std::string long_message(limit / 8, 'x');
  std::vector<std::string_view> messages(3000, "short");
  std::fill_n(messages.begin() + 1000, 24, long_message);
  std::uint64_t merged = 0;
  std::uint64_t largest_chunk = 0;
  const auto on_progress = [&](std::uint64_t done, std::uint64_t) {
    std::uint64_t bytes = 0;
    for (; merged < done; ++merged) bytes += messages[merged].size();
    largest_chunk = std::max(largest_chunk, bytes);
  };
  Engine engine({.backend = Backend::cpu, .memory_limit = limit, .on_progress = on_progress});
  const HashOptions options{.dst = "D"};
  CHECK(engine.hash(g1, messages, options) ==
        Engine({.backend = Backend::cpu}).hash(g1, messages, options));
  CHECK(merged == messages.size());
  CHECK(largest_chunk <= limit / 2);
}

}  // namespace
}  // namespace pointmill::test
