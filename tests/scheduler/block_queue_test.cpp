#include "host/scheduler/block_queue.hpp"

#include <catch2/catch_test_macros.hpp>

namespace pointmill::scheduler {
namespace {

/// The integers from `first` to `first + count`.
struct Run {
  std::size_t first;
  std::size_t count;
};

struct Counter final : Source<Run> {
  explicit Counter(std::size_t count) : total(count) {}

  std::optional<Run> next(std::size_t max_count) override {
    REQUIRE_FALSE(ended);
    ended = given == total;
    if (ended) return std::nullopt;
    const Run run{given, std::min(max_count, total - given)};
    given += run.count;
    return run;
  }

  std::size_t total;
  std::size_t given = 0;
  bool ended = false;
};

BlockQueue<Run> queue_of(Counter& counter) {
  return {counter, [](const Run& run) { return BlockSize{run.count, 100 * run.count}; }, 1 << 20};
}

TEST_CASE("a short source without a hint is measured, and a long one is not held") {
  Counter few(9000);
  BlockQueue<Run> short_queue = queue_of(few);
  CHECK_FALSE(short_queue.extent().open_ended);
  CHECK(short_queue.exact_size() == 9000);

  Counter many(1'000'000);
  BlockQueue<Run> long_queue = queue_of(many);
  CHECK(long_queue.extent().open_ended);
  CHECK(many.given < 20'000);
  CHECK(long_queue.count_to_end() == 1'000'000);
}

TEST_CASE("slices give every item once, in order, after any look-ahead") {
  Counter counter(70'001);
  BlockQueue<Run> queue = queue_of(counter);
  CHECK(queue.has_more_than(70'000));
  CHECK_FALSE(queue.has_more_than(70'001));
  std::size_t expected = 0;
  while (queue.peek() != nullptr) {
    const Slice<Run> slice = queue.take(999);
    REQUIRE(slice.block->first + slice.first == expected);
    REQUIRE(slice.count <= 999);
    expected += slice.count;
  }
  CHECK(expected == 70'001);
}

}  // namespace
}  // namespace pointmill::scheduler
