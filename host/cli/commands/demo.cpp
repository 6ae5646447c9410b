// pointmill demo: the whole pipeline, each step on the output of the one before.
#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "host/cli/bench/result_checks.hpp"
#include "host/cli/bench/timing.hpp"
#include "host/cli/commands/table.hpp"
#include "host/cli/output/json.hpp"

namespace pointmill::cli {
namespace {

constexpr unsigned log2n_for_g1 = 14;
constexpr unsigned log2n_for_g2 = 12;

struct Step {
  Group group;
  std::string_view operation;
  std::size_t count;
  std::string backend;
  double nanoseconds_per_item;
  std::string check;
};

void run_pipeline(Engine& engine, Group group, std::size_t count, std::vector<Step>& steps) {
  const auto timed = [&](std::string_view operation, const std::string& check, const auto& work) {
    const double time = nanoseconds_for(work) / static_cast<double>(count);
    steps.push_back({group, operation, count, std::string(engine.backend()), time, check});
  };

  const Messages messages(count);
  const HashOptions hashing{.dst = "POINTMILL-DEMO"};
  Bytes points;
  timed("hash", "a sample equals the scalar back end's",
        [&] { points = engine.hash(group, messages.views(), hashing); });
  check_hashes(group, messages, hashing, points);

  if (!info(group).schemes.empty()) {
    Bytes strings;
    Bytes decoded;
    timed("encode", concat(std::to_string(string_size(group)), "-byte strings, decoded below"),
          [&] { strings = engine.encode(group, points); });
    timed("decode", "the points came back", [&] { decoded = engine.decode(group, strings); });
    check_round_trip(group, {}, points, decoded);
  }

  Bytes damaged = points;
  const auto planted = plant_bad_points(engine, group, {}, damaged);
  Report report;
  timed("validate", "found exactly the " + counted(planted.size(), "planted bad point"),
        [&] { report = engine.validate(group, damaged); });
  check_report(report, count, planted);

  if (!info(group).has_msm) return;
  const MsmOptions summing{.format = {.form = Form::uncompressed},
                           .membership = Membership::vouched_unchecked};
  const Bytes bases = engine.convert(group, points, {.output = summing.format});
  const Bytes scalars = generate_scalars(group, count);
  Bytes sum;
  timed("msm", "equals the sum of its two parts",
        [&] { sum = engine.msm(group, bases, scalars, summing); });
  check_sums(engine, group, bases, scalars, summing, sum);
}

void print_steps_as_json(const std::vector<Step>& steps, unsigned threads) {
  Json results = Json::array();
  for (const Step& step : steps) {
    results.push_back({{"op", step.operation},
                       {"group", to_string(step.group)},
                       {"n", step.count},
                       {"backend", step.backend},
                       {"threads", threads},
                       {"ns_per_item", step.nanoseconds_per_item},
                       {"simulated", is_simulated(step.backend)},
                       {"check", step.check}});
  }
  print_json({{"results", results}});
}

void print_steps(const std::vector<Step>& steps, unsigned threads) {
  std::vector<Row> rows{{"group", "step", "items", "back end", "us/item", "items/s", "check"}};
  for (const Step& step : steps) {
    rows.push_back({std::string(to_string(step.group)), std::string(step.operation),
                    with_commas(step.count), step.backend,
                    as_microseconds(step.nanoseconds_per_item), as_rate(step.nanoseconds_per_item),
                    step.check});
  }
  const bool simulated = std::ranges::any_of(steps, is_simulated, &Step::backend);
  print(
      concat("Messages are hashed to points, which are encoded, decoded, validated and summed.\n\n",
             table("llrlrrl", rows), "\nEvery check passed. Each step ran once, on up to ",
             counted(threads, "thread"), "; `pointmill bench` gives steadier figures.\n",
             simulated ? simulator_warning : ""));
}

class DemoCommand : public Command {
 public:
  explicit DemoCommand(CLI::App& app) {
    add_examples(app, {"demo", "demo --backend scalar --log2n 10"});
    add_number(app, "--log2n", "K", "Work on 2^K items. Default: 14 for G1 and 12 for G2", log2n_,
               0U, 30U);
    add_group(app, group_, "both of BLS12-381");
  }

  ExitCode run(Session& session) override {
    std::vector<Group> chosen{group_.value_or(Group::bls12_381_g1)};
    if (!group_ && info(Group::bls12_381_g2).built) chosen.push_back(Group::bls12_381_g2);
    Engine engine(session.engine_options());
    std::vector<Step> steps;
    for (const Group group : chosen) {
      const unsigned log2n = log2n_.value_or(info(group).degree == 1 ? log2n_for_g1 : log2n_for_g2);
      run_pipeline(engine, group, std::size_t{1} << log2n, steps);
    }
    session.end_work();
    (session.json() ? print_steps_as_json : print_steps)(steps, engine.threads());
    return ExitCode::done;
  }

 private:
  std::optional<unsigned> log2n_;
  std::optional<Group> group_;
};

}  // namespace

std::unique_ptr<Command> declare_demo(CLI::App& app) { return std::make_unique<DemoCommand>(app); }

}  // namespace pointmill::cli
