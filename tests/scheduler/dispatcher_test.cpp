#include "host/scheduler/dispatcher.hpp"

#include <atomic>
#include <catch2/generators/catch_generators.hpp>
#include <latch>
#include <map>
#include <set>

#include "tests/scheduler/failure.hpp"
#include "tests/scheduler/fakes.hpp"

namespace pointmill::scheduler {
namespace {

using test::plan_for;
using test::run_numbered;
using test::up_to;

[[noreturn]] void fail(const std::string& message) { throw Error(ErrorKind::input, message); }

TEST_CASE("merges run in input order on the calling thread, with few chunks in flight") {
  const unsigned workers = GENERATE(1U, 2U, 5U);
  Device host = test::fake_host(8);
  const auto caller = std::this_thread::get_id();
  std::atomic<unsigned> running = 0;
  std::atomic<unsigned> unmerged = 0;
  std::atomic<unsigned> violations = 0;
  std::vector<int> merged;
  run_numbered({plan_for({&host}, workers)}, 300, [&](int number, const ChunkPart&) -> Merge {
    violations += ++running > workers ? 1 : 0;
    violations += ++unmerged > 2 * workers ? 1 : 0;
    violations += (std::this_thread::get_id() == caller) != (workers == 1) ? 1 : 0;
    for (int i = 0; i < number % 7; ++i) std::this_thread::yield();
    --running;
    return [&, number] {
      violations += std::this_thread::get_id() != caller ? 1 : 0;
      merged.push_back(number);
      --unmerged;
    };
  });
  CHECK(merged == up_to(300));
  CHECK(violations == 0);
}

TEST_CASE("tasks run side by side, spread over the devices") {
  Device first = test::fake_gpu(0);
  Device second = test::fake_gpu(1);
  std::latch all_running(4);
  std::multiset<int> devices;
  run_numbered({plan_for({&first, &second}, 4)}, 4, [&](int, const ChunkPart& part) -> Merge {
    all_running.arrive_and_wait();
    return [&, device = part.device.ordinal()] { devices.insert(device); };
  });
  CHECK(devices == std::multiset{0, 0, 1, 1});
}

TEST_CASE("the failure that is first in the input wins, even if it is the last to happen") {
  Device host = test::fake_host(3);
  std::latch later_failed(1);
  std::vector<int> merged;
  test::check_fails(ErrorKind::input, {"task 1"}, [&] {
    run_numbered({plan_for({&host}, 3)}, 100, [&](int number, const ChunkPart&) -> Merge {
      if (number == 1) later_failed.wait();
      if (number == 2) later_failed.count_down();
      if (number == 1 || number == 2) fail("task " + std::to_string(number));
      return [&, number] { merged.push_back(number); };
    });
  });
  CHECK(merged == std::vector{0});
}

TEST_CASE("a failure of the source comes after the chunks before it") {
  Device host = test::fake_host(2);
  const bool task_fails = GENERATE(false, true);
  int merged = 0;
  int dispatched = 0;
  test::check_fails(ErrorKind::input, {task_fails ? "task" : "source"}, [&] {
    const auto next = [&](const ChunkSizer&) -> std::optional<Task> {
      if (dispatched++ == 2) fail("source");
      return Task{1, test::large_item,
                  [&, last = dispatched == 2](kernels::Worker&, const ChunkPart&) -> Merge {
                    if (last && task_fails) fail("task");
                    return [&] { ++merged; };
                  }};
    };
    run_in_order({plan_for({&host}, 2)}, test::deaf_listener(), next);
  });
  CHECK(merged == (task_fails ? 1 : 2));
}

TEST_CASE("a failing merge leaves no task behind, and the device serves the next job") {
  Device host = test::fake_host(4);
  const auto input = std::make_shared<int>();
  test::check_fails(ErrorKind::input, {"sink"}, [&] {
    run_in_order({plan_for({&host}, 4)}, test::deaf_listener(), [&](const ChunkSizer&) {
      return Task{1, test::large_item, [input](kernels::Worker&, const ChunkPart&) -> Merge {
                    return [input] { fail("sink"); };
                  }};
    });
  });
  CHECK(input.use_count() == 1);

  int merged = 0;
  run_numbered({plan_for({&host}, 4)}, 20,
               [&](int, const ChunkPart&) -> Merge { return [&] { ++merged; }; });
  CHECK(merged == 20);
}

TEST_CASE("jobs from several threads share a device and keep their own results") {
  Device host = test::fake_host(3);
  std::vector<std::vector<int>> merged(6);
  {
    std::vector<std::jthread> callers;
    callers.reserve(merged.size());
    for (std::vector<int>& own : merged) {
      callers.emplace_back([&] {
        run_numbered({plan_for({&host}, 3)}, 200, [&](int number, const ChunkPart&) -> Merge {
          return [&, number] { own.push_back(number); };
        });
      });
    }
  }
  for (const std::vector<int>& own : merged) CHECK(own == up_to(200));
}

TEST_CASE("a job whose tasks hold every thread does not keep another from running") {
  Device host = test::fake_host(2);
  std::latch long_job_running(2);
  std::latch short_job_done(1);
  const std::jthread long_job([&] {
    run_numbered({plan_for({&host}, 2)}, 2, [&](int, const ChunkPart&) -> Merge {
      long_job_running.count_down();
      short_job_done.wait();
      return {};
    });
  });
  long_job_running.wait();
  std::atomic<unsigned> most_lent = 0;
  int merged = 0;
  run_numbered({plan_for({&host}, 2)}, 50, [&](int, const ChunkPart&) -> Merge {
    most_lent = std::max(most_lent.load(), host.load());
    return [&] { ++merged; };
  });
  short_job_done.count_down();
  CHECK(merged == 50);
  CHECK(most_lent == 3);  // Its half of two threads, beside the other job's two.
}

TEST_CASE("a faster device takes more chunks") {
  Device slow = test::fake_gpu(0);
  Device fast = test::fake_gpu(1);
  // The slow one ends a chunk only when the fast one has done three more.
  std::atomic<int> fast_done = 0;
  std::atomic<bool> last_seen = false;
  std::map<int, int> chunks;
  run_numbered({plan_for({&slow, &fast}, 2)}, 40, [&](int number, const ChunkPart& part) -> Merge {
    if (number >= 37) last_seen = true;
    if (&part.device == &fast) {
      ++fast_done;
    } else {
      while (fast_done < 3 * (1 + (number / 4)) && !last_seen) std::this_thread::yield();
    }
    return [&, ordinal = part.device.ordinal()] { ++chunks[ordinal]; };
  });
  CHECK(chunks[0] + chunks[1] == 40);
  CHECK(chunks[1] > 2 * chunks[0]);
}

TEST_CASE("cores help GPUs that have a backlog, with chunks that take them no longer") {
  Device gpu = test::fake_gpu(0);
  Device host = test::fake_host(4);
  const unsigned helpers = GENERATE(0U, 2U);
  const JobPlan job_plan{plan_for({&gpu}, 3), plan_for({&host}, 4), helpers};
  int dispatched = 0;
  std::vector<int> merged;
  std::vector<std::size_t> helper_chunks;
  run_in_order(
      job_plan, test::deaf_listener(), [&](const ChunkSizer& sizer) -> std::optional<Task> {
        if (dispatched == 40) return {};
        if (!sizer.plan.on_cuda()) helper_chunks.push_back(sizer.chunk(test::large_item, 0));
        return Task{1, test::large_item,
                    [&, number = dispatched++](kernels::Worker&, const ChunkPart&) -> Merge {
                      std::this_thread::sleep_for(std::chrono::milliseconds(10));
                      return [&, number] { merged.push_back(number); };
                    }};
      });
  CHECK(merged == up_to(40));
  CHECK(helper_chunks.empty() == (helpers == 0));
  CHECK(ChunkSizer{*job_plan.reserve, 200e6}.chunk(test::large_item, 0) == 192);
}

TEST_CASE("a job that is told to stop abandons its running tasks") {
  const unsigned workers = GENERATE(1U, 3U);
  struct Spinner final : kernels::Worker {
    void observe(kernels::Observer* given) override { observer = given; }
    kernels::Observer* observer = nullptr;

   protected:
    kernels::Steps& find_steps(std::string_view, Group) override {
      for (;;) observer->checkpoint();
    }
  };
  Device host([](kernels::TargetId, int) { return std::make_unique<Spinner>(); },
              kernels::TargetId::scalar, -1, 3);
  const Listener listener =
      test::deaf_listener().with({.should_stop = [&] { return host.load() == workers; }});
  test::check_fails(ErrorKind::cancelled, {"cancelled"}, [&] {
    run_in_order({plan_for({&host}, workers)}, listener, [](const ChunkSizer&) {
      return Task{1, test::large_item, [](kernels::Worker& worker, const ChunkPart&) -> Merge {
                    worker.point_steps(Group{});
                    return {};
                  }};
    });
  });
  CHECK(host.load() == 0);
}

}  // namespace
}  // namespace pointmill::scheduler
