// The bounds of docs/soundness.md, measured on the real steps with the batches that attain them.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <set>

#include "host/jobs/validate/subgroup_test.hpp"
#include "host/jobs/validate/validation.hpp"
#include "tests/jobs/fixtures.hpp"

namespace pointmill::jobs {
namespace {

using namespace pointmill::test;

/// Good points, with `torsion` added to one and subtracted from another.
Bytes with_pair(const Plain& plain, std::size_t count, ByteView torsion, std::size_t first,
                std::size_t second) {
  Bytes points = plain.good(count);
  plain.add(points, first, torsion);
  plain.add(points, second, plain.negated(torsion));
  return points;
}

/// Checks that runs of `plan` accept these points at `rate`, within five standard deviations.
void check_batch_rate(Group group, const Bytes& records, const SubgroupPlan& plan, double rate,
                      int trials) {
  const KeySource keys = seeded_keys();
  for (const Backend backend : backends()) {
    CAPTURE(to_string(group), to_string(backend), rate, trials);
    const auto worker = kernels::make_worker(target_of(backend));
    kernels::PointSteps& steps = worker->point_steps(group);
    const kernels::Points points = steps.allocate(records.size() / Plain(group).size());
    steps.read(records, resolve(group, uncompressed), points);
    int accepted = 0;
    for (int trial = 0; trial < trials; ++trial) {
      accepted += run_accepts(steps, worker->sum_steps(group), points, plan, keys()) ? 1 : 0;
    }
    CAPTURE(accepted);
    CHECK(std::abs(accepted - (rate * trials)) <= 5 * std::sqrt(trials * rate * (1 - rate)));
  }
}

void check_rate(Group group, ByteView torsion, const SubgroupPlan& plan, double rate, int trials) {
  check_batch_rate(group, with_pair(Plain(group), 19, torsion, 2, 18), plan, rate, trials);
}

SubgroupPlan buckets(std::vector<BucketLevel> levels) {
  return {.stages = {BucketStage{std::move(levels)}}};
}

/// Adds T or -T, by the parity of j's bits, to `run` points from each `position(j)`, for j below
/// 32. At these positions, that leaves the syndrome of degree 4 good. Returns them.
template <class Position>
std::vector<std::uint64_t> add_cancelling(const Plain& plain, Bytes& points, std::size_t run,
                                          const Position& position) {
  const std::array torsion{plain.of_order(3), plain.negated(plain.of_order(3))};
  std::vector<std::uint64_t> bad;
  for (unsigned j = 0; j < 32; ++j) {
    for (std::size_t i = 0; i < run; ++i) {
      plain.add(points, bad.emplace_back(position(j) + i), torsion[std::popcount(j) % 2]);
    }
  }
  return bad;
}

TEST_CASE("a syndrome accepts T, T, -T, -T as rarely as a uniform order does") {
  require_group(g1);
  const Plain plain(g1);
  Bytes points = with_pair(plain, 8, plain.of_order(3), 0, 1);
  plain.add(points, 3, plain.of_order(3));
  plain.add(points, 2, plain.negated(plain.of_order(3)));
  // Of 420 placements on the corners of a cube, 24 put the two pairs on crossing diagonals.
  check_batch_rate(g1, points, {.stages = {SyndromeStage{1, 0}}}, 24.0 / 420, 700);
}

TEST_CASE("a syndrome refuses the patterns that only its shuffle breaks up", "[backends]") {
  require_group(g1);
  const Plain plain(g1);
  const auto accepts = [&](const Bytes& records, double rate) {
    check_batch_rate(g1, records, {.stages = {SyndromeStage{4, 0}}}, rate, 1);
  };
  const Bytes good = plain.good(sized(1056, 256));
  accepts(good, 1);
  const auto refuses = [&](std::size_t run, const auto& position) {
    Bytes points = good;
    add_cancelling(plain, points, run, position);
    accepts(points, 0);
  };
  refuses(1, [](unsigned j) { return sized(1024, 64) + j; });
  refuses(1, [](unsigned j) { return (8 * j) + 5; });
  refuses(4, [](unsigned j) { return 4 * j; });  // which a shuffle within blocks would keep
}

TEST_CASE("a syndrome's sample refuses a batch whose sums all cancel", "[backends]") {
  constexpr Group group = Group::bls12_377_g1;
  require_group(group);
  const Bytes points = repeated(Plain(group).of_order(2), 64);
  check_batch_rate(group, points, {.stages = {SyndromeStage{4, 0}}}, 1, 1);
  check_batch_rate(group, points, {.stages = {SyndromeStage{4, 1}}}, 0, 1);
}

TEST_CASE("a validation that starts with a syndrome lists a cancelling pattern") {
  require_group(g1);
  const Plain plain(g1);
  constexpr std::size_t count = 10'000;
  Bytes points = plain.good(count);
  const auto bad = add_cancelling(plain, points, 1, [](unsigned j) { return 1024 + j; });
  for (const Backend backend : backends()) {
    const auto worker = kernels::make_worker(target_of(backend));
    const kernels::PointSteps& steps = worker->point_steps(g1);
    const SubgroupPlan plan =
        plan_subgroup_test(count, 130, Method::automatic, steps.facts(), steps.costs());
    CHECK(std::holds_alternative<SyndromeStage>(plan.stages.at(0)));
    Engine engine({.backend = backend, .threads = 1});
    CHECK(indices_of(engine.validate(g1, points, {.format = uncompressed})) == bad);
  }
}

TEST_CASE("with an odd cofactor a pass accepts the worst pair once in 2B") {
  require_group(g1);
  const Bytes order_three = Plain(g1).of_order(3);
  check_rate(g1, order_three, buckets({{1, 1}}), 1.0 / 4, 600);
  check_rate(g1, order_three, buckets({{2, 1}}), 1.0 / 8, 600);
  check_rate(g1, order_three, buckets({{1, 2}}), 1.0 / 16, 900);
}

TEST_CASE("with an even cofactor a pass accepts the worst pair once in B, and passes multiply") {
  constexpr Group group = Group::bls12_377_g1;
  require_group(group);
  const Bytes order_two = Plain(group).of_order(2);
  check_rate(group, order_two, buckets({{1, 1}}), 1.0 / 2, 400);
  check_rate(group, order_two, buckets({{1, 3}}), 1.0 / 8, 600);
  check_rate(group, order_two, buckets({{1, 1}, {2, 1}}), 1.0 / 8, 600);
  check_rate(group, order_two, buckets({{5, 1}}), 1.0 / 32, 1200);  // a folded digest
}

TEST_CASE("digests of every shape accept good points and refuse the worst pair", "[backends]") {
  require_group(g1);
  const Plain plain(g1);
  const KeySource keys = seeded_keys();
  for (const Backend backend : backends()) {
    const auto worker = kernels::make_worker(target_of(backend));
    kernels::PointSteps& steps = worker->point_steps(g1);
    const auto accepts = [&](const Bytes& records, BucketLevel level) {
      const kernels::Points points = steps.allocate(70);
      steps.read(records, resolve(g1, uncompressed), points);
      return run_accepts(steps, worker->sum_steps(g1), points, buckets({level, level}), keys());
    };
    // Each errs with at most 2^-24.
    for (const BucketLevel level : {BucketLevel{1, 6}, {4, 3}, {5, 2}, {6, 2}}) {
      CAPTURE(to_string(backend), level.bucket_bits);
      CHECK(accepts(plain.good(70), level));
      CHECK_FALSE(accepts(with_pair(plain, 70, plain.of_order(3), 0, 69), level));
    }
  }
}

TEST_CASE("a combination of 1-bit coefficients accepts the worst pair half the time") {
  constexpr Group group = Group::bls12_377_g1;
  require_group(group);
  for (const unsigned order : {2, 3}) {
    const Bytes torsion = Plain(group).of_order(order);
    check_rate(group, torsion, {.stages = {CombinationStage{1}}}, 1.0 / 2, 400);
    check_rate(group, torsion, {.stages = {CombinationStage{3}}}, 1.0 / 8, 600);
  }
}

TEST_CASE("at one bit of soundness a whole validation misses the pair as rarely as it reports") {
  require_group(g1);
  const Bytes points = with_pair(Plain(g1), 256, Plain(g1).of_order(3), 7, 135);
  Context context({.backend = Backend::cpu, .threads = 1}, this_platform(), seeded_keys());
  constexpr int trials = 1000;
  int missed = 0;
  double bound = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const Report report = validate(context, queue_points(g1, points, uncompressed),
                                   {.method = Method::bucket, .soundness_bits = 1});
    REQUIRE(report.error_log2 <= -1);
    missed += report.invalid_count == 2 ? 0 : 1;
    bound += std::exp2(report.error_log2);
  }
  CHECK(missed > 0);
  CHECK(missed <= bound + (5 * std::sqrt(bound)));
}

TEST_CASE("T and -T at equal offsets of different chunks and sections are found", "[backends]") {
  require_group(g1);
  const Plain plain(g1);
  const Bytes torsion = plain.of_order(3);
  const std::size_t half = sized(2048, 64);
  const Bytes points = with_pair(plain, 2 * half, torsion, 9, half + 9);
  on_each_backend(g1, [&](Engine& engine) {
    const ValidateOptions options{.format = uncompressed, .checks = {.method = Method::bucket}};
    CHECK(indices_of(engine.validate(g1, points, options)) ==
          std::vector<std::uint64_t>{9, half + 9});

    ListSource source({{{"a", g1}, joined({records_at(points, plain.size(), 0, half)})},
                       {{"b", g1}, joined({records_at(points, plain.size(), half, half)})}});
    CHECK(engine.validate(source, options).invalid ==
          std::vector<InvalidPoint>{{9, Reason::not_in_subgroup, 0, 10},
                                    {9, Reason::not_in_subgroup, 1, half + 10}});
  });
}

TEST_CASE("the reported bound is the sum over chunks, each of which has keys of its own") {
  require_group(g1);
  const Bytes points = Plain(g1).good(16'000);
  std::set<kernels::Key> keys;
  std::vector<std::size_t> keys_after_chunk;
  const auto count_keys = [&](std::uint64_t, std::uint64_t) {
    keys_after_chunk.push_back(keys.size());
  };
  Context context(
      {.backend = Backend::cpu, .threads = 1, .memory_limit = 1 << 20, .on_progress = count_keys},
      this_platform(), [&] { return *keys.insert(fresh_key()).first; });
  const Report report = validate(context, queue_points(g1, points, uncompressed), {});
  CHECK(report.method == Method::bucket);
  CHECK(report.error_log2 <= -128);
  CHECK(report.error_log2 > -150);
  CHECK(keys_after_chunk.size() > 4);
  CHECK(std::ranges::adjacent_find(keys_after_chunk) == keys_after_chunk.end());
}

TEST_CASE("without randomness there is no verdict") {
  require_group(g1);
  const Bytes points = Plain(g1).good(3000);
  Context context({.backend = Backend::cpu, .threads = 2}, this_platform(),
                  []() -> kernels::Key { throw Error(ErrorKind::system, "no randomness"); });
  check_fails(ErrorKind::system, {"no randomness"},
              [&] { validate(context, queue_points(g1, points, uncompressed), {}); });
}

}  // namespace
}  // namespace pointmill::jobs
