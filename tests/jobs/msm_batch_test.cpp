// Batches of MSMs and prepared bases, against double-and-add.
#include <algorithm>
#include <catch2/generators/catch_generators.hpp>

#include "tests/jobs/fixtures.hpp"

namespace pointmill::test {
namespace {

Bytes plain_rows(Group group, ByteView points, ByteView scalars, const std::vector<MsmRow>& rows) {
  const Plain plain(group);
  Bytes sums;
  std::size_t taken = 0;
  for (const auto& [first_point, count] : rows) {
    append_to(sums)(plain.msm(records_at(points, plain.size(), first_point, count),
                              records_at(scalars, scalar_size, taken, count)),
                    plain.size());
    taken += count;
  }
  return sums;
}

std::vector<MsmRow> equal_rows(std::size_t rows, std::size_t length, bool shared) {
  std::vector<MsmRow> all(rows);
  for (std::size_t row = 0; row < rows; ++row) all[row] = {shared ? 0 : row * length, length};
  return all;
}

/// Checks `sums`, which describes `rows`, over a buffer, a source and prepared bases.
void check_rows(Engine& engine, Group group, std::size_t point_count,
                const std::vector<MsmRow>& rows, SumOptions sums) {
  std::size_t scalar_count = 0;
  for (const MsmRow& row : rows) scalar_count += row.count;
  const Bytes points = Plain(group).good(point_count);
  const Bytes scalars = generate_scalars(group, scalar_count, 5,
                                         on_cuda() ? Distribution::small : Distribution::uniform);
  const Bytes expected = plain_rows(group, points, scalars, rows);
  sums.output = uncompressed;
  const MsmOptions options{.format = uncompressed, .sums = sums};
  CHECK((engine.msm(group, points, scalars, options) == expected));
  if (on_cuda()) return;
  ListSource source = source_of(group, points);
  CHECK((engine.msm(source, scalars, options) == expected));
  CHECK((engine.msm(engine.prepare(group, points, {uncompressed}), scalars, sums) == expected));
}

TEST_CASE("a batch runs over shared or separate points, or rows of any lengths", "[backends]") {
  on_each_msm_group([](Engine& engine, Group group) {
    const std::size_t length = sized(41, 3);
    check_rows(engine, group, length, equal_rows(5, length, true), {.batch = 5});
    if (on_cuda() && group != g1) return;
    check_rows(engine, group, 5 * length, equal_rows(5, length, false), {.batch = 5});
    const std::vector<MsmRow> ragged{{2, length}, {0, 0}, {length, 1}, {0, 2 * length}, {3, 0}};
    check_rows(engine, group, 3 * length, ragged, {.rows = ragged});
  });
}

TEST_CASE("batches hold up when threads and a memory limit cut their rows") {
  require_group(g1);
  const std::uint64_t memory_limit = GENERATE(0, 256 << 10, 16 << 20);
  Engine engine({.backend = Backend::cpu, .threads = 3, .memory_limit = memory_limit});
  CAPTURE(memory_limit);
  check_rows(engine, g1, 30, equal_rows(100, 30, true), {.batch = 100});
  check_rows(engine, g1, 1300, equal_rows(2, 1300, true), {.batch = 2});
  check_rows(engine, g1, 600, equal_rows(300, 2, false), {.batch = 300});
  const std::vector<MsmRow> ragged{{1000, 900}, {0, 1}, {5, 1500}, {1999, 0}, {1505, 400}};
  check_rows(engine, g1, 2000, ragged, {.rows = ragged});
  check_rows(engine, g1, 0, equal_rows(4, 0, true), {.batch = 4});
}

/// Counts the points that it has given.
struct CountedSource final : PointSource {
  explicit CountedSource(Bytes points) : inner({{{"", g1}, std::move(points)}}) {}

  std::optional<PointBlock> next(std::size_t max_count) override {
    std::optional<PointBlock> block = inner.next(max_count);
    if (block) given += block->records.count;
    return block;
  }

