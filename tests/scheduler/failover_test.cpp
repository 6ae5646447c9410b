// What the dispatcher does when memory runs out or a GPU fails.
#include <atomic>
#include <catch2/generators/catch_generators.hpp>
#include <set>

#include "tests/scheduler/failure.hpp"
#include "tests/scheduler/fakes.hpp"

namespace pointmill::scheduler {
namespace {

using kernels::TargetId;
using test::plan_for;
using test::run_numbered;
using test::up_to;

struct Warnings {
  std::vector<std::string> heard;
  EngineOptions options{.on_warning = [this](const std::string& text) { heard.push_back(text); }};
  Listener listener{options};
};

TEST_CASE("work that runs out of memory is halved until it fits, and later chunks start small") {
  const bool from_allocator = GENERATE(false, true);
  Device host = test::fake_host(1);
  std::vector<int> covered;
  int refusals = 0;
  int first_tries = 0;
  const auto work = [&](int number, const ChunkPart& part) -> Merge {
    first_tries += part.first_try ? 1 : 0;
    refusals += part.count > 100 ? 1 : 0;
    if (part.count > 100 && from_allocator) throw std::bad_alloc();
    if (part.count > 100) throw Error(ErrorKind::memory, "full");
    return [&, first = (number * 1001) + static_cast<int>(part.first), count = part.count] {
      for (std::size_t i = 0; i < count; ++i) covered.push_back(first + static_cast<int>(i));
    };
  };
  run_numbered({plan_for({&host}, 1)}, 3, work, test::deaf_listener(), 1001);
  CHECK(covered == up_to(3003));
  CHECK(refusals == 4);
  CHECK(first_tries == 3);
}

TEST_CASE("halving gives up on small pieces, and is not tried for other failures") {
  const ErrorKind kind = GENERATE(ErrorKind::memory, ErrorKind::input);
  Device host = test::fake_host(1);
  int calls = 0;
  const auto work = [&](int, const ChunkPart&) -> Merge {
    ++calls;
    throw Error(kind, "no");
  };
  test::check_fails(kind, {"no"}, [&] {
    run_numbered({plan_for({&host}, 1)}, 1, work, test::deaf_listener(), 1024);
  });
  CHECK(calls == (kind == ErrorKind::memory ? 8 : 1));
}

TEST_CASE("a GPU's quota makes pieces smaller") {
  Device gpu(test::make_idle_worker, TargetId::cuda, 0, 3, 10'000);
  std::size_t largest = 0;
  const auto work = [&](int, const ChunkPart& part) -> Merge {
    const auto charge = kernels::Quota::charge(part.count * 100);
    largest = std::max(largest, part.count);
    return {};
  };
  run_numbered({plan_for({&gpu}, 1)}, 2, work, test::deaf_listener(), 1024);
  CHECK(largest == 64);
}

TEST_CASE("whichever chunk a GPU fails at, the others finish the job, with one warning") {
  const unsigned workers = GENERATE(1U, 2U, 6U);
  const ErrorKind kind = GENERATE(ErrorKind::device, ErrorKind::memory);
  for (int failing = 0; failing < 12; ++failing) {
    Device first = test::fake_gpu(0);
    Device second = test::fake_gpu(1);
    Warnings warnings;
    std::atomic<const Device*> broken = nullptr;
    std::vector<int> merged;
    const auto work = [&](int number, const ChunkPart& part) -> Merge {
      const Device* none = nullptr;
      if (number == failing) broken.compare_exchange_strong(none, &part.device);
      if (broken == &part.device) throw Error(kind, "it broke");
      return [&, number] { merged.push_back(number); };
    };
    run_numbered({plan_for({&first, &second}, workers)}, 12, work, warnings.listener);
    CHECK(merged == up_to(12));
    CHECK(warnings.heard ==
          std::vector{broken.load()->describe("it broke; its work goes to the other GPUs")});
    CHECK(broken.load()->retired() == (kind == ErrorKind::device));
  }
}

TEST_CASE("when the last GPU fails, the reserve takes over in pieces of its own size") {
  const unsigned workers = GENERATE(1U, 3U);
  Device gpu = test::fake_gpu(0);
  Device host = test::fake_host(2);
  const JobPlan job_plan{plan_for({&gpu}, workers),
                         Plan({&host}, {1 << 20}, test::large_item, {least_budget})};
  Warnings warnings;
  std::size_t items = 0;
  std::size_t largest = 0;
  const auto work = [&](int number, const ChunkPart& part) -> Merge {
    if (part.device.is_cuda() && number > 0) throw Error(ErrorKind::device, "it broke");
    return [&, count = part.count, on_host = !part.device.is_cuda()] {
      items += count;
      if (on_host) largest = std::max(largest, count);
    };
  };
  CHECK(run_numbered(job_plan, 10, work, warnings.listener, 4096) == TargetId::ifma);
  CHECK(items == 40'960);
  CHECK(largest * test::large_item.resident_bytes <= least_budget);
  CHECK(warnings.heard ==
        std::vector<std::string>{"CUDA device 0: it broke; its work goes to the CPU"});
}

TEST_CASE("with no device left the job fails, and no unfinished chunk is merged") {
  const ErrorKind kind = GENERATE(ErrorKind::device, ErrorKind::memory);
  Device first = test::fake_gpu(0);
  Device second = test::fake_gpu(1);
  std::vector<int> merged;
  test::check_fails(kind, {"device 0: it broke", "device 1: it broke"}, [&] {
    run_numbered({plan_for({&first, &second}, 4)}, 20, [&](int number, const ChunkPart&) -> Merge {
      if (number == 5) throw Error(kind, "it broke");
      return [&, number] { merged.push_back(number); };
    });
  });
  CHECK(merged.size() <= 5);
  CHECK(merged == up_to(static_cast<int>(merged.size())));
}

TEST_CASE("a fault in a task's input retires no device") {
  Device first = test::fake_gpu(0);
  Device second = test::fake_gpu(1);
  test::check_fails(ErrorKind::device, {"elsewhere"}, [&] {
    run_numbered({plan_for({&first, &second}, 2)}, 4, [](int, const ChunkPart&) -> Merge {
      throw ForeignFault(Error(ErrorKind::device, "elsewhere"));
    });
  });
  CHECK_FALSE((first.retired() || second.retired()));
}

TEST_CASE("a task runs on the device that it is pinned to for as long as that works") {
  Device first = test::fake_gpu(0);
  Device second = test::fake_gpu(1);
  const auto ordinals_used = [&] {
    std::set<int> used;
    int dispatched = 0;
    const auto work = [&](kernels::Worker&, const ChunkPart& part) -> Merge {
      return [&, ordinal = part.device.ordinal()] { used.insert(ordinal); };
    };
    run_in_order({plan_for({&first, &second}, 4)}, test::deaf_listener(),
                 [&](const ChunkSizer&) -> std::optional<Task> {
                   if (dispatched++ == 20) return {};
                   return Task{
                       .count = 1, .cost = test::large_item, .work = work, .pinned_to = &second};
                 });
    return used;
  };
  CHECK(ordinals_used() == std::set{1});
  second.retire("by another job");
  CHECK(ordinals_used() == std::set{0});
}

}  // namespace
}  // namespace pointmill::scheduler
