// The bad items that a check finds, and its report as JSON.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "host/cli/output/json.hpp"
#include "pointmill/options.hpp"
#include "pointmill/report.hpp"

namespace pointmill::cli {

/// Holds the first few bad points and, under --json, spools them all.
class Findings {
 public:
  explicit Findings(bool json) : json_(json) {}

  /// `checks`, with its bad points sent here.
  [[nodiscard]] Checks collect(Checks checks);
  void add(const InvalidPoint& point, const Section& section);

  /// A line for each of the first few, and one that counts the rest.
  [[nodiscard]] std::string first_few(const Report& report) const;
  /// All of them, under --json.
  [[nodiscard]] const LongArray& all() const { return all_; }

  /// The report as JSON, with `details` in it.
  void write_report(const TextSink& sink, const Report& report, const Json& details) const;
  /// The same on a line of standard output.
  void print_report(const Report& report, const Json& details) const;

 private:
  bool json_;
  std::vector<std::string> first_lines_;
  LongArray all_;
};

/// "  SECTION, index 17, line 20: REASON (what it means)", and a line end.
std::string as_line(const InvalidPoint& point, const Section& section);

/// "NAME: 2 of 8,257 points are invalid", or that none is, or that the structure is at fault.
/// It is `printable`.
std::string verdict(const std::string& name, const Report& report, std::string_view noun = "point");

}  // namespace pointmill::cli
