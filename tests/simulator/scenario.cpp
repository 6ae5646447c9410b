#include "tests/simulator/scenario.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>
#include <numeric>

#include "tests/jobs/fixtures.hpp"

namespace pointmill::test {
namespace {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Resources, held, refused_allocations, devices_used, contexts,
                                   spinning_events, peak_device_bytes)

nlohmann::json play_here(const Scenario& scenario, const Workload& workload,
                         const Bytes& expected) {
  std::map<std::string, std::string> variables = scenario.simulator;
  variables["DEVICES"] = std::to_string(scenario.devices);
  // NOLINTNEXTLINE(concurrency-mt-unsafe): there is one thread
  for (const auto& [name, value] : variables) setenv(("GPUSIM_" + name).c_str(), value.c_str(), 1);

  int warnings = 0;
  EngineOptions options{.backend = scenario.backend,
                        .threads = 1,
                        .devices = std::vector<int>(scenario.devices - scenario.first_device),
                        .memory_limit = scenario.memory_limit,
                        .on_warning = [&](const std::string&) { ++warnings; }};
  std::iota(options.devices.begin(), options.devices.end(), scenario.first_device);
  scheduler::Platform platform = jobs::this_platform();
  if (!scenario.start_up_test) platform.check_device = [](kernels::Worker&) {};

  nlohmann::json ending{{"right", false}};
  try {
    jobs::Context context(options, platform, seeded_keys());
    context.scheduler->choose({.items = 1}, 1e12);
    restart_peaks();
    ending["right"] = workload(context) == expected;
  } catch (const Error& error) {
    ending["failure"] = error.kind();
    ending["message"] = error.what();
  }
  ending["warnings"] = warnings;
  to_json(ending["resources"], cuda_resources());
  return ending;
}

}  // namespace

Ending play(const Scenario& scenario, const Workload& workload, const Bytes& expected) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe)
  if (std::getenv("POINTMILL_CUDA_LAUNCHER") == nullptr)
    SKIP("a real GPU takes no injected faults");
  const ScratchFolder folder;
  const std::string log = folder.write("log", "");  // The simulator tells of each injected fault.
  std::fflush(nullptr);
  const pid_t child = fork();
  REQUIRE(child >= 0);
  if (child == 0) {
    dup2(open(log.c_str(), O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    // NOLINTNEXTLINE(concurrency-mt-unsafe): there is one thread
    if (scenario.counts) setenv("GPUSIM_STATS", folder.path("counts").c_str(), 1);
    [&]() noexcept {  // NOLINT(bugprone-exception-escape): that ends the child, and fails the test
      std::ofstream(folder.path("ending")) << play_here(scenario, workload, expected);
    }();
    // NOLINTNEXTLINE(concurrency-mt-unsafe): the simulator writes its counts at a normal exit
    if (scenario.counts) std::exit(0);
    _exit(0);
  }
  int status = -1;
  REQUIRE(waitpid(child, &status, 0) == child);
  const Bytes logged = read_file(log);
  INFO(std::string(logged.begin(), logged.end()));
  REQUIRE(status == 0);

  const auto told = nlohmann::json::parse(read_file(folder.path("ending")));
  Ending ending{
      .right = told["right"], .message = told.value("message", ""), .warnings = told["warnings"]};
  if (told.contains("failure")) ending.failure = told["failure"].get<ErrorKind>();
  from_json(told["resources"], ending.resources);
  if (scenario.counts) ending.counts = nlohmann::json::parse(read_file(folder.path("counts")));
  return ending;
}

Bytes on_host(const Workload& workload) {
  jobs::Context context({.backend = Backend::scalar, .threads = 1}, jobs::this_platform(),
                        seeded_keys());
  return workload(context);
}

}  // namespace pointmill::test
