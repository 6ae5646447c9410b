#include "host/cli/bench_results.hpp"

#include <algorithm>
#include <string>
#include <variant>
#include <vector>

#include "host/cli/descriptor.hpp"
#include "host/cli/json.hpp"
#include "host/cli/provenance.hpp"
#include "host/cli/result_checks.hpp"
#include "host/cli/timing.hpp"

namespace pointmill::cli {
namespace {

/// Goes up when a key changes its meaning, not when one is added. Release 0.1.0 wrote none, and its
/// keys mean what they do in version 1.
constexpr unsigned format_version = 1;

Json::Members circumstances() {
  const SystemInfo system = system_info();
  std::vector<Json> gpus;
  gpus.reserve(system.devices.size());
  for (const DeviceInfo& gpu : system.devices) gpus.emplace_back(gpu.name);
  return {{"format_version", format_version},
          {"version", version()},
          {"commit", commit()},
          {"hardware", Json::object({{"processor", processor_name()},
                                     {"cores", system.cores},
                                     {"cpu_backend", system.cpu_backend},
                                     {"gpus", Json::array(gpus)}})}};
}

Json::Members as_members(const Measurement& measurement) {
  Json::Members members{{"op", measurement.operation},
                        {"group", to_string(measurement.group)},
                        {"n", measurement.count},
                        {"backend", measurement.backend},
                        {"threads", measurement.threads},
                        {"ns_per_item", measurement.whole.median},
                        {"ns_per_item_min", measurement.whole.least},
                        {"ns_per_item_max", measurement.whole.most},
                        {"cpu_ns_per_item_min", measurement.processor.least},
                        {"spread", measurement.whole.spread},
                        {"runs", measurement.whole.runs},
                        {"simulated", is_simulated(measurement.backend)}};
  if (const auto& device = measurement.device) {
    append(members, {{"kernel_ns_per_item", device->kernels.median},
                     {"copy_ns_per_item", device->copies.median}});
  }
  for (const auto& [key, value] : measurement.details) {
    members.emplace_back(key, std::visit([](auto held) { return Json(held); }, value));
  }
  return members;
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
  Json::Members members = as_members(measurement);
  append(members, circumstances());
  print_json(members);
}

void print_results_as_json(std::span<const Measurement> all) {
  std::vector<Json> results;
  results.reserve(all.size());
  for (const Measurement& each : all) results.push_back(Json::object(as_members(each)));
  Json::Members members = circumstances();
  members.emplace_back("results", Json::array(results));
  print_json(members);
}

void print_results_as_table(std::span<const Measurement> all) {
  const bool on_gpu =
      std::ranges::any_of(all, [](const Measurement& each) { return each.device.has_value(); });
  std::vector<Row> rows{{"group", "operation", "items", "threads", "back end", "runs", "us/item",
                         "fastest", "spread", "items/s", on_gpu ? "without copies" : ""}};
  for (const Measurement& each : all) {
    rows.push_back({std::string(to_string(each.group)), title(each), with_commas(each.count),
                    with_commas(each.threads), each.backend, with_commas(each.whole.runs),
                    as_microseconds(each.whole.median), as_microseconds(each.whole.least),
                    as_percent(each.whole.spread), as_rate(each.whole.median),
                    each.device ? as_microseconds(each.device->kernels.median) : ""});
  }
  const bool simulated = std::ranges::any_of(all, is_simulated, &Measurement::backend);
  print(concat(
      table("llrrlrrrrrr", rows),
      "\nMedian times, from bytes in to bytes out. Every result was checked.\n",
      on_gpu ? "Without copies: the microseconds for each item in which a kernel ran.\n" : "",
      simulated ? simulator_warning : ""));
}

}  // namespace pointmill::cli
