// The result is right or the error is clear, and nothing leaks, whatever the GPUs do.
#include <catch2/generators/catch_generators.hpp>

#include "host/jobs/hash/hashing.hpp"
#include "host/jobs/msm/msm.hpp"
#include "host/jobs/validate/validation.hpp"
#include "tests/jobs/fixtures.hpp"
#include "tests/simulator/scenario.hpp"

namespace pointmill::test {
namespace {

using jobs::Context;
using jobs::queue_points;

Workload validation(std::size_t count, Method method = Method::automatic) {
  Engine engine({.backend = Backend::cpu, .threads = 1});
  return [method, points = engine.generate(g1, count, {.bad = 2, .output = uncompressed})](
             Context& context) {
    const Report report = jobs::validate(context, queue_points(g1, points, uncompressed), {method});
    std::string verdicts = std::to_string(report.count);
    for (const std::uint64_t index : indices_of(report)) verdicts += " " + std::to_string(index);
    return Bytes(verdicts.begin(), verdicts.end());
  };
}

Workload hashing(std::size_t count) {
  return [count](Context& context) {
    std::vector<std::string> messages(count);
    for (std::size_t i = 0; i < count; ++i) messages[i] = std::to_string(i);
    Bytes points;
    jobs::hash(context, g1, std::vector<std::string_view>(messages.begin(), messages.end()),
               append_to(points), {.dst = "faults"});
    return points;
  };
}

/// Short scalars and no subgroup test keep the simulator quick.
Workload sums(std::size_t count, std::uint64_t batch, bool prepared) {
  return [=, points = Plain(g1).good(count),
          scalars = generate_scalars(g1, count * batch, 0, Distribution::small)](Context& context) {
    const SumOptions options{.batch = batch};
    const auto vouched = Membership::vouched_unchecked;
    jobs::PointQueue queue = queue_points(g1, points, uncompressed);
    if (!prepared)
      return jobs::msm(context, queue, {scalars, {}}, {.membership = vouched, .sums = options});
    const jobs::ResidentBases bases = jobs::prepare(context, queue, {.membership = vouched});
    return jobs::msm(context, bases, {scalars, {}}, options);
  };
}

Workload encoding(std::size_t count) {
  return [points = Plain(g1).good(count)](Context& context) {
    Bytes strings;
    jobs::encode(context, queue_points(g1, points, uncompressed), append_to(strings),
                 {.membership = Membership::vouched_unchecked});
    return strings;
  };
}

Workload all_of(std::vector<Workload> workloads) {
  return [workloads = std::move(workloads)](Context& context) {
    Bytes all;
    for (const Workload& workload : workloads) all = joined({all, workload(context)});
    return all;
  };
}

Ending check_right(const Scenario& scenario, const Workload& workload) {
  Ending ending = play(scenario, workload, on_host(workload));
  INFO(ending.message);
  CHECK(ending.right);
  CHECK(ending.resources.held == 0);
  return ending;
}

/// Fails allocations or launches 1, 1 + `step` and so on, until the job has none left to fail.
void sweep(Scenario scenario, const Workload& workload, const std::string& variable, int step) {
  const Bytes expected = on_host(workload);
  const bool has_elsewhere = scenario.devices > 1 || scenario.backend == Backend::automatic;
  for (int nth = 1;; nth += step) {
    scenario.simulator[variable] = std::to_string(nth);
    const Ending ending = play(scenario, workload, expected);
    INFO(variable << "=" << nth << " on " << scenario.devices << " devices, "
                  << to_string(scenario.backend) << ": " << ending.message);
    CHECK(ending.resources.held == 0);
    if (ending.failure) {
      CHECK_FALSE(has_elsewhere);
      CHECK(ending.failure == (variable == "FAIL_ALLOC" ? ErrorKind::memory : ErrorKind::device));
      CHECK(ending.message.find("CUDA failed while") != std::string::npos);
      continue;
    }
    REQUIRE(ending.right);
    if (ending.warnings == 0 && ending.resources.refused_allocations == 0) {
      CHECK(nth > 1);
      return;
    }
  }
}

TEST_CASE("every operation spreads over 1, 2 and 4 devices, in shuffled order", "[backends]") {
  const int devices = GENERATE(1, 2, 4);
  for (const Workload& workload :
       {validation(130), hashing(130), sums(130, 1, false), sums(130, 2, true)}) {
    const Scenario scenario{
        .devices = devices,
        .simulator = {{"SEED", std::to_string(seeded_random()() % 1000 + devices)}, {"RACES", "1"}},
        .start_up_test = false};
    const Ending ending = check_right(scenario, workload);
    CHECK(ending.resources.devices_used == devices);
    CHECK(ending.warnings == 0);
  }
}

TEST_CASE("a small device, or a memory limit, gets smaller chunks", "[backends]") {
  const Workload workload = all_of({validation(900), sums(1500, 1, false), sums(300, 4, false)});
  constexpr std::uint64_t room = 256 << 10;
  CHECK(check_right({}, workload).resources.peak_device_bytes > 2 * room);
  CHECK(check_right({.memory_limit = room}, workload).resources.peak_device_bytes <= room);
  check_right({.devices = 2, .simulator = {{"MEMORY", "320K"}}}, workload);
}

TEST_CASE("the memory limit holds on each device for every operation", "[backends][full]") {
  const std::uint64_t limit = GENERATE(256 << 10, 1 << 20);
  const Workload workload = all_of({encoding(2500), validation(30'000, Method::bucket),
                                    hashing(4000), sums(20'000, 1, false), sums(500, 40, false)});
  CHECK(check_right({.devices = 2, .memory_limit = limit}, workload).resources.peak_device_bytes <=
        limit);
}

TEST_CASE("a failure at each allocation and launch of a small MSM", "[backends]") {
  const std::string variable = GENERATE("FAIL_ALLOC", "FAIL_LAUNCH");
  sweep({.start_up_test = false}, sums(40, 1, false), variable, 1);
  sweep({.devices = 2, .start_up_test = false}, sums(64, 1, true), variable, 3);
}

TEST_CASE("a failure at each launch of a validation under auto, start-up included", "[backends]") {
  sweep({.backend = Backend::automatic}, validation(40, Method::exact), "FAIL_LAUNCH", 1);
}

TEST_CASE("a failed allocation in the start-up test is retried", "[backends]") {
  const Ending ending = check_right({.simulator = {{"FAIL_ALLOC", "2"}}}, validation(4));
  CHECK(ending.resources.refused_allocations == 1);
}

TEST_CASE("a failure at each allocation and launch of every operation", "[backends][full]") {
  const std::string variable = GENERATE("FAIL_ALLOC", "FAIL_LAUNCH");
  const int devices = GENERATE(1, 2);
  for (const Workload& workload :
       {validation(64), hashing(64), sums(64, 2, false), sums(64, 1, true)}) {
    sweep({.devices = devices, .start_up_test = false}, workload, variable, 1);
  }
  sweep({.devices = devices, .start_up_test = false}, encoding(64), variable, 3);
  sweep({.devices = devices}, validation(4), variable, 1);
}

}  // namespace
}  // namespace pointmill::test
