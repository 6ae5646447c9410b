// The result is right or the error is clear, and nothing leaks, whatever the GPUs do.
#include <cuda_runtime_api.h>

#include <catch2/generators/catch_generators.hpp>

#include "host/jobs/hash/hashing.hpp"
#include "host/jobs/msm/msm.hpp"
#include "host/jobs/msm/resident_msm.hpp"
#include "host/jobs/validate/validation.hpp"
#include "kernels/api/cuda_tuning.hpp"
#include "kernels/api/secret_scope.hpp"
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

Workload resident_sum(std::size_t count) {
  return [=, points = Plain(g1).good(count),
          scalars = generate_scalars(g1, count, 0, Distribution::small)](Context& context) {
    const PointFormat format = resolve(g1, uncompressed);
    Bytes sum;
    const auto work = [&](scheduler::ResidentJob& job) {
      const kernels::BaseTable bases{jobs::read_points_unchecked(job, g1, points, format), count};
      const kernels::ScalarView view{scalars.data(), count, {.stride = scalar_size}};
      sum = job.worker().point_steps(g1).write(jobs::msm(job, g1, bases, 0, view), format);
    };
    scheduler::run_resident(*context.scheduler, context.listener,
                            context.scheduler->choose({.items = count}, 1e12), 1 << 20, work);
    return sum;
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

Workload tuned(const kernels::CudaTuning& tuning, Workload workload) {
  return [tuning, workload = std::move(workload)](Context& context) {
    const kernels::CudaTuning before = std::exchange(kernels::cuda_tuning, tuning);
    Bytes result = workload(context);
    kernels::cuda_tuning = before;
    return result;
  };
}

/// The sum, or the message that refuses a scalar.
Workload strict_sum(const Bytes& scalars, std::uint64_t table_bytes = 0) {
  return [=, points = Plain(g1).good(scalars.size() / scalar_size)](Context& context) {
    const jobs::ResidentBases bases = jobs::prepare(
        context, queue_points(g1, points, uncompressed),
        {.membership = Membership::vouched_unchecked, .precompute_bytes = table_bytes});
    try {
      return jobs::msm(context, bases, {scalars, {}}, {.scalars = {.strict = true}});
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::input) throw;
      const std::string_view message = error.what();
      return Bytes(message.begin(), message.end());
    }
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
      const char* const cause = variable == "FAIL_ALLOC" ? "out of memory" : "launch failure";
      CHECK(ending.message.find(cause) != std::string::npos);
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
  // The multiples that a batch makes for itself count too.
  CHECK(check_right({.devices = 2, .memory_limit = room}, sums(500, 40, false))
            .resources.peak_device_bytes <= room);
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

TEST_CASE("a resident job moves whole when an allocation or a launch fails", "[backends]") {
  const std::string variable = GENERATE("FAIL_ALLOC", "FAIL_LAUNCH");
  sweep({.devices = 2, .start_up_test = false}, resident_sum(20), variable, 5);
}

TEST_CASE("a long MSM uploads its scalars in pieces, into one set of buckets", "[backends]") {
  const Bytes uniform = generate_scalars(g1, 70);
  const Bytes unreduced_last =
      joined({generate_scalars(g1, 69, 0, Distribution::small), order_plus(g1, 0)});
  const Bytes zeros_first =
      joined({Bytes(32 * scalar_size), records_at(uniform, scalar_size, 0, 8)});
  const auto launches = [](const Ending& ending, std::string_view task) {
    int count = 0;
    for (const nlohmann::json& kernel : ending.counts["kernels"]) {
      if (kernel["name"].get<std::string>().find(task) != std::string::npos)
        count += kernel["launches"].get<int>();
    }
    return count;
  };
  const Scenario scenario{.simulator = {{"SEED", "5"}}, .start_up_test = false, .counts = true};
  const Ending ending = check_right(scenario, tuned({.msm_upload = 32}, strict_sum(uniform)));
  CHECK(launches(ending, "DigitsTask") == 3);
  CHECK(launches(ending, "PartialsTask") == 1);
  // Points that come with the call, and scalars that must be gathered.
  const Workload reversed = [points = Plain(g1).good(128)](Context& context) {
    const Bytes scalars = generate_scalars(g1, 128);
    return jobs::msm(
        context, queue_points(g1, points, uncompressed), {scalars, {}},
        {.membership = Membership::vouched_unchecked, .sums = {.scalars = {.bit_reverse = true}}});
  };
  const Ending whole =
      check_right(scenario, tuned({.msm_upload = 32, .validation_chunk = 48}, reversed));
  CHECK(launches(whole, "ReadTask") == 3);
  CHECK(launches(whole, "DigitsTask") == 4);
  CHECK(launches(whole, "PartialsTask") == 1);
  for (const Workload& workload :
       {strict_sum(uniform, 20'000), strict_sum(unreduced_last), strict_sum(zeros_first)}) {
    check_right(scenario,
                tuned({.block_threads = 32, .longest_run = 16, .msm_upload = 32}, workload));
  }
}

TEST_CASE("a failure while an MSM's uploads overlap its kernels", "[backends]") {
  const std::string variable = GENERATE("FAIL_ALLOC", "FAIL_LAUNCH");
  sweep({.start_up_test = false}, tuned({.msm_upload = 8}, sums(12, 1, true)), variable, 3);
  sweep({.start_up_test = false}, tuned({.msm_upload = 8}, sums(12, 1, false)), variable, 5);
}

TEST_CASE("an application's stale error is neither taken nor cleared", "[backends]") {
  const Workload workload = all_of({validation(8), sums(40, 1, false), encoding(2)});
  const auto after_an_error = [&](Context& context) {
    cudaSetDevice(99);
    const Bytes result = workload(context);
    return cudaGetLastError() == cudaErrorInvalidDevice ? result : Bytes();
  };
  const Ending ending = play({.start_up_test = false}, after_an_error, on_host(workload));
  INFO(ending.message);
  CHECK(ending.right);
}

TEST_CASE("only the GPUs that are named get a context, and no thread spins", "[backends]") {
  const Workload workload = all_of({validation(8), sums(40, 1, true), resident_sum(8)});
  const Resources used = check_right({.devices = 2, .first_device = 1}, workload).resources;
  CHECK(used.contexts == 0b10);
  CHECK(used.spinning_events == 0);
}

TEST_CASE("a job's secrets are still wiped when it moves to a GPU's own thread", "[backends]") {
  const Workload workload = [](Context& context) {
    bool secret = false;
    scheduler::run_resident(
        *context.scheduler, context.listener.with_secrets(),
        context.scheduler->choose({.items = 1}, 1e12), 0,
        [&](scheduler::ResidentJob&) { secret = kernels::SecretScope::is_secret(); });
    return Bytes(secret ? 1 : 0);
  };
  CHECK(play({.devices = 2, .start_up_test = false, .first_device = 1}, workload, Bytes(1)).right);
}

TEST_CASE("a verdict comes back as a count and the bad indices", "[backends]") {
  constexpr std::size_t count = 4000;
  const Plain plain(g1);
  Bytes points = plain.good(count);
  for (std::size_t i = 0; i < count; i += 4) plain.set(points, i, plain.infinity());
  for (const std::size_t index : {3999, 1, 2345}) points[(index * plain.size()) + 60] ^= 1;
  const Workload workload = [&](Context& context) {
    jobs::PointQueue queue = queue_points(g1, points, uncompressed);
    const Report report =
        jobs::run_pass(context, queue, {.membership = Membership::vouched_unchecked}).report;
    std::string verdicts = std::to_string(report.infinity_count);
    for (const std::uint64_t index : indices_of(report)) verdicts += " " + std::to_string(index);
    return Bytes(verdicts.begin(), verdicts.end());
  };
  const std::string_view expected = "1000 1 2345 3999";
  const Ending ending =
      play({.start_up_test = false, .counts = true}, workload, {expected.begin(), expected.end()});
  CHECK(ending.right);
  CHECK(ending.counts["device_to_host_bytes"].get<int>() <= 32);
}

TEST_CASE("validating 2^18 points stays within its counts", "[backends][full]") {
  constexpr std::size_t count = 1 << 18;
  const Workload workload = [points = Plain(g1).good(count)](Context& context) {
    return Bytes(jobs::validate(context, queue_points(g1, points, uncompressed), {}).invalid_count);
  };
  const Ending ending =
      play({.simulator = {{"SMS", "132"}}, .start_up_test = false, .counts = true}, workload, {});
  INFO(ending.counts.dump());
  CHECK(ending.right);
  CHECK(ending.counts["total"]["warp_products"].get<double>() <= 175e6);
  CHECK(ending.counts["total"]["launches"].get<int>() <= 50);
  CHECK(ending.counts["device_to_host_bytes"].get<std::size_t>() < count / 10);
}

TEST_CASE("instructions, active lanes and bytes moved do not depend on the messages",
          "[backends]") {
  const auto counts_of = [](Group group, Map map, const std::vector<std::string>& messages) {
    const Workload workload = [&](Context& context) {
      Bytes points;
      jobs::hash(context, group, std::vector<std::string_view>(messages.begin(), messages.end()),
                 append_to(points), {.dst = "secrets", .map = map});
      return points;
    };
    return check_right({.start_up_test = false, .counts = true}, workload).counts;
  };
  // Equal messages keep a warp together whatever the code does, and different ones would part it.
  const std::vector<std::string> zeros(32, std::string(40, '\0'));
  const std::vector<std::string> ones(32, std::string(40, '\xff'));
  std::vector<std::string> mixed = zeros;
  auto random = seeded_random();
  for (std::string& message : mixed) {
    for (char& byte : message) byte = static_cast<char>(random());
  }
  for (const GroupInfo& group : groups()) {
    // The maps of the broken ternary curves try until they succeed, and promise no constant time.
    if (!group.built || !group.has_hash || group.is_broken) continue;
    INFO(to_string(group.group));
    const nlohmann::json counts = counts_of(group.group, Map::standard, zeros);
    CHECK(counts["total"]["warp_instructions"].get<double>() > 0);
    CHECK(counts_of(group.group, Map::standard, ones) == counts);
    CHECK(counts_of(group.group, Map::standard, mixed) == counts);
  }
  // The test tells a map that leaks.
  CHECK(counts_of(g1, Map::check, mixed) != counts_of(g1, Map::check, zeros));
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