  ListSource inner;
  std::uint64_t given = 0;
};

TEST_CASE("a batch over a source reads no further ahead than the memory limit allows") {
  require_group(g1);
  constexpr std::uint64_t limit = 128 << 10;
  constexpr std::size_t length = 1500;  // A row's points take more than the limit.
  const bool shared = GENERATE(true, false);
  const Plain plain(g1);
  const Bytes points = plain.good(shared ? length : 2 * length);
  const Bytes scalars = generate_scalars(g1, 2 * length);
  const MsmOptions options{.format = uncompressed, .sums = {.batch = 2}};
  Engine engine({.backend = Backend::cpu, .threads = 2, .memory_limit = limit});

  CountedSource source(points);
  std::uint64_t merged = 0;
  std::uint64_t most_held = 0;
  const auto on_progress = [&](std::uint64_t done, std::uint64_t) {
    most_held = std::max(most_held, source.given - std::exchange(merged, done));
  };
  CHECK(engine.watched({on_progress}).msm(source, scalars, options) ==
        Engine({.backend = Backend::cpu}).msm(g1, points, scalars, options));
  CHECK(merged == source.given);
  CHECK(most_held * plain.size() <= limit / 2);

  ListSource longer = source_of(g1, joined({points, plain.good(1)}));
  check_fails(ErrorKind::usage, {"1500 shared", "3000 separate"},
              [&] { engine.msm(longer, scalars, options); });
  Bytes damaged = points;
  plain.add(damaged, length - 1, plain.torsion());
  ListSource invalid = source_of(g1, damaged);
  CHECK(indices_of(refusal_of([&] { engine.msm(invalid, scalars, options); })) ==
        std::vector<std::uint64_t>{length - 1});
}

TEST_CASE("prepared bases serve many calls and sub-ranges, with or without multiples",
          "[backends]") {
  on_each_msm_group([](Engine& engine, Group group) {
    if (on_cuda() && group != g1) return;
    const std::size_t count = sized(300, 6);
    const Bytes points = Plain(group).good(count);
    const bool has_endomorphism =
        group != Group::secp256k1 && group != Group::p256 && group != Group::curve25519;
    for (const std::size_t extra : {0, 5}) {
      const Bases bases = engine.prepare(
          group, points, {.format = uncompressed, .precompute_bytes = extra * points.size()});
      CHECK(bases.group() == group);
      CHECK(bases.size() == count);
      CHECK(bases.backend() == engine.backend());
      CHECK(bases.device() == (on_cuda() ? 0 : -1));
      const bool has_multiples = extra != 0 && has_endomorphism;
      CHECK((bases.memory_bytes() > points.size()) == has_multiples);
      CHECK(bases.memory_bytes() <= (extra + 1) * points.size());
      for (const std::vector<MsmRow>& rows : {std::vector<MsmRow>{{0, count}}, {{2, count / 2}}}) {
        const Bytes scalars = generate_scalars(group, rows[0].count, extra);
        CHECK(engine.msm(bases, scalars, {.output = uncompressed, .rows = rows}) ==
              plain_rows(group, points, scalars, rows));
      }
    }
  });
}

TEST_CASE("rows that do not fit the points or the scalars are errors") {
  require_group(g1);
  Engine engine({.backend = Backend::cpu});
  const Bytes points = engine.generate(g1, 10);
  const Bases bases = engine.prepare(g1, points);
  const auto refused = [&](std::size_t scalar_count, const SumOptions& sums,
                           std::initializer_list<std::string> words) {
    const Bytes scalars(scalar_count * scalar_size);
    check_fails(ErrorKind::usage, words, [&] { engine.msm(bases, scalars, sums); });
    check_fails(ErrorKind::usage, words, [&] { engine.msm(g1, points, scalars, {.sums = sums}); });
  };
  refused(9, {}, {"10 points", "9 scalars"});
  refused(10, {.batch = 0}, {"at least one row"});
  refused(10, {.batch = 3}, {"10 scalars", "3 equal vectors"});
  refused(12, {.batch = 2}, {"10 points", "6 shared", "12 separate"});
  refused(24, {.batch = 2}, {"10 points", "12 shared"});
  refused(4, {.batch = 2, .rows = {{0, 4}}}, {"not both"});
  refused(5, {.rows = {{0, 4}}}, {"4 scalars", "5"});
  refused(4, {.rows = {{7, 4}}}, {"10 points", "11"});
  refused(4, {.rows = {{~std::uint64_t{0}, 4}}}, {"row 0"});
  check_fails(ErrorKind::memory, {"memory"},
              [&] { engine.msm(g1, {}, {}, {.sums = {.batch = ~std::uint64_t{0}}}); });
}

TEST_CASE("bases serve only their own engine, outlive it, and take device scalars on CUDA only") {
  require_group(g1);
  std::optional<Engine> maker(EngineOptions{.backend = Backend::cpu});
  const Bases bases = maker->prepare(g1, maker->generate(g1, 2));
  const Bytes scalars(2 * scalar_size);
  const DeviceScalars elsewhere{.data = scalars.data(), .count = 2};
  check_fails(ErrorKind::usage, {"CUDA"}, [&] { maker->msm(bases, elsewhere); });
  check_fails(ErrorKind::usage, {"bit-reversed"},
              [&] { maker->msm(bases, elsewhere, {.scalars = {.bit_reverse = true}}); });

  maker.reset();
  CHECK(bases.size() == 2);
  CHECK(bases.device() == -1);
  check_fails(ErrorKind::usage, {"another engine"}, [&] { Engine().msm(bases, scalars); });
}

}  // namespace
}  // namespace pointmill::test
