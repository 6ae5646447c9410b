// The goals for one H100, and the tuning constants that bear on them.
#include <algorithm>
#include <fstream>
#include <functional>
#include <limits>

#include "bench/gpu/steps.hpp"
#include "host/cli/bench/result_checks.hpp"
#include "host/cli/bench/timing.hpp"
#include "kernels/api/cuda_tuning.hpp"
#include "pointmill/pointmill.hpp"

namespace pointmill::bench {
namespace {

constexpr Group goal_group = Group::bls12_381_g1;

constexpr double least_million_points_a_second = 150;
constexpr double most_serial_nanoseconds = 2;
constexpr double most_msm_milliseconds = 90;
constexpr std::size_t goal_count = std::size_t{1} << 24;

/// A file of uncompressed points, and the work that is timed on it. Every run checks its result.
class Trial {
 public:
  Trial(Backend backend, unsigned log2n, const std::string& folder)
      : options_{.backend = backend},
        path_(folder + "/points"),
        count_(smaller_count(log2n, 0)),
        simulated_(cli::is_simulated(to_string(backend))) {
    // The goals are for one GPU.
    if (backend == Backend::cuda) options_.devices = {0};
    engine_ = Engine(options_);
    std::ofstream file(path_, std::ios::binary);
    const auto write = [&](ByteView records, std::size_t) {
      file.write(reinterpret_cast<const char*>(records.data()), std::ssize(records));
    };
    engine_.generate(goal_group, count_, write, {.output = {.form = Form::uncompressed}});
    if (!file.flush()) throw Error(ErrorKind::system, "cannot write " + path_);
  }

  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] bool simulated() const { return simulated_; }

  /// In nanoseconds, as are those below.
  double validation() {
    return least([&] { return cli::nanoseconds_for([&] { validate(engine_); }); });
  }

  /// The time that the calling thread takes to hand out chunks and merge their results.
  double serial_part() {
    double total = 0;
    EngineOptions traced = options_;
    traced.on_trace = [&](const TraceEvent& event) {
      if (event.activity != Activity::read && event.activity != Activity::merge) return;
      total += std::chrono::duration<double, std::nano>(event.end - event.start).count();
    };
    Engine engine(traced);
    return least([&] {
      total = 0;
      validate(engine);
      return total;
    });
  }

  /// With a table of `copies` times the points' size.
  void prepare(std::uint64_t copies) {
    bases_.reset();
    const std::uint64_t bytes = count_ * point_size(goal_group, {.form = Form::uncompressed});
    bases_ = engine_.prepare(*open_points(path_), {.membership = Membership::vouched_unchecked,
                                                   .precompute_bytes = (copies - 1) * bytes});
    if (!scalars_.empty()) return;
    scalars_ = generate_scalars(goal_group, count_);
    sum_ =
        engine_.msm(*open_points(path_), scalars_, {.membership = Membership::vouched_unchecked});
  }

  /// On the bases that were prepared last, with the scalars on the host.
  double msm(unsigned window_bits = 0) {
    return least([&] {
      Bytes sum;
      const double time = cli::nanoseconds_for(
          [&] { sum = engine_.msm(bases_.value(), scalars_, {.window_bits = window_bits}); });
      cli::require_result(sum == sum_, "msm", "prepared bases give another sum than the file");
      return time;
    });
  }

 private:
  void validate(Engine& engine) const {
    cli::check_report(engine.validate(*open_points(path_)), count_, {});
  }

  /// Of three runs after one that warms up.
  [[nodiscard]] double least(const std::function<double()>& run) const {
    const double first = run();
    return simulated_ ? first : std::min({run(), run(), run()});
  }

