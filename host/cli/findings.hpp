// The bad points that validation finds, and how they are shown.
#pragma once

#include <string>
#include <vector>

#include "host/cli/json.hpp"
#include "host/cli/spool.hpp"
#include "pointmill/options.hpp"
#include "pointmill/report.hpp"

namespace pointmill::cli {

/// Holds the first few bad points and, under --json, spools them all.
class Findings {
 public:
  explicit Findings(bool json) : json_(json) {}

  /// `checks`, with its bad points sent here.
  [[nodiscard]] Checks collect(Checks checks);

  /// A line for each of the first few, and one that counts the rest.
  [[nodiscard]] std::string first_few(const Report& report) const;

  /// Prints the report as JSON, with `details` in it.
  void print_report(const Report& report, const Json::Members& details) const;

 private:
  void add(const InvalidPoint& point, const Section& section);

  bool json_;
  std::vector<std::string> first_lines_;
  Spool all_;
};

/// "NAME: 2 of 8,257 points are invalid", or that none is.
std::string verdict(const std::string& name, const Report& report);

/// The subgroup test that was run and its proven bound, for --json.
Json::Members describe_test(const Report& report);

}  // namespace pointmill::cli
