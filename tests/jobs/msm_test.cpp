// One MSM, against double-and-add.
#include <algorithm>
#include <map>
#include <tuple>

#include "tests/jobs/fixtures.hpp"

namespace pointmill::test {
namespace {

MsmOptions vouched(unsigned window_bits = 0) {
  return {.format = uncompressed,
          .membership = Membership::vouched_unchecked,
          .sums = {.output = uncompressed, .window_bits = window_bits}};
}

struct Case {
  std::string name;
  Bytes points;
  Bytes scalars;
};

std::vector<Case> awkward_cases(Group group, std::size_t count) {
  const Plain plain(group);
  const Bytes points = plain.good(count);
  const Bytes uniform = generate_scalars(group, count, 1);
  const Bytes equal = generate_scalars(group, count, 2, Distribution::all_equal);
  const std::array edges{scalar_of(0), scalar_of(1), order_plus(group, -1), order_plus(group, 0),
                         Bytes(scalar_size, 0xff)};
  Bytes edge_scalars;
  Bytes opposite = points;
  Bytes with_infinities = points;
  for (std::size_t i = 0; i < count; ++i) {
    edge_scalars.insert(edge_scalars.end(), edges[i % 5].begin(), edges[i % 5].end());
    if (i % 2 == 1) plain.set(opposite, i, plain.negated(records_at(points, plain.size(), i - 1)));
    // Curve25519 has no record for infinity.
    if (i % 3 == 0 && group != Group::curve25519) plain.set(with_infinities, i, plain.infinity());
  }
  const Bytes one_point = repeated(records_at(points, plain.size(), 0), count);
  return {
      {"uniform", points, uniform},
      {"0, 1, r-1, r and 2^256-1", points, edge_scalars},
      {"points and scalars equal", one_point, equal},
      {"P beside -P", opposite, equal},
      {"infinities", with_infinities, uniform},
      {"scalars equal", points, equal},
      {"points equal", one_point, uniform},
      {"all zero", points, Bytes(count * scalar_size)},
      {"zeros and ones", points, generate_scalars(group, count, 3, Distribution::zero_one_heavy)},
      {"small", points, generate_scalars(group, count, 4, Distribution::small)}};
}

void check_case(Engine& engine, Group group, const Case& each, std::span<const unsigned> windows) {
  // The plain sum is slow, and the same for every back end.
  static std::map<std::tuple<Group, std::size_t, std::string>, std::string> plain_sums;
  std::string& expected = plain_sums[{group, each.scalars.size(), each.name}];
  if (expected.empty()) expected = to_hex(Plain(group).msm(each.points, each.scalars));
  for (const unsigned window : windows) {
    CAPTURE(each.name, window);
    CHECK(to_hex(engine.msm(group, each.points, each.scalars, vouched(window))) == expected);
  }
}

TEST_CASE("awkward points and scalars give the plain sum", "[backends]") {
  on_each_msm_group([](Engine& engine, Group group) {
    std::vector<Case> cases = awkward_cases(group, sized(237, 11));
    if (on_cuda()) cases.resize(group == g1 ? 5 : 3);
    // 5 and 8 divide the lengths of whole and of split scalars.
    const std::vector windows = on_cuda() ? std::vector{0U} : std::vector{0U, 2U, 5U, 8U};
    for (const Case& each : cases) check_case(engine, group, each, windows);
  });
}

TEST_CASE("awkward cases give the plain sum at every window width", "[backends][full]") {
  const std::vector windows =
      on_cuda() ? std::vector{0U, 4U} : std::vector{1U, 3U, 4U, 7U, 11U, 13U, 15U, 16U, 17U};
  on_each_msm_group([&](Engine& engine, Group group) {
    for (const Case& each : awkward_cases(group, 237)) check_case(engine, group, each, windows);
  });
}

TEST_CASE("22,529 points give the plain sum", "[backends][full]") {
  on_each_msm_group([](Engine& engine, Group group) {
    if (on_cuda() && group != g1) return;
    std::vector<Case> cases = awkward_cases(group, 22'529);
    if (on_cuda()) cases.resize(1);
    for (const Case& each : cases) check_case(engine, group, each, std::array{0U});
  });
}

TEST_CASE("no points give infinity, and one gives its multiple", "[backends]") {
  on_each_msm_group([](Engine& engine, Group group) {
    const Plain plain(group);
    CHECK(engine.msm(group, {}, {}, vouched()) == plain.infinity());
    const Bytes point = plain.good(1);
    CHECK(engine.msm(group, point, order_plus(group, -1), vouched()) == plain.negated(point));
  });
}

TEST_CASE("a part of a sum may be infinity, even where no record stands for it") {
  for (const Group group : built_groups()) {
    if (!info(group).has_msm) continue;
    const Bytes points = Plain(group).good(2000);
    Bytes scalars(2000 * scalar_size);
    scalars.back() = 1;
    for (const unsigned threads : {2, 3}) {
      CHECK(Engine({.backend = Backend::cpu, .threads = threads})
                .msm(group, points, scalars, vouched()) ==
            joined({ByteView(points).last(Plain(group).size())}));
    }
  }
}

TEST_CASE("the sum does not depend on how the points are cut or where they come from") {
  require_group(g1);
  constexpr std::size_t count = 22'529;
  const Bytes points = Plain(g1).good(count);
  const Bytes scalars = generate_scalars(g1, count);
  const Bytes expected = Plain(g1).msm(points, scalars);
  const MsmOptions options{.format = uncompressed, .sums = {.output = uncompressed}};
  for (const EngineOptions& resources : {EngineOptions{.threads = 1}, EngineOptions{.threads = 5},
                                         EngineOptions{.threads = 2, .memory_limit = 1 << 20}}) {
    Engine engine(resources);
    CHECK(engine.msm(g1, points, scalars, options) == expected);
    ListSource source = source_of(g1, points, 77);
    CHECK(engine.msm(source, scalars, options) == expected);
    ListSource again = source_of(g1, points);
    CHECK(engine.msm(engine.prepare(again), scalars, options.sums) == expected);
  }
}

TEST_CASE("points and scalars may lie a stride apart, in another library's form", "[backends]") {
  on_each_backend(g1, [](Engine& engine) {
    const Plain plain(g1);
    const std::size_t count = sized(700, 5);
    const Bytes points = plain.good(count);
    const Bytes scalars = generate_scalars(g1, count, 0, Distribution::small);
    const Bytes montgomery = plain.written(points, {.encoding = Encoding::montgomery});
    Bytes spaced_points;
    Bytes spaced_scalars;
    for (std::size_t i = 0; i < count; ++i) {
      append_to(spaced_points)(joined({records_at(montgomery, 96, i), Bytes(5, 0xee)}), 101);
      Bytes scalar = joined({Bytes(3, 0xee), records_at(scalars, scalar_size, i)});
      std::ranges::reverse(scalar);
      append_to(spaced_scalars)(scalar, 35);
    }
    MsmOptions options = vouched();
    options.format = {.encoding = Encoding::montgomery, .stride = 101};
    options.sums.scalars.format = {.encoding = ScalarEncoding::little_endian, .stride = 35};
    CHECK(engine.msm(g1, spaced_points, spaced_scalars, options) == plain.msm(points, scalars));
  });
}

TEST_CASE("bit reversal permutes each row, and strict scalars keep the caller's index") {
  on_each_backend(g1, [](Engine& engine) {
    constexpr std::size_t bits = 9;
    constexpr std::size_t count = 1 << bits;
    const Bytes points = Plain(g1).good(count);
    Bytes scalars = generate_scalars(g1, 3 * count);
    Bytes permuted;
    for (std::size_t i = 0; i < 3 * count; ++i) {
      std::size_t from = i / count * count;
      for (std::size_t bit = 0; bit < bits; ++bit) from += ((i >> bit) & 1) << (bits - 1 - bit);
      append_to(permuted)(records_at(scalars, scalar_size, from), scalar_size);
    }
    MsmOptions options = vouched();
    options.sums.batch = 3;
    const Bytes expected = engine.msm(g1, points, permuted, options);
    options.sums.scalars = {.strict = true, .bit_reverse = true};
    CHECK(engine.msm(g1, points, scalars, options) == expected);

    for (const std::size_t index : {count + 3, count + 256, (3 * count) - 1}) {
      std::ranges::copy(order_plus(g1, 0), scalars.data() + (index * scalar_size));
    }
    for (const bool reverse : {false, true}) {
      options.sums.scalars.bit_reverse = reverse;
      check_fails(ErrorKind::input, {"scalar 515 "},
                  [&] { engine.msm(g1, points, scalars, options); });
    }
    options.sums.batch = 1;
    check_fails(ErrorKind::usage, {"power of two", "1536"},
                [&] { engine.msm(g1, repeated(points, 3), scalars, options); });
  });
}

TEST_CASE("unequal lengths are an error that gives both, from a buffer or a source") {
  require_group(g1);
  Engine engine({.threads = 2, .memory_limit = 1 << 20});
  const Bytes points = Plain(g1).good(3000);
  for (const std::size_t count : {0, 2999, 3001}) {
    const Bytes scalars = generate_scalars(g1, count, 0, Distribution::small);
    const std::string has = " " + std::to_string(count) + " scalars";
    check_fails(ErrorKind::usage, {"3000 points", has},
                [&] { engine.msm(g1, points, scalars, vouched()); });
    ListSource source({{{"", g1}, points}}, count);
    check_fails(ErrorKind::usage, {"lists", "3000 points", has},
                [&] { engine.msm(source, scalars, vouched()); });
  }
  check_fails(ErrorKind::input, {"scalars", "33 bytes"},
              [&] { engine.msm(g1, points, Bytes(33), vouched()); });
  check_fails(ErrorKind::usage, {"window"}, [&] { engine.msm(g1, {}, {}, vouched(25)); });
  ListSource two({{{"a", g1}, points}, {{"b", g1}, points}});
  check_fails(ErrorKind::usage, {"'a'", "'b'"},
              [&] { engine.msm(two, Bytes(6000 * scalar_size), vouched()); });
}

TEST_CASE("invalid points give their complete report and no sum", "[backends]") {
  on_each_backend(g1, [](Engine& engine) {
    const std::size_t count = sized(1500, 9);
    Bytes points;
    const auto bad =
        engine.generate(g1, count, append_to(points), {.bad = 4, .output = uncompressed});
    const Bytes scalars = generate_scalars(g1, count, 0, Distribution::small);
    CHECK(indices_of(refusal_of([&] { engine.msm(g1, points, scalars, {uncompressed}); })) == bad);
    CHECK(indices_of(refusal_of([&] { engine.prepare(g1, points, {uncompressed}); })) == bad);

    CHECK(engine.msm(g1, points, scalars, vouched()).size() == Plain(g1).size());
    points.back() ^= 1;
    CHECK(refusal_of([&] { engine.msm(g1, points, scalars, vouched()); }).invalid ==
          std::vector<InvalidPoint>{{count - 1, Reason::not_on_curve}});
  });
}

}  // namespace
}  // namespace pointmill::test