  EngineOptions options_;
  std::string path_;
  std::size_t count_;
  bool simulated_;
  Engine engine_;
  std::optional<Bases> bases_;
  Bytes scalars_;
  Bytes sum_;
};

void print_goal(const Trial& trial, const std::string& what, double figure, std::string_view unit,
                double limit, bool is_least) {
  const bool met = is_least ? figure >= limit : figure <= limit;
  std::string verdict = met ? "met" : "**missed**";
  if (trial.count() != goal_count) verdict = "not judged at this size";
  print_row(
      {what, cli::with_commas(trial.count()),
       trial.simulated() ? "checked" : cli::concat(cli::with_decimals(figure, 2), " ", unit),
       cli::concat(is_least ? "at least " : "at most ", cli::with_decimals(limit, 0), " ", unit),
       trial.simulated() ? "not judged in a simulator" : verdict});
}

void print_serial_goal(Trial& trial) {
  print_goal(trial, "the serial part of validating a file",
             trial.serial_part() / static_cast<double>(trial.count()), "ns a point",
             most_serial_nanoseconds, false);
}

void print_goal_header() { print_header({"work", "points", "result", "goal", "verdict"}); }

/// Times `work` at each value, and names the best.
void sweep(const Trial& trial, const std::string& name, std::span<const std::size_t> values,
           const std::function<double(std::size_t)>& work) {
  std::pair best{std::numeric_limits<double>::infinity(), std::size_t{0}};
  for (const std::size_t value : values) {
    const double time = work(value);
    best = std::min(best, {time, value});
    print_row({name, cli::with_commas(value),
               trial.simulated() ? "checked" : cli::with_decimals(time / 1e6, 2) + " ms"});
  }
  if (!trial.simulated()) print_row({"**best: " + name + "**", cli::with_commas(best.second), ""});
}

/// The same for a member of `CudaTuning`, which gets its own value back.
template <class Value>
void sweep(const Trial& trial, const std::string& name, Value& constant,
           std::initializer_list<std::size_t> values, const std::function<double()>& work) {
  const Value own = constant;
  sweep(trial, cli::concat(name, " (now ", cli::with_commas(own), ")"), values,
        [&](std::size_t value) {
          constant = static_cast<Value>(value);
          return work();
        });
  constant = own;
}

}  // namespace

void print_goals(unsigned log2n, const std::string& folder) {
  print_goal_header();
  Trial trial(Backend::cuda, log2n, folder);
  print_goal(trial, "validate a file",
             static_cast<double>(trial.count()) / trial.validation() * 1e3, "M points a second",
             least_million_points_a_second, true);
  for (const std::uint64_t copies : {1, 8}) {
    trial.prepare(copies);
    print_goal(trial, copies == 1 ? "msm, prepared bases" : "msm, prepared bases with multiples",
               trial.msm() / 1e6, "ms", most_msm_milliseconds, false);
  }
  print_serial_goal(trial);
}

void print_serial_part(unsigned log2n, const std::string& folder) {
  print_goal_header();
  Trial trial(Backend::cpu, log2n, folder);
  print_serial_goal(trial);
}

void print_tuning(unsigned log2n, const std::string& folder) {
  print_header({"constant", "value", "result"});
  Trial trial(Backend::cuda, log2n, folder);
  trial.prepare(1);
  kernels::CudaTuning& tuning = kernels::cuda_tuning;
  const auto msm = [&] { return trial.msm(); };
  const auto validation = [&] { return trial.validation(); };

  std::vector<std::size_t> windows{0};
  const unsigned widest = std::clamp(log2n, 4U, 23U) - 1;
  for (unsigned less = 0; less < (trial.simulated() ? 1 : 8) && less + 1 < widest; ++less) {
    windows.push_back(widest - less);
  }
  sweep(trial, "msm, window bits (now 0: planned)", windows,
        [&](std::size_t bits) { return trial.msm(static_cast<unsigned>(bits)); });
  sweep(trial, "msm, longest_run", tuning.longest_run, {32, 64, 128, 256, 1024}, msm);
  sweep(trial, "msm, msm_upload", tuning.msm_upload, {1 << 19, 1 << 20, 1 << 21, 1 << 22, 1 << 24},
        msm);
  sweep(trial, "msm, block_threads", tuning.block_threads, {32, 64, 128}, msm);
  sweep(trial, "validate, validation_chunk", tuning.validation_chunk,
        {1 << 19, 1 << 20, 1 << 21, 1 << 22, 1 << 23}, validation);
  sweep(trial, "validate, block_threads", tuning.block_threads, {32, 64, 128}, validation);
}

}  // namespace pointmill::bench
