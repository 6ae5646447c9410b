// Many threads on one engine and one queue. `./run test --sanitize thread` looks for races in it.
#include <algorithm>
#include <atomic>
#include <thread>

#include "tests/jobs/fixtures.hpp"

namespace pointmill::test {
namespace {

/// One input of each size, with what the engine gives for it when nothing else runs.
struct Case {
  Case(Engine& engine, std::size_t count)
      : damaged(engine.generate(g1, count, {.seed = count, .bad = 1, .output = uncompressed})),
        bad(indices_of(engine.validate(g1, damaged, {uncompressed}))),
        points(Plain(g1).good(count)),
        scalars(generate_scalars(g1, count, count, Distribution::small)),
        bases(engine.prepare(g1, points, {uncompressed})),
        sum(engine.msm(bases, scalars)),
        messages((count / 16) + 1, std::to_string(count)),
        hashes(engine.hash(g1, std::vector<std::string_view>(messages.begin(), messages.end()),
                           {.dst = "stress"})) {}

  Bytes damaged;
  std::vector<std::uint64_t> bad;
  Bytes points;
  Bytes scalars;
  Bases bases;
  Bytes sum;
  std::vector<std::string> messages;
  Bytes hashes;
};

struct Tally {
  std::atomic<int> right = 0;
  std::atomic<int> wrong = 0;
  std::atomic<int> cancelled = 0;
};

void submit_one(JobQueue& queue, Engine& engine, const Case& input, std::mt19937_64& random,
                Tally& tally) {
  const bool cancels = random() % 3 == 0;
  const auto expect = [&](const auto& future, const auto& is_right) {
    if (cancels) {
      std::ignore = future.wait_for(std::chrono::microseconds(random() % 2 * (random() % 20'000)));
      future.cancel();
    }
    try {
      ++(is_right(future.get()) ? tally.right : tally.wrong);
    } catch (const Error& error) {
      ++(cancels && error.kind() == ErrorKind::cancelled ? tally.cancelled : tally.wrong);
    }
  };
  const auto is_sum = [&](const Bytes& sum) { return sum == input.sum; };
  switch (random() % 6) {
    case 0:
      expect(queue.validate(g1, Input::borrowed(input.damaged), {uncompressed}),
             [&](const Report& report) { return indices_of(report) == input.bad; });
      break;
    case 1:
      expect(queue.hash(g1, input.messages, {.dst = "stress"}),
             [&](const Bytes& hashes) { return hashes == input.hashes; });
      break;
    case 2:
      expect(queue.msm(g1, input.points, input.scalars, {uncompressed}), is_sum);
      break;
    case 3:
      expect(queue.msm(input.bases, input.scalars), is_sum);
      break;
    case 4:
      expect(queue.submit([&](Engine& own) { return own.msm(input.bases, input.scalars); }),
             is_sum);
      break;
    default:
      ++(is_sum(engine.msm(input.bases, input.scalars)) ? tally.right : tally.wrong);
  }
}

void stress(int jobs_each) {
  require_group(g1);
  constexpr int thread_count = 32;
  for (const std::uint64_t limit : {0, 16 << 20}) {
    Engine engine({.backend = Backend::cpu, .threads = 4, .memory_limit = limit});
    const std::vector<Case> cases{{engine, 1}, {engine, 9}, {engine, 30}, {engine, 450}};
    JobQueue queue(engine,
                   {.max_jobs = 12, .max_running = 3, .short_items = 100, .coalesce_items = 64});
    Tally tally;
    std::mt19937_64 seeds = seeded_random();
    {
      std::vector<std::jthread> threads;
      threads.reserve(thread_count);
      for (int i = 0; i < thread_count; ++i) {
        threads.emplace_back([&, random = std::mt19937_64(seeds())]() mutable {
          for (int job = 0; job < jobs_each; ++job) {
            submit_one(queue, engine, cases[random() % cases.size()], random, tally);
          }
        });
      }
    }
    queue.drain();
    CHECK(tally.wrong == 0);
    CHECK(tally.cancelled > 0);
    CHECK(tally.right + tally.cancelled == thread_count * jobs_each);
  }
}

TEST_CASE("thirty-two threads submit mixed jobs and cancel some") { stress(4); }
TEST_CASE("thirty-two threads do so for longer", "[full]") { stress(100); }

}  // namespace
}  // namespace pointmill::test
