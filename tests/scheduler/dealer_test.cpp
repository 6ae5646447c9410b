#include "host/scheduler/dealer.hpp"

#include <atomic>
#include <catch2/generators/catch_generators.hpp>
#include <latch>
#include <numeric>
#include <set>

#include "tests/scheduler/failure.hpp"
#include "tests/scheduler/fakes.hpp"

namespace pointmill::scheduler {
namespace {

using Work = std::function<Merge(int, kernels::Worker&)>;

void run_numbered(const Crew& crew, int count, const Work& work) {
  int next = 0;
  run_in_order(crew, [&]() -> Task {
    if (next == count) return {};
    return [&, number = next++](kernels::Worker& worker) { return work(number, worker); };
  });
}

std::vector<int> up_to(int count) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

[[noreturn]] void fail(const std::string& message) { throw Error(ErrorKind::input, message); }

TEST_CASE("merges run in input order on the calling thread, with few chunks in flight") {
  const unsigned workers = GENERATE(1U, 2U, 5U);
  Device host = test::fake_host(8);
  const auto caller = std::this_thread::get_id();
  std::atomic<unsigned> running = 0;
  std::atomic<unsigned> unmerged = 0;
  std::atomic<unsigned> violations = 0;
  std::vector<int> merged;
  run_numbered({{&host}, workers}, 300, [&](int number, kernels::Worker&) -> Merge {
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
  run_numbered({{&first, &second}, 4}, 4, [&](int, kernels::Worker& worker) -> Merge {
    all_running.arrive_and_wait();
    return [&, device = test::device_of(worker)] { devices.insert(device); };
  });
  CHECK(devices == std::multiset{0, 0, 1, 1});
}

TEST_CASE("the failure that is first in the input wins, even if it is the last to happen") {
  Device host = test::fake_host(3);
  std::latch later_failed(1);
  std::vector<int> merged;
  test::check_fails(ErrorKind::input, {"task 1"}, [&] {
    run_numbered({{&host}, 3}, 100, [&](int number, kernels::Worker&) -> Merge {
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
  int dealt = 0;
  test::check_fails(ErrorKind::input, {task_fails ? "task" : "source"}, [&] {
    run_in_order({{&host}, 2}, [&]() -> Task {
      if (dealt++ == 2) fail("source");
      return [&, last = dealt == 2](kernels::Worker&) -> Merge {
        if (last && task_fails) fail("task");
        return [&] { ++merged; };
      };
    });
  });
  CHECK(merged == (task_fails ? 1 : 2));
}

TEST_CASE("a failing merge leaves no task behind, and the device serves the next job") {
  Device host = test::fake_host(4);
  const auto input = std::make_shared<int>();
  test::check_fails(ErrorKind::input, {"sink"}, [&] {
    run_in_order({{&host}, 4}, [&]() -> Task {
      return [input](kernels::Worker&) -> Merge { return [input] { fail("sink"); }; };
    });
  });
  CHECK(input.use_count() == 1);

  int merged = 0;
  run_numbered({{&host}, 4}, 20, [&](int, kernels::Worker&) -> Merge { return [&] { ++merged; }; });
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
        run_numbered({{&host}, 3}, 200, [&](int number, kernels::Worker&) -> Merge {
          return [&, number] { own.push_back(number); };
        });
      });
    }
  }
  for (const std::vector<int>& own : merged) CHECK(own == up_to(200));
}

TEST_CASE("work that runs out of memory is halved until it fits") {
  const bool from_allocator = GENERATE(false, true);
  std::vector<int> covered;
  run_in_pieces(1001, [&](std::size_t first, std::size_t count) -> Merge {
    if (count > 100 && from_allocator) throw std::bad_alloc();
    if (count > 100) throw Error(ErrorKind::memory, "full");
    return [&, first, count] {
      for (std::size_t i = first; i < first + count; ++i) covered.push_back(static_cast<int>(i));
    };
  })();
  CHECK(covered == up_to(1001));
}

TEST_CASE("halving gives up on small pieces, and is not tried for other failures") {
  const ErrorKind kind = GENERATE(ErrorKind::memory, ErrorKind::device);
  int calls = 0;
  test::check_fails(kind, {"no"}, [&] {
    run_in_pieces(1024, [&](std::size_t, std::size_t) -> Merge {
      ++calls;
      throw Error(kind, "no");
    });
  });
  CHECK(calls == (kind == ErrorKind::memory ? 7 : 1));
}

}  // namespace
}  // namespace pointmill::scheduler
