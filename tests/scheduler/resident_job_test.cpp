#include "host/scheduler/resident_job.hpp"

#include <atomic>
#include <thread>

#include "tests/scheduler/failure.hpp"
#include "tests/scheduler/fakes.hpp"

namespace pointmill::scheduler {
namespace {

/// Two GPUs and four cores.
struct ResidentRig {
  explicit ResidentRig(Backend backend)
      : scheduler({.backend = backend,
                   .threads = 4,
                   .on_warning = [this](const std::string& text) { warnings.push_back(text); }},
                  {.processor_targets = {kernels::TargetId::scalar},
                   .make_worker = test::make_idle_worker,
                   .cuda_devices = [] { return kernels::CudaDevices{true, {{0}, {1}}, ""}; },
                   .cuda_free_memory = [](int) { return std::uint64_t{1} << 30; },
                   .check_device = [](kernels::Worker&) {}}) {}

  kernels::TargetId run(const std::function<void(ResidentJob&)>& work, const Watch& watch = {}) {
    const Devices devices = scheduler.choose({.items = 1 << 20}, 1e9);
    return run_resident(scheduler, scheduler.listener().with(watch), devices, 1 << 20, work);
  }

  std::vector<std::string> warnings;
  Scheduler scheduler;
};

TEST_CASE("a resident step covers each item once, on as many cores as it repays") {
  const auto workers_used = [](Backend backend, std::size_t count, double nanoseconds) {
    std::vector<int> visits(count);
    std::atomic<std::size_t> ranges = 0;
    ResidentRig(backend).run([&](ResidentJob& job) {
      job.spread(count, nanoseconds, [&](kernels::Worker&, std::size_t first, std::size_t size) {
        for (std::size_t i = first; i < first + size; ++i) ++visits[i];
        ++ranges;
      });
    });
    CHECK(visits == std::vector<int>(count, 1));
    return ranges.load();
  };
  CHECK(workers_used(Backend::cpu, 1001, 1e6) == 4);
  CHECK(workers_used(Backend::cpu, 3, 1e6) == 3);
  CHECK(workers_used(Backend::cpu, 1001, 1) == 1);
  CHECK(workers_used(Backend::cpu, 0, 1e6) == 0);
  CHECK(workers_used(Backend::cuda, 1001, 1e6) == 1);
}

TEST_CASE("a resident step that fails or is cancelled leaves no range running") {
  for (const bool cancels : {false, true}) {
    std::atomic<int> ended = 0;
    std::atomic<bool> started = false;
    const auto step = [&](kernels::Worker&, std::size_t first, std::size_t) {
      started = true;
      if (first != 0) std::this_thread::sleep_for(std::chrono::milliseconds(60 * first));
      ++ended;
      if (first == 1 && !cancels) throw Error(ErrorKind::input, "stopped");
    };
    ResidentRig rig(Backend::cpu);
    test::check_fails(cancels ? ErrorKind::cancelled : ErrorKind::input, {"ed"}, [&] {
      rig.run([&](ResidentJob& job) { job.spread(4, 1e6, step); },
              {.should_stop = [&] { return cancels && started; }});
    });
    CHECK(ended == 4);
  }
}

TEST_CASE("a resident job is retried whole on the next GPU, and under auto on the processor") {
  std::vector<int> tried;
  const auto work = [&](ResidentJob& job) {
    const int ordinal = tried.emplace_back(job.device().ordinal());
    if (ordinal >= 0) throw Error(ordinal == 0 ? ErrorKind::device : ErrorKind::memory, "bad luck");
  };
  ResidentRig automatic(Backend::automatic);
  CHECK(automatic.run(work) == kernels::TargetId::scalar);
  CHECK(automatic.warnings ==
        std::vector<std::string>{"CUDA device 0: bad luck; its work goes to the other GPUs",
                                 "CUDA device 1: bad luck; its work goes to the CPU"});
  automatic.run(work);  // The GPU that was only full is tried again.
  CHECK(tried == std::vector{0, 1, -1, 1, -1});

  ResidentRig named(Backend::cuda);
  test::check_fails(ErrorKind::device, {"device 0: bad luck", "device 1: bad luck"},
                    [&] { named.run(work); });
}

TEST_CASE("a resident job's own error is not retried") {
  int tries = 0;
  ResidentRig rig(Backend::automatic);
  test::check_fails(ErrorKind::input, {"bad witness"}, [&] {
    rig.run([&](ResidentJob&) {
      ++tries;
      throw Error(ErrorKind::input, "bad witness");
    });
  });
  CHECK(tries == 1);
}

TEST_CASE("buffers that outlive a job are made once for each device") {
  const PerDevice<int> buffers;
  int made = 0;
  bool first_gpu_fails = false;
  std::vector<int> used;
  const auto work = [&](ResidentJob& job) {
    used.push_back(buffers.on(job, [&] { return ++made; }));
    if (first_gpu_fails && job.device().ordinal() == 0) throw Error(ErrorKind::device, "bad luck");
  };
  ResidentRig rig(Backend::cuda);
  rig.run(work);
  first_gpu_fails = true;
  rig.run(work);
  rig.run(work);
  CHECK(used == std::vector{1, 1, 2, 2});
}

}  // namespace
}  // namespace pointmill::scheduler
