// pointmill bench: which measurements its options ask for.
#include <algorithm>
#include <cstdint>
#include <vector>

#include "host/cli/bench/measurement.hpp"
#include "host/cli/bench/sweep.hpp"
#include "host/cli/commands/table.hpp"
#include "host/cli/output/bench_results.hpp"

namespace pointmill::cli {
namespace {

constexpr unsigned log2n_for_one = 16;
constexpr unsigned log2n_for_several = 14;

struct Trial {
  const Operation* operation;
  WorkloadOptions options;
  std::uint64_t count;
};

class BenchCommand : public Command {
 public:
  explicit BenchCommand(CLI::App& app) {
    add_examples(app, {"bench", "bench msm --backend all --threads 1",
                       "bench msm --log2n 12 --batch 128 --precompute 64M",
                       "bench msm --log2n 10:20:2 --threads 1,2 --distribution all",
                       "bench all --group all --log2n 10 --json"});
    add_parsed(app, "OP", "",
               join(operation_names(), ", ") + "; a list of them; or all. Default: the main ones",
               operations_, parse_operations);
    add_number(app, "--repeat", "N", "Timed runs. Default: at least 3, and about a second",
               options_.repeat, 1U, 1'000'000U);
    add_switch(app, "--uncompressed", "Uncompressed points for hash, validate, encode and decode",
               options_.uncompressed);
    add_construction(app, options_.hashing.construction, "ro");
    add_map(app, options_.hashing.map);
    add_scheme(app, options_.scheme, "that of the command");
    add_seed(app, options_.seed);
    add_subgroup_test(app, options_.checks);
    heading(app, "MSM");
    add_sums(app, options_.sums);
    add_parsed(app, "--precompute", "BYTES",
               "Prepare the bases first, with this much for multiples", options_.precompute_bytes,
               parse_size);
    heading(app, "REQUESTS");
    add_number(app, "--request-size", "N", "Points in a request. Default: 16",
               options_.request_size, std::uint64_t{1});
    add_switch(app, "--one-by-one", "Call the engine for each, in place of a queue",
               options_.one_by_one);
    add_sweeps(app);
  }

  ExitCode run(Session& session) override {
    if (groups_.empty()) groups_ = {implied_group({}, options_.scheme).value_or(options_.group)};
    const std::vector<Measurement> all = measure_all(session.engine_options());
    session.end_work();
    if (!session.json()) {
      print_results_as_table(all);
    } else if (all.size() == 1 && operations_.size() == 1) {
      print_result_as_json(all.front());
    } else {
      print_results_as_json(all);
    }
    return ExitCode::done;
  }

 private:
  void add_sweeps(CLI::App& app) {
    const auto numbers = [](std::uint64_t least, std::uint64_t most) {
      return [=](std::string_view text) { return parse_numbers(text, least, most); };
    };
    heading(app, "SWEEPS (a value, a list A,B, or a range A:B or A:B:STEP with both ends)");
    add_parsed(app, "--log2n", "K",
               "Work on 2^K items. Default: 16 for one OP, else 14; less for the slowest",
               log2_counts_, numbers(0, 30));
    add_parsed(app, "--count", "N", "Work on N items", counts_, numbers(1, 1 << 30));
    add_parsed(app, "--threads", "N", "Default: one for each core", threads_, numbers(0, 4096));
    add_parsed(app, "--backend", "NAME",
               "auto (default), cuda, cpu, ifma, avx2, scalar, or all that this machine has",
               backends_, parse_backends);
    add_parsed(app, "--group", "NAME", "Or all. Default: bls12-381-g1", groups_, parse_groups);
    add_parsed(app, "--distribution", "NAME",
               "Of the scalars: " + join(distribution_names, ", ") + " or all. Default: uniform",
               distributions_, parse_distributions);
  }

  [[nodiscard]] bool is_wanted(const Operation& operation, const WorkloadOptions& options) const {
    if (operations_.empty()) {
      return operation.kind == Operation::Kind::main && operation.suits(options);
    }
    // One operation on one group is tried anyway, since its own refusal gives the best reason.
    const bool alone = operations_.size() == 1 && groups_.size() == 1;
    return std::ranges::count(operations_, operation.name) != 0 &&
           (alone || operation.suits(options));
  }

  [[nodiscard]] std::vector<std::uint64_t> counts_for(const Operation& operation) const {
    std::vector<std::uint64_t> counts = counts_;
    for (const std::uint64_t log2n : log2_counts_) {
      const std::uint64_t count = std::uint64_t{1} << log2n;
      if (std::ranges::count(counts, count) == 0) counts.push_back(count);
    }
    if (!counts.empty()) return counts;
    const unsigned usual = operations_.size() == 1 ? log2n_for_one : log2n_for_several;
    return {std::uint64_t{1} << std::min(usual, operation.longest_log2n)};
  }

  [[nodiscard]] std::vector<Trial> plan_trials() const {
    WorkloadOptions options = options_;
    std::vector<Trial> trials;
    for (const Group group : groups_) {
      options.group = group;
      for (const Operation& operation : bench_operations()) {
        if (!is_wanted(operation, options)) continue;
        for (const Distribution distribution : distributions_) {
          options.distribution = distribution;
          for (const std::uint64_t count : counts_for(operation)) {
            trials.push_back({&operation, options, count});
          }
          if (operation.name != "msm") break;
        }
      }
    }
    if (trials.empty()) {
      throw Error(ErrorKind::usage, "none of these groups has any of these operations");
    }
    return trials;
  }

  [[nodiscard]] std::vector<Measurement> measure_all(EngineOptions engine) const {
    std::vector<Trial> trials = plan_trials();
    for (const Backend backend : backends_) {
      engine.backend = backend;
      const Engine refuses_a_missing_one(engine);
    }
    std::vector<Measurement> all;
    for (const Backend backend : backends_) {
      for (const std::uint64_t threads : threads_) {
        engine.backend = backend;
        engine.threads = static_cast<unsigned>(threads);
        Bench bench(engine);
        for (const Trial& trial : trials) {
          all.push_back(bench.measure(*trial.operation, trial.options, trial.count));
        }
        // These use no engine, so once is enough.
        std::erase_if(trials, [](const Trial& trial) {
          return trial.operation->kind == Operation::Kind::signature;
        });
      }
    }
    return all;
  }

  WorkloadOptions options_;
  std::vector<std::string_view> operations_;
  std::vector<std::uint64_t> counts_;
  std::vector<std::uint64_t> log2_counts_;
  std::vector<std::uint64_t> threads_{0};
  std::vector<Backend> backends_{Backend::automatic};
  std::vector<Group> groups_;
  std::vector<Distribution> distributions_{options_.distribution};
};

}  // namespace

std::unique_ptr<Command> declare_bench(CLI::App& app) {
  return std::make_unique<BenchCommand>(app);
}

}  // namespace pointmill::cli
