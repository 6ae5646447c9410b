// What lists of keys need of the engine: duplicates, dropped rows, infinity, files that change.
#include <fstream>

#include "host/jobs/validate/duplicates.hpp"
#include "tests/jobs/fixtures.hpp"

namespace pointmill::test {
namespace {

std::string hex_text(ByteView records, std::size_t size) {
  std::string text;
  for (std::size_t at = 0; at < records.size(); at += size) {
    text += to_hex(records.subspan(at, size)) + "\n";
  }
  return text;
}

TEST_CASE("a set of fingerprints is the same in memory and in a file") {
  auto random = seeded_random();
  std::vector<jobs::Fingerprint> prints(3000);
  // Some crowd into the table's last slot, and so wrap around.
  for (auto& each : prints) each = {random() % 50 == 0 ? ~0ULL : random(), random() | 1};
  for (const std::uint64_t memory : {0, 1 << 15, 1 << 20}) {
    jobs::FingerprintSet set(memory);
    const auto insert = [&](const jobs::Fingerprint& each) { return set.insert(each); };
    CHECK(std::ranges::all_of(prints, insert));
    CHECK(std::ranges::none_of(prints, insert));
  }
}

TEST_CASE("each repeat of a valid point is a duplicate, within its section", "[backends]") {
  on_each_backend(g1, [](Engine& engine) {
    const Plain plain(g1);
    const std::size_t count = sized(3000, 20);
    Bytes points = plain.good(count);
    const Bytes second = joined({records_at(points, plain.size(), 1)});
    plain.set(points, 2, plain.negated(second));
    for (const std::size_t index : {std::size_t{7}, count - 1}) plain.set(points, index, second);
    for (const std::size_t index : {4, 9}) plain.set(points, index, Bytes(plain.size(), 0xff));

    const Checks checks{.soundness_bits = 40, .reject_duplicates = true};
    ListSource lists({{{"one", g1}, points}, {{"other", g1}, second}});
    const Report report = engine.validate(lists, {.checks = checks});
    REQUIRE(indices_of(report) == std::vector<std::uint64_t>{4, 7, 9, count - 1});
    CHECK(report.invalid[2].reason == Reason::bad_encoding);
    CHECK((report.invalid[3].reason == Reason::duplicate && report.invalid[3].line != 0));

    const Bytes twice = repeated(second, 2);
    ConvertOptions options{.format = uncompressed, .output = uncompressed};
    CHECK(engine.convert(g1, twice, options) == twice);
    options.checks = checks;
    CHECK(refusal_of([&] { engine.convert(g1, twice, options); }).invalid_count == 1);
  });
}

TEST_CASE("convert can drop the bad points, and says which", "[backends]") {
  on_each_backend(g1, [](Engine& engine) {
    const Plain plain(g1);
    const std::size_t count = sized(3000, 20);
    Bytes points = plain.good(count);
    plain.set(points, 0, Bytes(plain.size(), 0xff));
    plain.add(points, 5, plain.torsion());
    plain.set(points, count - 1, records_at(points, plain.size(), 1));
    std::vector<std::uint64_t> dropped;
    const Checks checks{.soundness_bits = 40,
                        .on_invalid = [&](const InvalidPoint& bad,
                                          const Section&) { dropped.push_back(bad.index); },
                        .reject_duplicates = true};
    Bytes kept;
    ListSource list = source_of(g1, points, 100);
    engine.convert(list, append_to(kept),
                   {.output = uncompressed, .checks = checks, .drop_invalid = true});
    CHECK(dropped == std::vector<std::uint64_t>{100, 105, 99 + count});
    CHECK(kept == joined({records_at(points, plain.size(), 1, 4),
                          records_at(points, plain.size(), 6, count - 7)}));
  });
}

TEST_CASE("infinity in a file's plain list is bad only for validate") {
  require_group(g1);
  Engine engine;
  const Plain plain(g1);
  const Bytes points = joined({plain.good(1), plain.infinity()});
  const ScratchFolder folder;
  const std::string path = folder.write("keys", hex_text(points, plain.size()));
  CHECK(engine.validate(*open_points(path)).invalid ==
        std::vector<InvalidPoint>{{1, Reason::infinity, 0, 2}});
  CHECK(engine.validate(*open_points(path, {.allow_infinity = true})).valid());
  Bytes written;
  engine.convert(*open_points(path), append_to(written), {.output = uncompressed});
  CHECK(written == points);
}

TEST_CASE("a file that grows after it was read, but during the job, is an error") {
  require_group(g1);
  Engine engine;
  const Plain plain(g1);
  const ScratchFolder folder;
  const std::string path = folder.write("keys", hex_text(plain.good(2), plain.size()));
  const Sink grow = [&](ByteView, std::size_t) { std::ofstream(path, std::ios::app) << "00\n"; };
  check_fails(ErrorKind::input, {"changed"}, [&] { engine.convert(*open_points(path), grow, {}); });
  check_fails(ErrorKind::input, {"changed"}, [&] {
    engine.hash(g1, *open_messages(path, {MessageFormat::hex}), grow, {.dst = "tag"});
  });
}

}  // namespace
}  // namespace pointmill::test
