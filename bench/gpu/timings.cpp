#include <algorithm>
#include <set>

#include "bench/gpu/steps.hpp"
#include "host/cli/bench/measurement.hpp"
#include "host/cli/bench/result_checks.hpp"
#include "host/cli/bench/timing.hpp"

namespace pointmill::bench {
namespace {

/// A size is left out if one run would take longer, going by the size before.
constexpr double longest_run_nanoseconds = 1.5e9;

cli::Row cells(const cli::Measurement& measurement, bool simulated) {
  cli::Row row{std::string(to_string(measurement.group)), std::string(measurement.operation),
               cli::with_commas(measurement.count), "checked"};
  const cli::DeviceTimes& device = measurement.device.value();
  cli::require_result(device.kernels.least > 0, measurement.operation, "no kernel was traced");
  if (simulated) return row;
  row.insert(
      row.end(),
      {cli::with_decimals(measurement.whole.median, 1), cli::as_percent(measurement.whole.spread),
       cli::with_decimals(device.kernels.median, 1), cli::with_decimals(device.copies.median, 1),
       cli::as_rate(measurement.whole.median)});
  return row;
}

}  // namespace

void print_timings(std::span<const Group> groups, unsigned log2n) {
  const bool simulated = cli::is_simulated(to_string(Backend::cuda));
  cli::Bench bench({.backend = Backend::cuda});
  cli::Row header{"group", "operation", "items", "result"};
  if (!simulated) {
    header.insert(header.end(),
                  {"ns/item, with copies", "spread", "without copies", "copies", "items/s"});
  }
  print_header(header);

  std::set counts{smaller_count(log2n, 0)};
  if (!simulated) counts.insert({smaller_count(log2n, 4), smaller_count(log2n, 8)});
  for (const Group group : groups) {
    const cli::WorkloadOptions options{.group = group, .repeat = simulated ? 1 : 5};
    for (const cli::Operation& operation : cli::bench_operations()) {
      if (operation.kind != cli::Operation::Kind::main || !operation.suits(options)) continue;
      double item_nanoseconds = 0;
      for (std::size_t count : counts) {
        // Others publish these two at 2^20.
        if (operation.name == "ntt" || operation.name == "prove") {
          count = std::min(count, std::size_t{1} << 20);
        }
        if (item_nanoseconds * static_cast<double>(count) > longest_run_nanoseconds) break;
        const cli::Measurement measurement = bench.measure(operation, options, count);
        print_row(cells(measurement, simulated));
        item_nanoseconds = measurement.whole.median;
      }
    }
  }
}

}  // namespace pointmill::bench
