// Small requests that merge get what each would get alone.
#include <atomic>

#include "tests/jobs/fixtures.hpp"

namespace pointmill::test {
namespace {

using namespace std::chrono_literals;

/// Merges until it is flushed. With one thread, each call of the engine here is one chunk.
struct Rig {
  explicit Rig(Backend backend, QueueOptions options = {.coalesce_delay = 1h})
      : engine({.backend = backend,
                .threads = 1,
                .on_trace =
                    [this](const TraceEvent& event) {
                      calls += event.activity == Activity::merge ? 1 : 0;
                    }}),
        queue(engine, options) {}

  std::atomic<int> calls = 0;
  Engine engine;
  JobQueue queue;
};

/// Caller i's points: some have points outside the subgroup, bad bytes or infinity.
Bytes points_of(std::size_t caller) {
  const Plain plain(g1);
  Bytes points = plain.good(3 + (caller % 4), caller);
  if (caller % 5 == 1) plain.add(points, caller % 3, plain.torsion());
  if (caller % 7 == 2) plain.set(points, 0, plain.infinity());
  if (caller % 11 == 3) points.back() ^= 1;
  if (caller % 13 == 4) points.front() = 0x7f;
  return points;
}

TEST_CASE("merged validation gives each caller its own verdicts", "[backends]") {
  require_group(g1);
  Engine alone({.backend = Backend::cpu});
  for (const Backend backend : backends()) {
    Rig rig(backend);
    const auto options_of = [](std::size_t caller) {
      return ValidateOptions{uncompressed, {.reject_infinity = caller % 2 == 0}};
    };
    std::vector<Future<Report>> futures;
    futures.reserve(200);
    for (std::size_t caller = 0; caller < sized(200, 12); ++caller) {
      futures.push_back(rig.queue.validate(g1, points_of(caller), options_of(caller)));
    }
    CHECK_FALSE(futures.front().ready());
    rig.queue.drain();
    CHECK(rig.calls == 1);
    for (std::size_t caller = 0; caller < futures.size(); ++caller) {
      const Report expected = alone.validate(g1, points_of(caller), options_of(caller));
      const Report& report = futures[caller].get();
      CHECK(report.invalid == expected.invalid);
      CHECK(report.count == expected.count);
      CHECK(report.invalid_count == expected.invalid_count);
      CHECK(report.infinity_count == expected.infinity_count);
      CHECK(report.sections.at(0).invalid_count == expected.invalid_count);
      CHECK(report.error_log2 <= -128);
    }
  }
}

TEST_CASE("small valid requests share one bucket test, in which callers' errors cannot cancel") {
  require_group(g1);
  const Plain plain(g1);
  const Bytes good = plain.good(16);
  Bytes plus = good;
  Bytes minus = good;
  plain.add(plus, 5, plain.of_order(3));
  plain.add(minus, 5, plain.negated(plain.of_order(3)));
  Rig rig(Backend::cpu);
  std::vector<Future<Report>> futures;
  futures.reserve(200);
  for (int i = 0; i < 200; ++i) {
    const Bytes& damaged = i == 50 ? plus : minus;
    futures.push_back(rig.queue.validate(g1, i == 50 || i == 51 ? damaged : good, {uncompressed}));
  }
  rig.queue.flush();
  for (int i = 0; i < 200; ++i) {
    CHECK(futures[i].get().method == Method::bucket);
    CHECK(indices_of(futures[i].get()) ==
          std::vector<std::uint64_t>(i == 50 || i == 51 ? 1 : 0, 5));
  }
}

TEST_CASE("a batch starts at its size or after its delay, and holds only requests that are alike") {
  require_group(g1);
  const Bytes points = Plain(g1).good(4);
  const auto submit = [&](Rig& rig, unsigned bits = 128) {
    return rig.queue.validate(g1, points, {uncompressed, {.soundness_bits = bits}});
  };
  Rig by_size(Backend::cpu,
              {.coalesce_items = 8, .coalesce_delay = std::chrono::microseconds::max()});
  const auto first = submit(by_size);
  const auto stricter = submit(by_size, 200);
  submit(by_size).wait();
  CHECK(first.get().soundness_bits == 128);
  CHECK(by_size.calls == 1);
  CHECK_FALSE(stricter.ready());
  by_size.queue.flush();
  CHECK(stricter.get().soundness_bits == 200);

  Rig by_delay(Backend::cpu, {.coalesce_delay = 5ms});
  CHECK(submit(by_delay).get().valid());

  // A lane that is too small for a whole batch must not wait for one.
  for (const QueueOptions options : {QueueOptions{.max_jobs = 2, .coalesce_delay = 1h},
                                     QueueOptions{.coalesce_items = 0, .coalesce_delay = 1h}}) {
    Rig rig(Backend::cpu, options);
    submit(rig);
    CHECK(submit(rig).get().valid());
  }
}

TEST_CASE("a batch, whose inputs are copied, stops growing well within the memory limit") {
  require_group(g1);
  constexpr std::uint64_t limit = 256 << 10;
  const Bytes points = Plain(g1).good(16);
  const Engine engine({.backend = Backend::cpu, .threads = 1, .memory_limit = limit});
  JobQueue queue(engine, {.coalesce_delay = 1h});
  const Future<Report> first = queue.validate(g1, points, {uncompressed});
  for (std::size_t bytes = 0; bytes < limit / 4; bytes += points.size()) {
    queue.validate(g1, points, {uncompressed});
  }
  REQUIRE(first.wait_for(30s));
  CHECK(first.get().valid());
}

TEST_CASE("one caller's cancellation or callback affects no other") {
  require_group(g1);
  Rig rig(Backend::cpu);
  const Checks throwing{
      .on_invalid = [](const InvalidPoint&, const Section&) { throw std::out_of_range("mine"); }};
  std::vector<std::uint64_t> heard;
  const Checks listing{.on_invalid = [&](const InvalidPoint& point, const Section&) {
    heard.push_back(point.index);
  }};
  const auto cancelled = rig.queue.validate(g1, points_of(0), {uncompressed});
  const auto throws = rig.queue.validate(g1, points_of(1), {uncompressed, throwing});
  const auto lists = rig.queue.validate(g1, points_of(11), {uncompressed, listing});
  cancelled.cancel();
  rig.queue.drain();
  CHECK(cancelled.status() == JobStatus::cancelled);
  CHECK_THROWS_AS(throws.get(), std::out_of_range);
  CHECK(lists.get().invalid_count == 1);
  CHECK(lists.get().invalid.empty());
  CHECK(heard == std::vector<std::uint64_t>{2});
}

TEST_CASE("merged hashing keeps callers and their tags apart", "[backends]") {
  require_group(g1);
  for (const Backend backend : backends()) {
    Rig rig(backend);
    const std::vector<std::vector<std::string>> messages{{"a", ""}, {"b"}, {"c", "d", "e"}, {"a"}};
    const auto options_of = [](std::size_t caller) {
      return HashOptions{.dst = caller % 2 == 0 ? "even" : "odd"};
    };
    std::vector<Future<Bytes>> futures;
    futures.reserve(messages.size());
    for (std::size_t i = 0; i < messages.size(); ++i)
      futures.push_back(rig.queue.hash(g1, messages[i], options_of(i)));
    rig.queue.drain();
    CHECK(rig.calls == 2);
    for (std::size_t i = 0; i < messages.size(); ++i) {
      const std::vector<std::string_view> views(messages[i].begin(), messages[i].end());
      CHECK(futures[i].get() == Engine({.backend = Backend::cpu}).hash(g1, views, options_of(i)));
    }
  }
}

TEST_CASE("merged MSMs give each caller its own rows", "[backends]") {
  require_group(g1);
  Engine alone({.backend = Backend::cpu});
  for (const Backend backend : backends()) {
    Rig rig(backend);
    const Bytes points = Plain(g1).good(4);
    const Bases bases = rig.engine.prepare(g1, points, {uncompressed});
    const std::vector<std::pair<std::size_t, SumOptions>> shapes{
        {4, {}}, {8, {.batch = 2}}, {4, {.batch = 2}}, {3, {.rows = {{3, 1}, {0, 0}, {1, 2}}}}};
    const auto scalars_of = [&](std::size_t i) {
      return generate_scalars(g1, shapes[i].first, i, Distribution::small);
    };
    std::vector<Future<Bytes>> over_bases;
    std::vector<Future<Bytes>> over_own;
    rig.calls = 0;
    for (std::size_t i = 0; i < shapes.size(); ++i) {
      over_bases.push_back(rig.queue.msm(bases, scalars_of(i), shapes[i].second));
      over_own.push_back(rig.queue.msm(g1, Plain(g1).good(4, i), scalars_of(i),
                                       {.format = uncompressed, .sums = shapes[i].second}));
    }
    rig.queue.drain();
    CHECK(rig.calls <= 3);
    for (std::size_t i = 0; i < shapes.size(); ++i) {
      const MsmOptions options{.format = uncompressed, .sums = shapes[i].second};
      CHECK(over_bases[i].get() == alone.msm(g1, points, scalars_of(i), options));
      CHECK(over_own[i].get() == alone.msm(g1, Plain(g1).good(4, i), scalars_of(i), options));
    }
  }
}

TEST_CASE("one caller's bad point or scalar fails its own MSM only") {
  require_group(g1);
  for (const bool with_bad_scalar : {false, true}) {
    Rig rig(Backend::cpu);
    const MsmOptions options{.format = uncompressed,
                             .sums = {.scalars = {.strict = true}, .output = uncompressed}};
    const Bytes good = Plain(g1).good(4);
    const Bytes scalars = generate_scalars(g1, 4);
    const auto before = rig.queue.msm(g1, good, scalars, options);
    const auto bad_point = rig.queue.msm(g1, points_of(1), scalars, options);
    const auto after = rig.queue.msm(g1, good, scalars, options);
    const auto maybe_bad =
        rig.queue.msm(g1, good, Bytes(scalars.size(), with_bad_scalar ? 0xff : 1), options);
    rig.queue.drain();
    CHECK(before.get() == Plain(g1).msm(good, scalars));
    CHECK(after.get() == before.get());
    CHECK(indices_of(refusal_of([&] { std::ignore = bad_point.get(); })) ==
          std::vector<std::uint64_t>{1});
    CHECK((maybe_bad.status() == JobStatus::failed) == with_bad_scalar);
  }
}

}  // namespace
}  // namespace pointmill::test
