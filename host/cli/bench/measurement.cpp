#include "host/cli/bench/measurement.hpp"

#include <ctime>
#include <utility>

#include "host/cli/bench/peak_memory.hpp"
#include "host/cli/bench/result_checks.hpp"
#include "host/cli/bench/timing.hpp"

namespace pointmill::cli {
namespace {

std::size_t digest(ByteView bytes) {
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

double processor_nanoseconds() {
  timespec now{};
  ::clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return (static_cast<double>(now.tv_sec) * 1e9) + static_cast<double>(now.tv_nsec);
}

Statistics per_item(std::vector<double> times, std::size_t count, const Workload& workload) {
  for (double& time : times) time /= static_cast<double>(count * workload.passes());
  return summarize(std::move(times));
}

}  // namespace

RunTimes time_runs(Workload& workload, std::optional<unsigned> repeat,
                   const std::function<void()>& after_each) {
  workload.run();
  after_each();
  const std::size_t first = digest(workload.outcome());
  RunTimes times;
  double total = 0;
  for (std::size_t runs = 0; repeat ? runs < *repeat : runs < 3 || total < 1e9; ++runs) {
    const double used_before = processor_nanoseconds();
    total += times.clock.emplace_back(nanoseconds_for([&] { workload.run(); }));
    times.processor.push_back(processor_nanoseconds() - used_before);
    require_result(digest(workload.outcome()) == first, "a run", "it differs from the first");
    after_each();
  }
  return times;
}

Measurement Bench::measure(const Operation& operation, const WorkloadOptions& options,
                           std::size_t count) {
  auto workload = operation.prepare({engine_, options, count});
  reset_peak_memory();
  const RunTimes times = time_runs(*workload, options.repeat);
  const bool on_engine = operation.kind != Operation::Kind::signature;
  Measurement measurement{
      .operation = operation.name,
      .group = options.group,
      .count = count,
      .backend = std::string(on_engine ? engine_.backend() : to_string(Backend::scalar)),
      .threads = on_engine ? engine_.threads() : 1,
      .whole = per_item(times.clock, count, *workload),
      .processor = per_item(times.processor, count, *workload),
      .details = workload->details(),
      .items_per_run = count * workload->passes(),
      .peak_bytes = peak_memory()};
  workload->check();
  workload.reset();
  if (measurement.backend == to_string(Backend::cuda)) {
    measurement.device = measure_device(operation, options, count);
  }
  return measurement;
}

DeviceTimes Bench::measure_device(const Operation& operation, const WorkloadOptions& options,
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
  bool warm = false;
  time_runs(*workload, options.repeat, [&] {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(warm, true)) {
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
