// pointmill bench.
#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "host/cli/commands.hpp"
#include "host/cli/result_checks.hpp"
#include "host/cli/timing.hpp"
#include "host/cli/workloads.hpp"

namespace pointmill::cli {
namespace {

constexpr unsigned log2n_for_one = 16;
constexpr unsigned log2n_for_all = 14;

struct Measurement {
  std::string_view operation;
  std::string backend;
  std::size_t runs = 0;
  double median = 0;  ///< Nanoseconds an item, as is `least`.
  double least = 0;
  Json::Members details;
};

/// Ascending, after a warm-up: `repeat` runs, or else enough for three runs and a second.
std::vector<double> time_runs(Workload& workload, std::optional<unsigned> repeat) {
  workload.run();
  std::vector<double> times;
  double total = 0;
  while (repeat ? times.size() < *repeat : times.size() < 3 || total < 1e9) {
    total += times.emplace_back(nanoseconds_for([&] { workload.run(); }));
  }
  std::ranges::sort(times);
  return times;
}

Measurement measure(const Operation& operation, const WorkloadSetting& setting) {
  const auto workload = operation.prepare(setting);
  const std::vector<double> times = time_runs(*workload, setting.options.bench.repeat);
  const auto items = static_cast<double>(setting.count * workload->passes());
  Measurement measurement{
      .operation = operation.name,
      .backend = std::string(setting.engine.backend()),
      .runs = times.size(),
      .median = (times[times.size() / 2] + times[(times.size() - 1) / 2]) / 2 / items,
      .least = times.front() / items,
      .details = workload->details()};
  workload->check();
  return measurement;
}

Json::Members as_members(const Measurement& measurement, const WorkloadSetting& setting) {
  Json::Members members{{"op", measurement.operation},
                        {"group", to_string(setting.options.group_or_default())},
                        {"n", setting.count},
                        {"backend", measurement.backend},
                        {"threads", setting.engine.threads()},
                        {"ns_per_item", measurement.median},
                        {"ns_per_item_min", measurement.least},
                        {"runs", measurement.runs},
                        {"simulated", is_simulated(measurement.backend)}};
  append(members, measurement.details);
  return members;
}

void print_for_scripts(const std::vector<Measurement>& all, const WorkloadSetting& setting) {
  if (!setting.options.bench.operation.empty()) {
    print_json(as_members(all.front(), setting));
    return;
  }
  std::vector<Json> results;
  results.reserve(all.size());
  for (const Measurement& each : all) results.push_back(Json::object(as_members(each, setting)));
  print_json({{"results", Json::array(results)}});
}

void print_for_people(const std::vector<Measurement>& all, const WorkloadSetting& setting) {
  std::vector<Row> rows{{"operation", "back end", "runs", "us/item", "fastest", "items/s"}};
  bool simulated = false;
  for (const Measurement& each : all) {
    rows.push_back({std::string(each.operation), each.backend, with_commas(each.runs),
                    as_microseconds(each.median), as_microseconds(each.least),
                    as_rate(each.median)});
    simulated |= is_simulated(each.backend);
  }
  print(concat(to_string(setting.options.group_or_default()), ", ", counted(setting.count, "item"),
               ", ", counted(setting.engine.threads(), "thread"), "\n\n", table("llrrrr", rows),
               "\nMedian times, from bytes in to bytes out. Every result was checked.\n",
               simulated ? simulator_warning : ""));
}

}  // namespace

ExitCode run_bench(const Options& options) {
  const std::string& chosen = options.bench.operation;
  const unsigned log2n =
      options.bench.log2n.value_or(chosen.empty() ? log2n_for_all : log2n_for_one);
  Engine engine(options.engine);
  const WorkloadSetting setting{engine, options, std::size_t{1} << log2n};

  std::vector<Measurement> all;
  for (const Operation& operation : bench_operations()) {
    if (chosen.empty() ? operation.suits(options) : operation.name == chosen) {
      all.push_back(measure(operation, setting));
    }
  }
  (options.json ? print_for_scripts : print_for_people)(all, setting);
  return ExitCode::done;
}

}  // namespace pointmill::cli
