// pointmill bench: which measurements its options ask for.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "host/cli/bench_results.hpp"
#include "host/cli/commands.hpp"
#include "host/cli/measurement.hpp"
#include "pointmill/error.hpp"

namespace pointmill::cli {
namespace {

constexpr std::uint64_t count_for_one = 1 << 16;
constexpr std::uint64_t count_for_several = 1 << 14;
constexpr std::uint64_t count_for_signatures = 1 << 3;

struct Trial {
  const Operation* operation;
  Group group;
  Distribution distribution;
  std::uint64_t count;
};

template <class Value>
std::vector<Value> or_else(const std::vector<Value>& values, Value fallback) {
  return values.empty() ? std::vector{fallback} : values;
}

bool is_wanted(const Operation& operation, const Options& options) {
  const BenchOptions& asked = options.bench;
  if (asked.operations.empty()) {
    return operation.kind == Operation::Kind::main && operation.suits(options);
  }
  // One operation on one group is tried anyway, since its own refusal gives the best reason.
  const bool alone = asked.operations.size() == 1 && asked.groups.size() <= 1;
  return std::ranges::count(asked.operations, operation.name) != 0 &&
         (alone || operation.suits(options));
}

std::vector<std::uint64_t> counts_for(const Operation& operation, const BenchOptions& asked) {
  std::vector<std::uint64_t> counts = asked.counts;
  for (const std::uint64_t log2n : asked.log2_counts) {
    const std::uint64_t count = std::uint64_t{1} << log2n;
    if (std::ranges::count(counts, count) == 0) counts.push_back(count);
  }
  if (operation.kind == Operation::Kind::signature) return or_else(counts, count_for_signatures);
  return or_else(counts, asked.operations.size() == 1 ? count_for_one : count_for_several);
}

std::vector<Trial> plan_trials(Options options) {
  const BenchOptions& asked = options.bench;
  std::vector<Trial> trials;
  for (const Group group : or_else(asked.groups, options.group_or_default())) {
    options.group = group;
    for (const Operation& operation : bench_operations()) {
      if (!is_wanted(operation, options)) continue;
      auto distributions = or_else(asked.distributions, Distribution::uniform);
      if (operation.name != "msm") distributions.resize(1);
      for (const Distribution distribution : distributions) {
        for (const std::uint64_t count : counts_for(operation, asked)) {
          trials.push_back({&operation, group, distribution, count});
        }
      }
    }
  }
  if (trials.empty()) {
    throw Error(ErrorKind::usage, "none of these groups has any of these operations");
  }
  return trials;
}

std::vector<Measurement> measure_all(Options options) {
  std::vector<Trial> trials = plan_trials(options);
  std::vector<Measurement> all;
  for (const std::uint64_t threads : or_else<std::uint64_t>(options.bench.threads, 0)) {
    options.engine.threads = static_cast<unsigned>(threads);
    Bench bench(options.engine);
    for (const Trial& trial : trials) {
      options.group = trial.group;
      options.test_data.distribution = trial.distribution;
      all.push_back(bench.measure(*trial.operation, options, trial.count));
    }
    std::erase_if(trials, [](const Trial& trial) {
      return trial.operation->kind == Operation::Kind::signature;
    });
  }
  return all;
}

}  // namespace

ExitCode run_bench(const Options& options) {
  const std::vector<Measurement> all = measure_all(options);
  if (!options.json) {
    print_results_as_table(all);
  } else if (all.size() == 1 && options.bench.operations.size() == 1) {
    print_result_as_json(all.front());
  } else {
    print_results_as_json(all);
  }
  return ExitCode::done;
}

}  // namespace pointmill::cli
