// Times a workload, and checks its results.
#pragma once

#include <cstddef>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/cli/statistics.hpp"
#include "host/cli/workloads.hpp"

namespace pointmill::cli {

/// The time during which a GPU ran at least one kernel, or at least one copy.
struct DeviceTimes {
  Statistics kernels;
  Statistics copies;
};

/// Times are nanoseconds for each item.
struct Measurement {
  std::string_view operation;
  Group group = Group::bls12_381_g1;
  std::size_t count = 0;
  std::string backend;
  unsigned threads = 1;
  Statistics whole;
  std::optional<DeviceTimes> device;
  Details details;
};

/// Measures one operation after another with the same engine.
class Bench {
 public:
  explicit Bench(const EngineOptions& options) : options_(options), engine_(options) {}

  /// A wrong result is thrown. `options.engine` is not used.
  Measurement measure(const Operation& operation, const Options& options, std::size_t count);

 private:
  DeviceTimes measure_device(const Operation& operation, const Options& options, std::size_t count);
  void record(const TraceEvent& event);

  std::mutex mutex_;
  std::vector<Interval> kernels_;
  std::vector<Interval> copies_;
  EngineOptions options_;
  Engine engine_;
  /// Tracing costs time, so it has runs and an engine of its own.
  std::optional<Engine> traced_engine_;
};

/// Runs `workload` once to warm up, then `repeat` times, or else three times and for a second.
/// Returns each of those runs' nanoseconds. Throws if two runs' outcomes differ.
std::vector<double> time_runs(Workload& workload, std::optional<unsigned> repeat);

}  // namespace pointmill::cli
