// The commands that need a list of valid points: convert, encode and msm.
#include <functional>
#include <string>

#include "host/cli/commands.hpp"
#include "host/cli/findings.hpp"
#include "host/cli/items.hpp"
#include "host/cli/point_input.hpp"
#include "pointmill/error.hpp"

namespace pointmill::cli {
namespace {

struct Job {
  WatchedEngine& engine;
  PointFile& points;
  Checks checks;
  ItemWriter& items;
};

void report_invalid(const Report& report, const PointInput& input, const Findings& findings,
                    bool json) {
  const std::string message = verdict(input.name(), report) + ", so there is no result";
  const std::string suggestion = input.suggestion(report);
  tell(message);
  print_aside(findings.first_few(report));
  if (!suggestion.empty()) print_aside(suggestion + "\n");
  if (!json) return;
  Json::Members details{{"error", message}, {"file", input.name()}, {"format", input.kind()}};
  if (!suggestion.empty()) details.emplace_back("suggestion", suggestion);
  findings.print_report(report, details);
}

/// `work` writes the items, and returns its details for --json.
ExitCode run_on_points(const Options& options, const std::function<Json::Members(Job&)>& work) {
  WatchedEngine engine(options);
  PointInput input(options, PointInput::Sections::one);
  Findings findings(options.json);
  ItemWriter items(options.output, options.json);
  try {
    input.read([&](PointFile& points) {
      const Group group = points.group();
      Job job{engine, points, findings.collect(options.input.checks), items};
      items.deliver(engine, group, work(job));
    });
  } catch (const InvalidPoints& invalid) {
    engine.end_work();
    report_invalid(invalid.report(), input, findings, options.json);
    return ExitCode::invalid_points;
  }
  return ExitCode::done;
}

/// Only under a memory limit do the scalars stay on disk, for which text needs room in TMPDIR.
Bytes sum_points(const Options& options, Job& job) {
  ScalarFileOptions reading = options.msm.scalars;
  reading.group = job.points.group();
  MsmOptions summing{.checks = job.checks,
                     .membership = options.input.membership,
                     .sums = {.scalars = {.bit_reverse = options.msm.bit_reverse},
                              .output = options.output.format,
                              .batch = options.msm.batch,
                              .window_bits = options.msm.window_bits}};
  if (options.engine.memory_limit != 0) {
    return job.engine->msm(job.points, *open_scalars(options.msm.scalars_path, reading), summing);
  }
  const ScalarFile scalars = read_scalars(options.msm.scalars_path, reading);
  summing.sums.scalars.format = scalars.format;
  return job.engine->msm(job.points, scalars.bytes, summing);
}

}  // namespace

ExitCode run_convert(const Options& options) {
  return run_on_points(options, [&](Job& job) {
    auto details = describe(job.points.group(), options.output.format);
    job.engine->convert(job.points, job.items.sink(),
                        {.output = options.output.format,
                         .checks = job.checks,
                         .membership = options.input.membership});
    return details;
  });
}

ExitCode run_encode(const Options& options) {
  return run_on_points(options, [&](Job& job) {
    const Scheme scheme = options.scheme_or_default();
    job.engine->encode(
        job.points, job.items.sink(),
        {.checks = job.checks, .membership = options.input.membership, .scheme = scheme});
    return Json::Members{{"scheme", to_string(scheme)}};
  });
}

ExitCode run_msm(const Options& options) {
  if (options.input.path == "-" && options.msm.scalars_path == "-") {
    throw Error(ErrorKind::usage, "--points and --scalars cannot both be standard input");
  }
  return run_on_points(options, [&](Job& job) {
    const Group group = job.points.group();
    auto details = describe(group, options.output.format);
    job.items.write(sum_points(options, job), point_size(group, options.output.format));
    return details;
  });
}

}  // namespace pointmill::cli
