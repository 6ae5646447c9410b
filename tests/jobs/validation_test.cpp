#include <algorithm>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>

#include "tests/jobs/fixtures.hpp"

namespace pointmill::test {
namespace {

using Positions = std::vector<std::uint64_t>;

std::vector<Method> methods_of(Group group) {
  std::vector methods{Method::bucket, Method::exact};
  if (info(group).has_tate) methods.push_back(Method::tate);
  return methods;
}

/// Fewer bits make a simulated batch test short, and still never fail by chance.
ValidateOptions by(Method method) {
  return {.format = uncompressed,
          .checks = {.method = method, .soundness_bits = on_cuda() ? 40U : 128U}};
}

TEST_CASE("good points pass at sizes around the lane count", "[backends]") {
  on_each_group([](Engine& engine, Group group) {
    for (const std::size_t count : {0, 1, 15, 33}) {
      const Report report =
          engine.validate(group, Plain(group).written(Plain(group).good(count), {}));
      CHECK(report.valid());
      CHECK(report.count == count);
      REQUIRE(report.sections.size() == 1);
      CHECK(report.sections[0].count == count);
      CHECK(report.backend == engine.backend());
    }
  });
}

TEST_CASE("every method lists each bad point with its reason", "[backends]") {
  on_each_msm_group([](Engine& engine, Group group) {
    const Plain plain(group);
    const std::size_t count = sized(2501, 37);
    Bytes points = plain.good(count);
    // Equal, opposite and infinite points are all valid.
    plain.set(points, 1, records_at(points, plain.size(), 0));
    plain.set(points, 2, plain.negated(records_at(points, plain.size(), 0)));
    const bool has_infinity = group != Group::curve25519;
    if (has_infinity) plain.set(points, 3, plain.infinity());
    // Coordinates above the prime, under flags that are legal where the prime leaves room for any.
    plain.set(points, 5, Bytes(plain.size(), info(group).field_prime < "3f" ? 0x3f : 0xff));
    points[(21 * plain.size()) - 1] ^= 1;
    std::vector<InvalidPoint> expected{{5, Reason::bad_encoding}, {20, Reason::not_on_curve}};
    if (!plain.facts().cofactor_is_one) {
      plain.add(points, 21, plain.torsion());
      plain.add(points, count - 1, plain.negated(plain.torsion()));
      expected.push_back({21, Reason::not_in_subgroup});
      expected.push_back({count - 1, Reason::not_in_subgroup});
    }
    for (const Method method : methods_of(group)) {
      CAPTURE(to_string(method));
      const Report report = engine.validate(group, points, by(method));
      CHECK(report.invalid == expected);
      CHECK(report.invalid_count == expected.size());
      CHECK(report.infinity_count == (has_infinity ? 1 : 0));
      CHECK(report.method == method);
      CHECK(report.error_log2 <= -static_cast<double>(report.soundness_bits));
      if (method == Method::exact) CHECK(std::isinf(report.error_log2));
    }
  });
}

TEST_CASE("points of order 2 and 3 are found in bulk, where they cancel each other") {
  on_each_msm_group([](Engine& engine, Group group) {
    const Plain plain(group);
    for (const unsigned order : {2, 3}) {
      const Bytes torsion = plain.of_order(order);
      if (torsion.empty()) continue;
      for (const std::size_t step : {1, 50}) {
        Bytes points = plain.good(1200);
        Positions bad;
        for (std::size_t i = 0; i < 1200; i += step)
          plain.set(points, bad.emplace_back(i), torsion);
        for (const Method method : methods_of(group)) {
          CAPTURE(order, step, to_string(method));
          CHECK(indices_of(engine.validate(group, points, by(method))) == bad);
        }
      }
    }
  });
}

TEST_CASE("a large batch with a few bad points is searched by buckets", "[backends][full]") {
  on_each_msm_group([](Engine& engine, Group group) {
    Bytes points;
    const Positions bad = Engine({.backend = Backend::cpu})
                              .generate(group, sized(300'000, 3000), append_to(points),
                                        {.bad = 3, .output = uncompressed});
    CHECK(indices_of(engine.validate(group, points, by(Method::bucket))) == bad);
  });
}

TEST_CASE("groups without sums are tested exactly, and refuse what needs sums", "[backends]") {
  on_each_group([](Engine& engine, Group group) {
    if (info(group).has_msm) return;
    // All ones: a reserved bit of GLS254, and more than 3^m on a ternary curve.
    Bytes points = engine.generate(group, 3);
    const std::size_t size = point_size(group);
    std::fill_n(&points[size], size, 0xff);
    const Report report = engine.validate(group, points);
    CHECK(report.invalid == std::vector<InvalidPoint>{{1, Reason::bad_encoding}});
    CHECK(report.method == Method::exact);
    CHECK(std::isinf(report.error_log2));

    const std::string name(to_string(group));
    for (const Method method : {Method::bucket, Method::tate}) {
      check_fails(ErrorKind::usage, {std::string(to_string(method)), name},
                  [&] { engine.validate(group, points, {.checks = {.method = method}}); });
    }
    check_fails(ErrorKind::usage, {"MSM", name}, [&] { engine.msm(group, {}, {}); });
    check_fails(ErrorKind::usage, {"MSM", name}, [&] { engine.prepare(group, points); });
  });
}

TEST_CASE("infinity is counted, and is invalid where the section or the caller says") {
  require_group(g1);
  const Plain plain(g1);
  const Bytes points = joined({plain.good(1), plain.infinity(), plain.infinity()});
  const bool reject = GENERATE(false, true);
  ListSource source({{{"free", g1}, points}, {{"empty", g1}, {}}, {{"powers", g1, false}, points}});
  const Report report = Engine().validate(source, {.checks = {.reject_infinity = reject}});
  REQUIRE(report.sections.size() == 3);
  CHECK(report.infinity_count == 4);
  CHECK(report.sections[0].infinity_count == 2);
  CHECK(report.sections[0].invalid_count == (reject ? 2 : 0));
  CHECK(report.sections[1].count == 0);
  CHECK(report.sections[2].invalid_count == 2);
  CHECK(report.invalid.back() == InvalidPoint{2, Reason::infinity, 2, 6});
}

TEST_CASE("a source's report depends on neither its hint, the threads nor the memory") {
  require_group(g1);
  require_group(g2);
  std::vector<List> lists{{{"first", g1}, {}, 1000}, {{"second", g2}}};
  std::vector<InvalidPoint> expected;
  for (std::size_t i = 0; i < lists.size(); ++i) {
    for (const std::uint64_t index :
         Engine().generate(lists[i].section.group, 5000, append_to(lists[i].points),
                           {.bad = 7, .output = uncompressed})) {
      expected.push_back(
          {lists[i].first_index + index, Reason::not_in_subgroup, i, (5000 * i) + index + 1});
    }
  }

  using Hint = std::optional<std::uint64_t>;
  const Hint hint = GENERATE(Hint(), Hint(0), Hint(10'000), Hint(~std::uint64_t{0}));
  const std::uint64_t memory_limit = GENERATE(0, 1 << 20);
  Positions progress;
  Engine engine(
      {.backend = Backend::cpu,
       .threads = 3,
       .memory_limit = memory_limit,
       .on_progress = [&](std::uint64_t done, std::uint64_t) { progress.push_back(done); }});
  std::vector<InvalidPoint> streamed;
  ValidateOptions options;
  options.checks.on_invalid = [&](const InvalidPoint& point, const Section& section) {
    CHECK(section.name == lists[point.section].section.name);
    streamed.push_back(point);
  };
  ListSource source(lists, hint);
  const Report report = engine.validate(source, options);
  CHECK(streamed == expected);
  CHECK(report.invalid.empty());
  CHECK(report.invalid_count == expected.size());
  CHECK(std::ranges::is_sorted(progress));
  CHECK(progress.back() == 10'000);
}

TEST_CASE("tate serves a container's G1 sections, and is refused for a plain G2 list") {
  require_group(g1);
  require_group(g2);
  Engine engine;
  const Bytes in_g2 = engine.generate(g2, 20, {.bad = 2, .output = uncompressed});
  ListSource mixed({{{"one", g1}, Plain(g1).good(20)}, {{"two", g2}, in_g2}});
  CHECK(engine.validate(mixed, by(Method::tate)).invalid_count == 2);
  check_fails(ErrorKind::usage, {"tate", "bls12-381-g2", "bls12-381-g1"},
              [&] { engine.validate(g2, in_g2, by(Method::tate)); });
}

TEST_CASE("misuse of validation is an error that gives the cause") {
  require_group(g1);
  Engine engine;
  check_fails(ErrorKind::input, {"100 bytes", "48"}, [&] { engine.validate(g1, Bytes(100)); });
  for (const unsigned bits : {0U, max_soundness_bits + 1}) {
    check_fails(ErrorKind::usage, {"soundness"},
                [&] { engine.validate(g1, {}, {.checks = {.soundness_bits = bits}}); });
  }
  check_fails(ErrorKind::memory, {"too little memory"},
              [&] { Engine({.memory_limit = 1000}).validate(g1, Bytes(48)); });
  for (const GroupInfo& group : groups()) {
    if (group.built) continue;
    check_fails(ErrorKind::usage, {"not in this build"}, [&] { engine.validate(group.group, {}); });
  }

  struct Short final : PointSource {
    std::optional<PointBlock> next(std::size_t) override {
      PointBlock block;
      block.records.count = 3;
      return block;
    }
  } source;
  check_fails(ErrorKind::usage, {"3 records", "0 bytes"}, [&] { engine.validate(source); });
}

TEST_CASE("convert keeps the points and their order through every encoding", "[backends]") {
  on_each_group([](Engine& engine, Group group) {
    const Plain plain(group);
    const Bytes points = joined({plain.good(sized(600, 3)), plain.infinity()});
    for (const Encoding encoding : info(group).encodings) {
      CAPTURE(to_string(encoding));
      const PointFormat format{.encoding = encoding};
      const ConvertOptions options{
          .format = uncompressed, .output = format, .membership = Membership::vouched_unchecked};
      CHECK((engine.convert(group, points, options) == plain.written(points, format)));
    }
  });
}

TEST_CASE("convert refuses bad points with the complete report") {
  require_group(g1);
  Engine engine({.backend = Backend::cpu, .threads = 2, .memory_limit = 1 << 20});
  Bytes points;
  const Positions bad =
      engine.generate(g1, 6000, append_to(points), {.bad = 5, .output = uncompressed});
  ConvertOptions options{.format = uncompressed};
  CHECK(indices_of(refusal_of([&] { engine.convert(g1, points, options); })) == bad);

  ListSource source = source_of(g1, points);
  Bytes ignored;
  check_fails(ErrorKind::invalid_points,
              {"lists", "5 invalid", "line " + std::to_string(bad[0] + 1)},
              [&] { engine.convert(source, append_to(ignored), options); });

  options.membership = Membership::vouched_unchecked;
  CHECK(engine.convert(g1, points, options).size() == points.size() / 2);
  points.back() ^= 1;
  CHECK(indices_of(refusal_of([&] { engine.convert(g1, points, options); })) == Positions{5999});

  options.output.form = Form::mixed;
  check_fails(ErrorKind::usage, {"mixed"}, [&] { engine.convert(g1, {}, options); });
}

}  // namespace
}  // namespace pointmill::test
