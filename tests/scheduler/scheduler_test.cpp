#include "host/scheduler/scheduler.hpp"

#include <set>

#include "tests/scheduler/failure.hpp"
#include "tests/scheduler/fakes.hpp"

namespace pointmill::scheduler {
namespace {

using kernels::TargetId;

constexpr Extent small{.items = 10'000};
constexpr Extent large{.items = 100'000'000};
constexpr double item_nanoseconds = 1000;

struct Machine {
  int gpus = 0;
  std::set<int> faulty;
  ErrorKind fault = ErrorKind::device;
  int runtime_starts = 0;
  int checks = 0;

  Platform platform() {
    return {.processor_targets = {TargetId::scalar, TargetId::ifma},
            .make_worker = test::make_idle_worker,
            .cuda_devices =
                [this] {
                  ++runtime_starts;
                  kernels::CudaDevices found{.built = true, .problem = "no driver"};
                  for (int i = 0; i < gpus; ++i) found.devices.push_back({.ordinal = i});
                  return found;
                },
            .cuda_free_memory = [](int) { return std::uint64_t{1} << 30; },
            .check_device =
                [this](kernels::Worker& worker) {
                  ++checks;
                  if (faulty.contains(test::device_of(worker))) throw Error(fault, "bad luck");
                }};
  }
};

std::vector<int> chosen(Scheduler& scheduler, Extent extent) {
  std::vector<int> ordinals;
  for (const Device* device : scheduler.choose(extent, item_nanoseconds)) {
    ordinals.push_back(device->ordinal());
  }
  return ordinals;
}

TEST_CASE("auto starts CUDA for a large job only, and checks each device once") {
  Machine machine{.gpus = 2};
  Scheduler scheduler({.threads = 2}, machine.platform());
  CHECK(chosen(scheduler, small) == std::vector{-1});
  CHECK(machine.runtime_starts == 0);
  CHECK(chosen(scheduler, large) == std::vector{0, 1});
  CHECK(chosen(scheduler, large) == std::vector{0, 1});
  CHECK(chosen(scheduler, small) == std::vector{-1});
  CHECK(machine.runtime_starts == 1);
  CHECK(machine.checks == 2);
}

TEST_CASE("auto falls to the host without a usable GPU") {
  for (const int gpus : {0, 1}) {
    Machine machine{.gpus = gpus, .faulty = {0}};
    Scheduler scheduler({.threads = 2}, machine.platform());
    CHECK(chosen(scheduler, large) == std::vector{-1});
  }
}

TEST_CASE("a host back end that is named never touches CUDA") {
  Machine machine{.gpus = 1};
  Scheduler cpu({.backend = Backend::cpu, .threads = 1}, machine.platform());
  Scheduler scalar({.backend = Backend::scalar, .threads = 1}, machine.platform());
  CHECK(cpu.choose(large, item_nanoseconds).front()->target() == TargetId::ifma);
  CHECK(scalar.choose(large, item_nanoseconds).front()->target() == TargetId::scalar);
  CHECK(machine.runtime_starts == 0);
}

TEST_CASE("auto takes the scalar target for a job that would leave most lanes idle") {
  Machine machine;
  Scheduler automatic({.threads = 2}, machine.platform());
  Scheduler named({.backend = Backend::ifma, .threads = 2}, machine.platform());
  for (const auto least :
       {kernels::least_points_of(Group::bls12_381_g1), kernels::least_points_of(Group::secp256k1),
        &kernels::TargetInfo::least_pairs, &kernels::TargetInfo::least_signatures,
        &kernels::TargetInfo::least_ntt_scalars}) {
    const auto target = [&](Scheduler& scheduler, Extent extent) {
      return scheduler.choose(extent, item_nanoseconds, least).front()->target();
    };
    CHECK(target(automatic, {.items = 1}) == TargetId::scalar);
    CHECK(target(automatic, {.items = info(TargetId::ifma).*least}) == TargetId::ifma);
    CHECK(target(automatic, {.items = 1, .open_ended = true}) == TargetId::ifma);
    CHECK(target(named, {.items = 1}) == TargetId::ifma);
    CHECK(automatic.choose_for_secrets({.items = 1}, least).front()->target() == TargetId::scalar);
  }
}

TEST_CASE("CUDA by name is used or is an error") {
  Machine machine;
  const auto start = [&](std::vector<int> devices) {
    return Scheduler({.backend = Backend::cuda, .devices = std::move(devices)}, machine.platform());
  };
  test::check_fails(ErrorKind::device, {"no driver"}, [&] { start({}); });
  machine.gpus = 3;
  test::check_fails(ErrorKind::device, {"device 3"}, [&] { start({0, 3}); });
  test::check_fails(ErrorKind::usage, {"-1"}, [&] { start({-1}); });

  Scheduler picked = start({2, 1, 2});
  CHECK(chosen(picked, small) == std::vector{1, 2});

  machine.faulty = {1};
  Scheduler some_faulty = start({});
  CHECK(chosen(some_faulty, small) == std::vector{0, 2});

  Scheduler all_faulty = start({1});
  test::check_fails(ErrorKind::device, {"device 1", "bad luck"},
                    [&] { chosen(all_faulty, small); });
  machine.faulty.clear();
  test::check_fails(ErrorKind::device, {"bad luck"}, [&] { chosen(all_faulty, small); });
}

TEST_CASE("a GPU that was full at its check is tried again") {
  Machine machine{.gpus = 1, .faulty = {0}, .fault = ErrorKind::memory};
  Scheduler scheduler({.backend = Backend::cuda}, machine.platform());
  test::check_fails(ErrorKind::memory, {"bad luck"}, [&] { chosen(scheduler, small); });
  CHECK(machine.checks == 2);
  machine.faulty.clear();
  CHECK(chosen(scheduler, small) == std::vector{0});
}

TEST_CASE("budgets respect the limit and a GPU's free memory") {
  constexpr std::uint64_t gibibyte = 1 << 30;
  Machine machine{.gpus = 1};
  Scheduler unlimited({.backend = Backend::cuda}, machine.platform());
  const Devices gpus = unlimited.choose(small, item_nanoseconds);
  const auto budget = [&](Scheduler& scheduler, std::optional<std::uint64_t> wanted) {
    return scheduler.budget(gpus, UINT64_MAX, scheduler.listener(), wanted);
  };
  CHECK(budget(unlimited, {}).host < gibibyte);
  CHECK(budget(unlimited, 8 * gibibyte).host == 8 * gibibyte);
  CHECK(budget(unlimited, 8 * gibibyte).device < gibibyte);

  Scheduler limited({.memory_limit = 1 << 20}, machine.platform());
  const Budget first = budget(limited, gibibyte);
  const Budget second = budget(limited, {});
  CHECK(first.host > 1 << 19);
  CHECK(first.host + second.host <= 1 << 20);
  CHECK(first.device + second.device <= 1 << 20);
}

TEST_CASE("a GPU that is refused or missing is named in one warning") {
  Machine machine{.gpus = 2, .faulty = {0}};
  std::vector<std::string> warnings;
  Scheduler scheduler({.threads = 1,
                       .devices = {0, 1, 7},
                       .on_warning = [&](const std::string& text) { warnings.push_back(text); }},
                      machine.platform());
  CHECK(chosen(scheduler, large) == std::vector{1});
  CHECK(chosen(scheduler, large) == std::vector{1});
  CHECK(warnings ==
        std::vector<std::string>{"there is no CUDA device 7 among the 2 found; it is not used",
                                 "CUDA device 0: bad luck; it is not used"});
}

TEST_CASE("only auto keeps the cores in reserve behind GPUs") {
  Machine machine{.gpus = 1};
  for (const Backend backend : {Backend::automatic, Backend::cuda}) {
    Scheduler scheduler({.backend = backend, .threads = 4}, machine.platform());
    const JobPlan job_plan = scheduler.plan(scheduler.choose(large, item_nanoseconds), large,
                                            test::large_item, {1 << 30, 1 << 30});
    CHECK(job_plan.reserve.has_value() == (backend == Backend::automatic));
    CHECK(job_plan.helpers == (backend == Backend::automatic ? 3 : 0));
  }
}

}  // namespace
}  // namespace pointmill::scheduler
