#include <algorithm>
#include <cmath>
#include <set>

#include "tests/jobs/fixtures.hpp"

namespace pointmill::test {
namespace {

TEST_CASE("generated points are the same everywhere, and bad exactly where it says", "[backends]") {
  on_each_group([](Engine& engine, Group group) {
    Engine reference({.backend = Backend::cpu, .threads = 1});
    const Reason reason =
        Plain(group).facts().cofactor_is_one ? Reason::not_on_curve : Reason::not_in_subgroup;
    for (const std::size_t count : {std::size_t{1}, sized(info(group).has_msm ? 1700 : 300, 20)}) {
      const GenerateOptions options{.seed = 3, .bad = std::min<std::size_t>(count, 9)};
      Bytes points;
      std::vector<InvalidPoint> expected;
      for (const std::uint64_t index : engine.generate(group, count, append_to(points), options)) {
        expected.push_back({index, reason});
      }
      CHECK(expected.size() == options.bad);
      CHECK((points == reference.generate(group, count, options)));
      CHECK(distinct(points, point_size(group)) == count);
      CHECK(reference.validate(group, points, {.checks = {.reject_infinity = true}}).invalid ==
            expected);
    }
  });
}

TEST_CASE("bad points keep their reason in every encoding") {
  Engine engine;
  for (const Group group : built_groups()) {
    for (const Encoding encoding : info(group).encodings) {
      CAPTURE(to_string(group), to_string(encoding));
      const PointFormat format{.encoding = encoding};
      const Report report =
          engine.validate(group, engine.generate(group, 7, {.bad = 7, .output = format}), {format});
      CHECK(report.invalid_count == 7);
      CHECK(std::ranges::count(report.invalid, Reason::bad_encoding, &InvalidPoint::reason) == 0);
    }
  }
}

TEST_CASE("points are distinct across tables and seeds, and counts are checked") {
  require_group(g1);
  Engine engine({.backend = Backend::cpu});
  const Bytes points = joined({engine.generate(g1, 70'000), engine.generate(g1, 100, {.seed = 1})});
  CHECK(distinct(points, point_size(g1)) == 70'100);
  CHECK(engine.generate(g1, 0).empty());
  check_fails(ErrorKind::usage, {"4 bad points", "3"}, [&] { engine.generate(g1, 3, {.bad = 4}); });
  check_fails(ErrorKind::memory, {"records"}, [&] { engine.generate(g1, ~std::uint64_t{0}); });
}

TEST_CASE("generated scalars are below r, follow their distribution, and can come in parts") {
  constexpr std::size_t count = 4000;
  const auto about = [](std::size_t seen, double share) {
    return std::abs(static_cast<double>(seen) - (share * count)) < 5 * std::sqrt(count / 4.0);
  };
  for (const GroupInfo& group : groups()) {
    if (!group.has_msm) {
      check_fails(ErrorKind::usage, {"no MSM"}, [&] { generate_scalars(group.group, 1); });
      continue;
    }
    const auto drawn = [&](Distribution distribution) {
      const Bytes scalars = generate_scalars(group.group, count, 9, distribution);
      CHECK(generate_scalars(group.group, 10, 9, distribution, 33) ==
            joined({records_at(scalars, scalar_size, 33, 10)}));
      std::multiset<Bytes> all = split(scalars, scalar_size);
      CHECK(*all.rbegin() < order_plus(group.group, 0));
      return all;
    };
    const std::multiset<Bytes> uniform = drawn(Distribution::uniform);
    const Bytes order = order_plus(group.group, 0);
    const auto top = [](const Bytes& value) { return (value[0] * 256) + value[1]; };
    CHECK(about(std::ranges::count_if(uniform, [&](auto& k) { return 2 * top(k) < top(order); }),
                0.5));

    const std::multiset<Bytes> heavy = drawn(Distribution::zero_one_heavy);
    CHECK(about(heavy.count(scalar_of(0)), 0.45));
    CHECK(about(heavy.count(scalar_of(1)), 0.45));
    const std::multiset<Bytes> equal = drawn(Distribution::all_equal);
    CHECK(*equal.begin() == *equal.rbegin());
    const Bytes largest = *drawn(Distribution::small).rbegin();
    CHECK((largest < scalar_of(std::uint64_t{1} << 32) && largest > scalar_of(1U << 31)));
  }
}

}  // namespace
}  // namespace pointmill::test
