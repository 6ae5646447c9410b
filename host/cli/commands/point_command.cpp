#include "host/cli/commands/point_command.hpp"

#include "host/cli/commands/point_input.hpp"

namespace pointmill::cli {
namespace {

void report_invalid(const Report& report, const PointInput& input, const Findings& findings,
                    bool json) {
  const std::string message = verdict(input.name(), report) + ", so there is no result";
  const std::string suggestion = input.suggestion(report);
  tell(message);
  print_aside(findings.first_few(report));
  if (!suggestion.empty()) print_aside(suggestion + "\n");
  if (!json) return;
  Json details{{"error", message}, {"file", input.name()}, {"format", input.kind()}};
  if (!suggestion.empty()) details["suggestion"] = suggestion;
  findings.print_report(report, details);
}

}  // namespace

void PointCommand::add_point_options(CLI::App& app, Checks& checks, Membership& membership) {
  reading.single_section = true;
  reading.points_only = true;
  add_point_reading(app, reading);
  add_checks(app, checks, reading);
  add_switch(app, "--no-validate", "Skip the subgroup test: you vouch for the points", membership,
             Membership::vouched_unchecked);
}

ExitCode PointCommand::run(Session& session) {
  session.engine();  // A missing back end is refused before any file is opened.
  prepare();
  PointInput input(path, reading);
  Findings findings(session.json());
  ItemWriter items(session, output);
  try {
    input.read([&](PointFile& points) { use({session, input, points, findings, items}); });
  } catch (const InvalidPoints& invalid) {
    session.end_work();
    report_invalid(invalid.report(), input, findings, session.json());
    return ExitCode::invalid;
  }
  return ExitCode::done;
}

}  // namespace pointmill::cli
