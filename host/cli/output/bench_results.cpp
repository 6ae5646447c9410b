#include "host/cli/output/bench_results.hpp"

#include <algorithm>
#include <string>
#include <variant>
#include <vector>

#include "host/cli/bench/provenance.hpp"
#include "host/cli/bench/result_checks.hpp"
#include "host/cli/bench/timing.hpp"
#include "host/cli/output/json.hpp"
#include "host/cli/output/printing.hpp"

namespace pointmill::cli {
namespace {

/// Goes up when a key changes its meaning, not when one is added.
constexpr unsigned format_version = 1;

Json circumstances() {
  const SystemInfo system = system_info();
  Json gpus = Json::array();
  for (const DeviceInfo& gpu : system.devices) gpus.push_back(gpu.name);
  return {{"format_version", format_version},
          {"version", version()},
          {"commit", commit()},
          {"hardware",
           {{"processor", processor_name()},
            {"cores", system.cores},
            {"cpu_backend", system.cpu_backend},
            {"gpus", gpus}}}};
}

double nanoseconds_per_run(const Measurement& measurement) {
  return measurement.whole.median * static_cast<double>(measurement.items_per_run);
}

Json as_json(const Measurement& measurement) {
  Json object{{"op", measurement.operation},
              {"group", to_string(measurement.group)},
              {"n", measurement.count},
              {"backend", measurement.backend},
              {"threads", measurement.threads},
              {"ns_per_item", measurement.whole.median},
              {"ns_per_item_min", measurement.whole.least},
              {"ns_per_item_max", measurement.whole.most},
              {"cpu_ns_per_item_min", measurement.processor.least},
              {"ns_per_run", nanoseconds_per_run(measurement)},
              {"peak_memory_bytes", measurement.peak_bytes},
              {"starved", measurement.starved()},
              {"spread", measurement.whole.spread},
              {"runs", measurement.whole.runs},
              {"simulated", is_simulated(measurement.backend)}};
  if (const auto& device = measurement.device) {
    object["kernel_ns_per_item"] = device->kernels.median;
    object["copy_ns_per_item"] = device->copies.median;
  }
  for (const auto& [key, value] : measurement.details) {
    object[std::string(key)] = std::visit([](auto held) { return Json(held); }, value);
  }
  return object;
}

std::string machine_line() {
  const SystemInfo system = system_info();
  std::string line = concat("pointmill ", version(), " on ", processor_name(), ", ",
                            counted(system.cores, "core"));
  for (const DeviceInfo& gpu : system.devices) line += ", " + gpu.name;
  return line + "\n\n";
}

std::string title(const Measurement& measurement) {
  for (const auto& [key, value] : measurement.details) {
    if (key == "distribution") {
      return concat(measurement.operation, ", ", std::get<std::string_view>(value));
    }
  }
  return std::string(measurement.operation);
}

}  // namespace

void print_result_as_json(const Measurement& measurement) {
  Json object = as_json(measurement);
  object.update(circumstances());
  print_json(object);
}

void print_results_as_json(std::span<const Measurement> all) {
  Json object = circumstances();
  for (const Measurement& each : all) object["results"].push_back(as_json(each));
  print_json(object);
}

void print_results_as_table(std::span<const Measurement> all) {
  const bool on_gpu =
      std::ranges::any_of(all, [](const Measurement& each) { return each.device.has_value(); });
  std::vector<Row> rows{{"group", "operation", "items", "threads", "back end", "time", "us/item",
                         "fastest", "spread", "items/s", "peak memory",
                         on_gpu ? "without copies" : ""}};
  for (const Measurement& each : all) {
    rows.push_back({std::string(to_string(each.group)), title(each), with_commas(each.count),
                    with_commas(each.threads), each.backend, as_duration(nanoseconds_per_run(each)),
                    as_microseconds(each.whole.median), as_microseconds(each.whole.least),
                    as_percent(each.whole.spread), as_rate(each.whole.median),
                    with_commas((each.peak_bytes + (1 << 19)) >> 20) + " MiB",
                    each.device ? as_microseconds(each.device->kernels.median) : "",
                    each.starved() ? "*" : ""});
  }
  const bool simulated = std::ranges::any_of(all, is_simulated, &Measurement::backend);
  print(concat(
      machine_line(), table("llrrlrrrrrrrl", rows),
      "\nMedian times, from bytes in to bytes out. Every result was checked.\n"
      "Peak memory is the process's on the host, the input included.\n",
      on_gpu ? "Without copies: the microseconds for each item in which a kernel ran.\n" : "",
      std::ranges::any_of(all, &Measurement::starved)
          ? "* Wall time far exceeded processor time: the machine is busy or throttled, and can do "
            "better.\n"
          : "",
      simulated ? simulator_warning : ""));
}

}  // namespace pointmill::cli
