#include "host/cli/measurement.hpp"

#include <functional>
#include <utility>

#include "host/cli/result_checks.hpp"
#include "host/cli/timing.hpp"

namespace pointmill::cli {
namespace {

std::size_t digest(ByteView bytes) {
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

/// Calls `after` when a run has ended, with its nanoseconds, or with nothing for the warm-up.
void repeat_runs(Workload& workload, std::optional<unsigned> repeat,
                 const std::function<void(std::optional<double>)>& after) {
  workload.run();
  after(std::nullopt);
  const std::size_t first = digest(workload.outcome());
  double total = 0;
  for (std::size_t runs = 0; repeat ? runs < *repeat : runs < 3 || total < 1e9; ++runs) {
    const double time = nanoseconds_for([&] { workload.run(); });
    require_result(digest(workload.outcome()) == first, "a run", "it differs from the first");
    total += time;
    after(time);
  }
}

Statistics per_item(std::vector<double> times, std::size_t count, const Workload& workload) {
  for (double& time : times) time /= static_cast<double>(count * workload.passes());
  return summarize(std::move(times));
}

}  // namespace

std::vector<double> time_runs(Workload& workload, std::optional<unsigned> repeat) {
  std::vector<double> times;
  repeat_runs(workload, repeat, [&](std::optional<double> time) {
    if (time) times.push_back(*time);
  });
  return times;
}

Measurement Bench::measure(const Operation& operation, const Options& options, std::size_t count) {
  auto workload = operation.prepare({engine_, options, count});
  const Statistics whole = per_item(time_runs(*workload, options.bench.repeat), count, *workload);
  const bool on_engine = operation.kind != Operation::Kind::signature;
  Measurement measurement{
      .operation = operation.name,
      .group = options.group_or_default(),
      .count = count,
      .backend = std::string(on_engine ? engine_.backend() : to_string(Backend::scalar)),
      .threads = on_engine ? engine_.threads() : 1,
      .whole = whole,
      .details = workload->details()};
  workload->check();
  workload.reset();
  if (measurement.backend == to_string(Backend::cuda)) {
    measurement.device = measure_device(operation, options, count);
  }
  return measurement;
}

DeviceTimes Bench::measure_device(const Operation& operation, const Options& options,
                                  std::size_t count) {
  if (!traced_engine_) {
    EngineOptions traced = options_;
    traced.backend = Backend::cuda;
    traced.on_trace = [this](const TraceEvent& event) { record(event); };
    traced_engine_.emplace(traced);
  }
  const auto workload = operation.prepare({*traced_engine_, options, count});
  std::vector<double> kernel_times;
  std::vector<double> copy_times;
  repeat_runs(*workload, options.bench.repeat, [&](std::optional<double> time) {
    const std::scoped_lock lock(mutex_);
    if (time) {
      kernel_times.push_back(nanoseconds_covered(kernels_));
      copy_times.push_back(nanoseconds_covered(copies_));
    }
    kernels_.clear();
    copies_.clear();
  });
  workload->check();
  return {per_item(kernel_times, count, *workload), per_item(copy_times, count, *workload)};
}

void Bench::record(const TraceEvent& event) {
  if (event.device < 0) return;
  const std::scoped_lock lock(mutex_);
  if (event.activity == Activity::kernel) kernels_.emplace_back(event.start, event.end);
  if (event.activity == Activity::copy) copies_.emplace_back(event.start, event.end);
}

}  // namespace pointmill::cli
