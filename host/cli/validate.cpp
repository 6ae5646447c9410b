// pointmill validate.
#include <cmath>
#include <string>
#include <vector>

#include "host/cli/commands.hpp"
#include "host/cli/findings.hpp"
#include "host/cli/point_input.hpp"
#include "host/cli/progress.hpp"
#include "host/cli/text.hpp"

namespace pointmill::cli {
namespace {

constexpr std::string_view limits =
    "Valid points do not prove that a setup is honestly structured.";

std::string section_table(const Report& report) {
  std::vector<Row> rows{{"section", "group", "points", "infinities", "invalid"}};
  for (const SectionReport& each : report.sections) {
    rows.push_back({each.section.name.empty() ? "-" : each.section.name,
                    std::string(to_string(each.section.group)), with_commas(each.count),
                    with_commas(each.infinity_count), with_commas(each.invalid_count)});
  }
  return table("llrrr", rows);
}

std::string test_line(const Report& report) {
  // Rounded towards the weaker claim.
  const double bits = std::floor(-report.error_log2 * 10) / 10;
  return concat("Method ", to_string(report.method), " on ", report.backend, ": ",
                std::isinf(bits)
                    ? "every point was tested exactly"
                    : "a bad point is missed with probability at most 2^-" + with_decimals(bits, 1),
                ".\n");
}

}  // namespace

ExitCode run_validate(const Options& options) {
  WatchedEngine engine(options);
  PointInput input(options, PointInput::Sections::any);
  Findings findings(options.json);
  Report report;
  input.read([&](PointFile& points) {
    report = engine->validate(points, {.checks = findings.collect(options.input.checks)});
  });
  engine.end_work();

  const std::string suggestion = input.suggestion(report);
  if (options.json) {
    Json::Members details{{"file", input.name()}, {"format", input.kind()}};
    if (report.valid()) details.emplace_back("note", limits);
    if (!suggestion.empty()) details.emplace_back("suggestion", suggestion);
    findings.print_report(report, details);
  } else {
    print(concat(verdict(input.name(), report), " (", input.kind(), ")\n\n", section_table(report),
                 "\n", report.valid() ? "" : findings.first_few(report) + "\n", test_line(report),
                 report.valid() ? concat(limits, "\n") : "",
                 suggestion.empty() ? "" : suggestion + "\n"));
  }
  return report.valid() ? ExitCode::done : ExitCode::invalid_points;
}

}  // namespace pointmill::cli
