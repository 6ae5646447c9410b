#include "host/scheduler/plan.hpp"

#include <algorithm>
#include <catch2/generators/catch_generators.hpp>

#include "tests/scheduler/failure.hpp"
#include "tests/scheduler/fakes.hpp"

namespace pointmill::scheduler {
namespace {

constexpr std::uint64_t mebibyte = 1 << 20;
const Budget ample{.host = 65'536 * mebibyte, .device = 65'536 * mebibyte};
constexpr ItemCost cost{.nanoseconds = 1000,
                        .input_bytes = 96,
                        .resident_bytes = 256,
                        .output_bytes = 48,
                        .host_chunk = 1 << 19,
                        .cuda_chunk = 1 << 22,
                        .cuda_least_chunk = 1 << 20,
                        .cuda_least_share = 1 << 14};

std::vector<std::uint64_t> chunks_of(const Plan& plan, std::uint64_t items) {
  std::vector<std::uint64_t> chunks;
  for (std::uint64_t dispatched = 0; dispatched < items; dispatched += chunks.back()) {
    chunks.push_back(std::min<std::uint64_t>(plan.chunk(cost, dispatched), items - dispatched));
  }
  return chunks;
}

TEST_CASE("a small job gets one worker and one chunk") {
  Device host = test::fake_host(64);
  const std::uint64_t items = GENERATE(0, 1, 17, 500);
  const Plan plan({&host}, {items}, cost, ample);
  CHECK(plan.workers() == 1);
  CHECK(plan.chunk(cost, 0) >= std::max<std::uint64_t>(items, 1));
}

TEST_CASE("all workers get the same number of nearly equal chunks") {
  const unsigned threads = GENERATE(1U, 2U, 3U, 16U);
  const std::uint64_t items = GENERATE(100'000, (1 << 20) + 1, 40'000'003);
  Device host = test::fake_host(threads);
  const std::vector<std::uint64_t> chunks = chunks_of(Plan({&host}, {items}, cost, ample), items);
  CHECK(chunks.size() == threads * divide_up(divide_up(items, threads), cost.host_chunk));
  CHECK(chunks.front() <= cost.host_chunk);
  CHECK(chunks.back() * 100 >= chunks.front() * 95);
}

TEST_CASE("what is in flight fits the budget, whatever the number of threads") {
  const unsigned threads = GENERATE(1U, 2U, 24U, 4096U);
  const std::uint64_t budget = GENERATE(mebibyte / 16, 64 * mebibyte, 640 * mebibyte);
  Device host = test::fake_host(threads);
  const Plan plan({&host}, {std::uint64_t{1} << 40}, cost, {.host = budget});
  const std::uint64_t workers = plan.workers();
  const std::uint64_t chunk = plan.chunk(cost, 0);
  const std::uint64_t waiting = workers == 1 ? 0 : (cost.input_bytes + workers * cost.output_bytes);
  const std::uint64_t held = chunk * (workers * (cost.input_bytes + cost.output_bytes) + waiting);
  CHECK(plan.resident_allowance(cost, chunk) >= chunk * cost.resident_bytes);
  CHECK(held + (workers * plan.resident_allowance(cost, chunk)) <= budget);
  CHECK(chunk >= 64);
}

TEST_CASE("a wrong estimate of the size still gives large chunks") {
  Device host = test::fake_host(4);
  const Extent extent = GENERATE(Extent{0}, Extent{3}, Extent{5000}, Extent{65'536, true});
  CHECK(chunks_of(Plan({&host}, extent, cost, ample), 1 << 22).size() <= 40);
}

TEST_CASE("a GPU gets several streams only for a large job, within both budgets") {
  Device gpu = test::fake_gpu(0);
  CHECK(Plan({&gpu}, {(1 << 21) - 1}, cost, ample).workers() == 1);
  CHECK(Plan({&gpu}, {1 << 24}, cost, ample).workers() == 3);

  const Plan small_gpu({&gpu}, {1 << 24}, cost, {.host = ample.host, .device = 100 * mebibyte});
  CHECK(3 * small_gpu.chunk(cost, 0) * cost.resident_bytes <= 100 * mebibyte);
  const Plan small_host({&gpu}, {1 << 24}, cost, {.host = 100 * mebibyte, .device = ample.device});
  CHECK(4 * small_host.chunk(cost, 0) * cost.input_bytes <= 100 * mebibyte);
}

TEST_CASE("the pinned buffers of further streams fit the host's budget") {
  Device first = test::fake_gpu(0);
  Device second = test::fake_gpu(1);
  const std::uint64_t allowed = GENERATE(16 * mebibyte, 24 * mebibyte, 48 * mebibyte);
  const Plan plan({&first, &second}, {1 << 26}, cost, {.host = allowed, .device = allowed});
  const std::uint64_t pinned = plan.workers() * kernels::staging_bytes;
  CHECK(plan.workers() >= 2);
  CHECK(pinned <= allowed / 2);
}

TEST_CASE("a job spreads over as many GPUs as it has shares for") {
  Device first = test::fake_gpu(0);
  Device second = test::fake_gpu(1);
  Device third = test::fake_gpu(2);
  const auto chunks = [&](std::uint64_t items) {
    return chunks_of(Plan({&first, &second, &third}, {items}, cost, ample), items).size();
  };
  CHECK(chunks(1 << 14) == 1);
  CHECK(chunks(1 << 15) == 2);
  CHECK(chunks(1 << 20) == 3);
  CHECK(chunks(36 << 20) == 36);
}

TEST_CASE("a budget that holds no plan is an error") {
  Device host = test::fake_host(1);
  Device gpu = test::fake_gpu(0);
  test::check_fails(ErrorKind::memory, {"host", "1000"},
                    [&] { std::ignore = Plan({&host}, {10}, cost, {.host = 1000}); });
  test::check_fails(ErrorKind::memory, {"GPU"},
                    [&] { std::ignore = Plan({&gpu}, {10}, cost, {.host = mebibyte}); });
}

}  // namespace
}  // namespace pointmill::scheduler
