// Times a workload, and checks its results.
#pragma once

#include <cstddef>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/cli/bench/statistics.hpp"
#include "host/cli/bench/workloads.hpp"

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
  Statistics processor;  ///< The time of all threads together, which other processes hardly change.
  std::optional<DeviceTimes> device;
  Details details;
  std::uint64_t items_per_run = 0;  ///< `count`, times the sums of a batch.
  std::uint64_t peak_bytes = 0;     ///< Of the process on the host, the input included.

  /// Whether the process waited for a core, or for memory, during much of a typical run.
  [[nodiscard]] bool starved() const { return !device && whole.median > 1.5 * processor.median; }
};

/// Measures one operation after another with the same engine.
class Bench {
 public:
  explicit Bench(const EngineOptions& options) : options_(options), engine_(options) {}

  /// A wrong result is thrown.
  Measurement measure(const Operation& operation, const WorkloadOptions& options,
                      std::size_t count);

 private:
  DeviceTimes measure_device(const Operation& operation, const WorkloadOptions& options,
                             std::size_t count);
  void record(const TraceEvent& event);

  std::mutex mutex_;
  std::vector<Interval> kernels_;
  std::vector<Interval> copies_;
  EngineOptions options_;
  Engine engine_;
  /// Tracing costs time, so it has runs and an engine of its own.
  std::optional<Engine> traced_engine_;
};

/// Nanoseconds for each timed run.
struct RunTimes {
  std::vector<double> clock;
  std::vector<double> processor;
};

/// Runs `workload` once to warm up, then `repeat` times, or else three times and for a second.
/// Calls `after_each` outside the timing, for the warm-up too. Throws if two outcomes differ.
RunTimes time_runs(
    Workload& workload, std::optional<unsigned> repeat,
    const std::function<void()>& after_each = [] {});

}  // namespace pointmill::cli
