// Futures, bounds, cancellation and the two lanes.
#include <atomic>
#include <latch>
#include <thread>

#include "tests/jobs/fixtures.hpp"

namespace pointmill::test {
namespace {

using namespace std::chrono_literals;

/// A job that runs until it is opened.
struct Gate {
  Future<void> hold(JobQueue& queue, std::uint64_t items = UINT64_MAX) {
    Future<void> job = queue.submit(
        [this](Engine&) {
          entered.count_down();
          opened.wait();
        },
        items);
    entered.wait();
    return job;
  }

  std::latch entered{1};
  std::latch opened{1};
};

void generate_without_end(Engine& engine) {
  engine.generate(g1, std::uint64_t{1} << 32, [](ByteView, std::size_t) {});
}

TEST_CASE("a future gives the result or the failure, any number of times") {
  JobQueue queue{Engine()};
  const auto number = queue.submit([](Engine&) { return std::make_unique<int>(7); });
  CHECK(*number.get() == 7);
  CHECK(*number.get() == 7);
  CHECK(number.status() == JobStatus::succeeded);
  CHECK(number.wait_for(std::chrono::nanoseconds::max()));

  const Future<void> failing = queue.submit([](Engine&) { throw std::out_of_range("its own"); });
  CHECK_THROWS_AS(failing.get(), std::out_of_range);
  CHECK(failing.status() == JobStatus::failed);
}

TEST_CASE("wrong arguments are thrown by the future") {
  require_group(g1);
  JobQueue queue{Engine()};
  const auto ragged = queue.validate(g1, Bytes(50));
  const auto no_group = queue.validate(static_cast<Group>(200), Bytes(48));
  const auto no_tag = queue.hash(g1, {"a"}, {});
  const auto unequal = queue.msm(g1, Plain(g1).good(2), generate_scalars(g1, 3), {uncompressed});
  check_fails(ErrorKind::input, {"50 bytes"}, [&] { std::ignore = ragged.get(); });
  check_fails(ErrorKind::usage, {"group"}, [&] { std::ignore = no_group.get(); });
  check_fails(ErrorKind::usage, {"DST"}, [&] { std::ignore = no_tag.get(); });
  check_fails(ErrorKind::usage, {"3 scalars"}, [&] { std::ignore = unequal.get(); });
  check_fails(ErrorKind::usage, {"max_jobs"},
              [] { const JobQueue none(Engine(), {.max_jobs = 0}); });
}

TEST_CASE("a running job shows progress, lets short ones pass, and stops when cancelled") {
  require_group(g1);
  JobQueue queue(Engine({.backend = Backend::cpu, .threads = 2, .memory_limit = 32 << 20}),
                 {.max_running = 1});
  const Future<void> endless = queue.submit(generate_without_end);
  const Future<void> behind = queue.submit(generate_without_end);
  while (endless.progress().done == 0) std::this_thread::yield();
  CHECK(endless.progress().total == std::uint64_t{1} << 32);
  CHECK(endless.status() == JobStatus::running);

  const auto quick = queue.validate(g1, Plain(g1).good(100), {uncompressed});
  CHECK(quick.get().valid());
  CHECK(quick.progress().done == 100);
  CHECK_FALSE(endless.wait_for(0s));

  CHECK(behind.status() == JobStatus::queued);
  behind.cancel();
  CHECK(behind.status() == JobStatus::cancelled);
  endless.cancel();
  check_fails(ErrorKind::cancelled, {"cancelled"}, [&] { endless.get(); });
  CHECK(endless.status() == JobStatus::cancelled);
}

TEST_CASE("a full lane refuses or waits, and the other lane is not affected") {
  const auto nothing = [](Engine&) {};
  SECTION("refuses") {
    Gate gate;
    JobQueue queue(Engine(), {.max_jobs = 2, .when_full = WhenFull::refuse, .max_running = 1});
    gate.hold(queue);
    const Future<void> second = queue.submit(nothing);
    check_fails(ErrorKind::queue_full, {"full", "2"}, [&] { queue.submit(nothing); });
    queue.submit(nothing, 1).get();
    second.cancel();
    CHECK_NOTHROW(queue.submit(nothing));
    gate.opened.count_down();
  }
  SECTION("waits") {
    Gate gate;
    JobQueue queue(Engine(), {.max_jobs = 1});
    gate.hold(queue);
    std::atomic<bool> admitted = false;
    std::jthread caller([&] {
      queue.submit(nothing);
      admitted = true;
    });
    std::this_thread::sleep_for(20ms);
    CHECK_FALSE(admitted);
    gate.opened.count_down();
    caller.join();
    CHECK(admitted);
  }
}

TEST_CASE("the bound on bytes holds, but admits a larger job to an empty lane") {
  require_group(g1);
  Gate gate;
  JobQueue queue(
      Engine(),
      {.max_bytes = 1000, .when_full = WhenFull::refuse, .max_running = 1, .short_items = 0});
  const Bytes points = Plain(g1).good(20);
  CHECK(queue.validate(g1, points, {uncompressed}).get().count == 20);
  gate.hold(queue);
  CHECK_NOTHROW(queue.validate(g1, Bytes(960), {uncompressed}));
  check_fails(ErrorKind::queue_full, {"960 bytes"},
              [&] { queue.validate(g1, Bytes(96), {uncompressed}); });
  gate.opened.count_down();
}

TEST_CASE("a job may submit to its own queue, but never waits for it") {
  JobQueue queue(Engine(), {.max_jobs = 1});
  std::atomic<bool> inner_ran = false;
  queue.submit([&](Engine&) { queue.submit([&](Engine&) { inner_ran = true; }, 1); });
  queue.drain();
  CHECK(inner_ran);
  const auto overfill = queue.submit([&](Engine&) { queue.submit([](Engine&) {}); });
  check_fails(ErrorKind::queue_full, {"full"}, [&] { overfill.get(); });
  const auto drains = queue.submit([&](Engine&) { queue.drain(); });
  check_fails(ErrorKind::usage, {"own queue"}, [&] { drains.get(); });
}

TEST_CASE("destroying a queue cancels what is left, and releases every input") {
  require_group(g1);
  const auto points = std::make_shared<const Bytes>(Plain(g1).good(4));
  std::vector<Job> jobs;
  {
    JobQueue queue(Engine({.backend = Backend::cpu}), {.max_running = 1, .coalesce_delay = 1h});
    jobs.push_back(queue.submit(generate_without_end));
    jobs.push_back(queue.submit(generate_without_end));
    jobs.push_back(queue.validate(g1, {*points, points}, {uncompressed}));
    while (jobs.front().status() != JobStatus::running) std::this_thread::yield();
    CHECK(points.use_count() == 2);
  }
  CHECK(points.use_count() == 1);
  for (const Job& job : jobs) {
    job.cancel();
    CHECK(job.status() == JobStatus::cancelled);
  }
}

}  // namespace
}  // namespace pointmill::test
