// How hashing, mapping and Elligator Squared are cut into chunks. Their formulas are tested with
// the kernels and against published vectors.
#include <algorithm>
#include <set>

#include "host/jobs/validation.hpp"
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

/// Records on every other line.
struct Lines final : RecordSource {
  Lines(ByteView all, std::size_t record_size) : left(all), size(record_size) {}

  std::optional<Records> next(std::size_t max_count) override {
    if (left.empty()) return std::nullopt;
    const std::size_t count = std::min(max_count, left.size() / size);
    Records records{.count = count, .bytes = left.first(count * size)};
    for (std::size_t i = 0; i < count; ++i) records.lines.push_back(line += 2);
    left = left.subspan(count * size);
    return records;
  }
  [[nodiscard]] std::string name() const override { return "lines"; }

  ByteView left;
  std::size_t size;
  std::uint64_t line = 0;
};

void on_each_hashing_group(const std::function<void(Engine&, Group)>& check) {
  on_each_group([&](Engine& engine, Group group) {
    if (info(group).has_hash) check(engine, group);
  });
}

TEST_CASE("hashes do not depend on the back end or on how messages are cut", "[backends]") {
  const std::string text(300, 'm');
  std::vector<std::string_view> messages(sized(131, 3));
  for (std::size_t i = 0; i < messages.size(); ++i) messages[i] = {text.data(), i * 7 % 300};
  on_each_hashing_group([&](Engine& engine, Group group) {
    Engine one_by_one({.backend = Backend::cpu});
    for (const Construction construction :
         {Construction::random_oracle, Construction::nonuniform}) {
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

TEST_CASE("strings decode to their points, and are new each time", "[backends]") {
  on_each_hashing_group([](Engine& engine, Group group) {
    const Plain plain(group);
    const std::size_t count = sized(50, 2);
    const std::size_t size = info(group).uniform_size;
    const Bytes points = joined({repeated(plain.good(1), count), plain.infinity()});
    const Bytes strings = engine.encode(group, points, {uncompressed});
    CHECK((engine.decode(group, strings, {uncompressed}) == points));
    if (on_cuda()) return;

    Bytes all = strings;
    ListSource source({{{"a", group}, points}, {{"b", group}, points}});
    engine.encode(source, append_to(all));
    std::set<std::string> distinct;
    for (std::size_t i = 0; i < all.size() / size; ++i)
      distinct.insert(to_hex(records_at(all, size, i)));
    CHECK(distinct.size() == 3 * (count + 1));

    Lines lines(all, size);
    Bytes decoded;
    engine.decode(group, lines, append_to(decoded), {uncompressed});
    CHECK((decoded == repeated(points, 3)));
  });
}

TEST_CASE("under one key, strings depend on neither the back end nor the threads", "[backends]") {
  require_group(g1);
  const Bytes points = Plain(g1).good(sized(70, 3));
  const auto encoded = [&](Backend backend, unsigned threads) {
    jobs::Context context({.backend = backend, .threads = threads}, jobs::this_platform(),
                          [] { return kernels::Key{1, 2, 3}; });
    Bytes strings;
    jobs::encode(context, jobs::queue_points(g1, points, uncompressed), append_to(strings), {});
    return strings;
  };
  for (const Backend backend : backends()) CHECK((encoded(backend, 3) == encoded(Backend::cpu, 1)));
}

TEST_CASE("misuse of hashing and encoding is an error that gives the cause") {
  require_group(g1);
  Engine engine;
  check_fails(ErrorKind::usage, {"DST"}, [&] { engine.hash(g1, {}, {}); });
  check_fails(ErrorKind::input, {"49 bytes"}, [&] { engine.map(g1, Bytes(49)); });
  check_fails(ErrorKind::input, {"127 bytes"}, [&] { engine.decode(g1, Bytes(127)); });
  CHECK(refusal_of([&] { engine.encode(g1, engine.generate(g1, 5, {.bad = 2})); }).invalid_count ==
        2);

  constexpr Group lacking = Group::bn254_g2;
  const std::initializer_list<std::string> names{"bn254-g2", "bls12-381-g1"};
  check_fails(ErrorKind::usage, names, [&] { engine.hash(lacking, {}, {.dst = "TEST"}); });
  check_fails(ErrorKind::usage, names, [&] { engine.map(lacking, {}); });
  check_fails(ErrorKind::usage, names, [&] { engine.encode(lacking, {}); });
  check_fails(ErrorKind::usage, names, [&] { engine.decode(lacking, {}); });

  struct Overlong final : MessageSource {
    std::optional<MessageBlock> next(std::size_t) override { return MessageBlock{Bytes(3), {4}}; }
  } source;
  Bytes ignored;
  check_fails(ErrorKind::usage, {"ends"},
              [&] { engine.hash(g1, source, append_to(ignored), {.dst = "TEST"}); });
}

}  // namespace
}  // namespace pointmill::test
