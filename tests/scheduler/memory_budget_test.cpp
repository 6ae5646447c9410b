#include "host/scheduler/memory_budget.hpp"

#include <atomic>
#include <catch2/generators/catch_generators.hpp>
#include <future>

#include "tests/scheduler/failure.hpp"
#include "tests/scheduler/fakes.hpp"

namespace pointmill::scheduler {
namespace {

constexpr std::uint64_t limit = std::uint64_t{64} << 20;
constexpr std::uint64_t everything = UINT64_MAX;

std::future<Lease> ask(MemoryBudget& memory, std::uint64_t need,
                       const Listener& listener = test::deaf_listener()) {
  return std::async(std::launch::async,
                    [&memory, need, &listener] { return memory.lease(need, listener); });
}

TEST_CASE("long jobs share the limit, leave room for a short one, and wait for each other") {
  MemoryBudget memory(limit, [] { return true; });
  Lease first = memory.lease(everything, test::deaf_listener());
  const Lease second = memory.lease(everything, test::deaf_listener());
  CHECK(*first > limit / 2);
  CHECK(*ask(memory, 1 << 20).get() == 1 << 20);

  std::atomic<bool> waiting = false;
  const Listener listener =
      test::deaf_listener().with({.should_stop = [&] { return !(waiting = true); }});
  std::future<Lease> third = ask(memory, everything, listener);
  while (!waiting) std::this_thread::yield();
  first.reset();
  const Lease granted = third.get();
  CHECK(*granted > limit / 2);
  CHECK(*granted + *second <= limit);
}

TEST_CASE("a short job does not wait for long ones under a limit of a few megabytes") {
  const std::uint64_t small_limit = GENERATE(2 << 20, 4 << 20, 8 << 20);
  MemoryBudget memory(small_limit, [] { return true; });
  // On threads of their own, as a thread that holds a lease never waits.
  const Lease first = ask(memory, everything).get();
  const Lease second = ask(memory, everything).get();
  // Only a job that waits is asked whether to stop.
  const Listener impatient = test::deaf_listener().with({.should_stop = [] { return true; }});
  const Lease third = memory.lease(memory_need({16}, test::large_item), impatient);
  CHECK(*first + *second + *third <= small_limit);
}

TEST_CASE("a job that waits for memory can be cancelled, and never waits for ever") {
  MemoryBudget memory(limit, [] { return false; });
  std::vector<Lease> nested;
  nested.reserve(3);
  for (int depth = 0; depth < 3; ++depth)
    nested.push_back(memory.lease(everything, test::deaf_listener()));

  const Listener impatient = test::deaf_listener().with({.should_stop = [] { return true; }});
  std::future<Lease> cancelled = ask(memory, everything, impatient);
  test::check_fails(ErrorKind::cancelled, {"cancelled"}, [&] { cancelled.get(); });
  const Lease last = ask(memory, everything).get();
  CHECK(*last >= least_budget);
  CHECK(*nested[0] + *nested[1] + *nested[2] + *last <= limit);
}

}  // namespace
}  // namespace pointmill::scheduler
