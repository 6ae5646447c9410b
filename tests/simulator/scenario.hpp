// One run on a simulated machine. The simulator reads its settings once, so each has a process.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "host/jobs/context.hpp"
#include "pointmill/error.hpp"
#include "tests/simulator/resources.hpp"

namespace pointmill::test {

/// Gives its results as bytes, to be compared between back ends.
using Workload = std::function<Bytes(jobs::Context&)>;

struct Scenario {
  int devices = 1;
  Backend backend = Backend::cuda;  ///< Under `automatic` the GPUs are started first.
  std::uint64_t memory_limit = 0;
  std::map<std::string, std::string> simulator;  ///< Its variables, less "GPUSIM_".
  bool start_up_test = true;
  int first_device = 0;  ///< The engine is given this one and those after it.
  bool counts = false;
};

struct Ending {
  bool right = false;
  std::optional<ErrorKind> failure;
  std::string message;  ///< Of the failure.
  int warnings = 0;
  Resources resources;    ///< After the engine is gone. The peaks leave out the start-up test.
  nlohmann::json counts;  ///< The simulator's, if the scenario asks for them.
};

/// Fails the running case if the process crashes. Skips it if there is no simulator.
Ending play(const Scenario& scenario, const Workload& workload, const Bytes& expected);

Bytes on_host(const Workload& workload);

}  // namespace pointmill::test
