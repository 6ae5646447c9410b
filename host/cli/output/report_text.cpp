#include "host/cli/output/report_text.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "host/cli/output/text.hpp"

namespace pointmill::cli {
namespace {

std::string_view what_holds(Check check) {
  switch (check) {
    case Check::points:
      return "each point is well formed, on the curve and in the subgroup";
    case Check::known_secret:
      return "the secrets are not ones that anybody knows, such as tau = 1";
    case Check::consistency:
      return "the parts of the file agree with each other";
    case Check::powers:
      return "the points are successive powers of one secret";
    case Check::lagrange:
      return "the Lagrange form belongs to those powers";
    case Check::contributions:
      return "each contribution is proved, and the chain ends at this file";
    case Check::circuit:
      return "the key comes from the files given as --circuit and --setup";
  }
  return "";
}

std::string section_table(const Report& report) {
  std::vector<Row> rows{{"section", "group", "points", "infinities", "invalid"}};
  for (const SectionReport& each : report.sections) {
    rows.push_back({each.section.name.empty() ? "-" : printable(each.section.name),
                    std::string(to_string(each.section.group)), with_commas(each.count),
                    with_commas(each.infinity_count), with_commas(each.invalid_count)});
  }
  return table("llrrr", rows);
}

std::string contribution_table(const std::vector<Contribution>& contributions) {
  if (contributions.empty()) return "";
  // The name comes last, where it cannot pass for another column.
  std::vector<Row> rows{{"", "hash", "contribution"}};
  for (const Contribution& each : contributions) {
    rows.push_back({std::to_string(rows.size()), each.hash,
                    concat(each.beacon ? "beacon " : "", "\"", printable(each.name), "\"")});
  }
  return table("rll", rows);
}

std::string as_ether(std::uint64_t gwei) {
  constexpr std::uint64_t one = 1'000'000'000;
  std::string fraction = "." + std::to_string(one + (gwei % one)).substr(1);
  fraction.erase(fraction.find_last_not_of(".0") + 1);
  return concat(with_commas(gwei / one), fraction, " ETH");
}

std::string deposit_table(const std::vector<Deposit>& deposits) {
  if (deposits.empty()) return "";
  std::vector<Row> rows{{"deposit", "public key", "network", "amount", "withdrawal address"}};
  for (const Deposit& each : deposits) {
    rows.push_back({std::to_string(rows.size() - 1),
                    printable(each.public_key.substr(0, 16)) + "...", printable(each.network),
                    as_ether(each.amount_gwei),
                    each.withdrawal_address.empty() ? "none: the credentials name a BLS key"
                                                    : printable(each.withdrawal_address)});
  }
  return table("rllrl", rows);
}

std::string problem_lines(const std::vector<Problem>& problems) {
  constexpr std::size_t most_problems = 20;
  std::string text;
  for (const Problem& each : std::span(problems).first(std::min(problems.size(), most_problems))) {
    text +=
        concat("  ", to_string(each.check), each.section.empty() ? "" : ", ",
               printable(each.section), each.index ? ", index " + std::to_string(*each.index) : "",
               ": ", printable(each.message), "\n");
  }
  if (problems.size() <= most_problems) return text;
  return concat(text, "  and ", with_commas(problems.size() - most_problems),
                " more; --json lists them all\n");
}

std::string check_table(const Report& report) {
  std::vector<Row> rows{{"check", "result", "meaning"}};
  const auto add = [&](Check check, const char* result) {
    rows.push_back({std::string(to_string(check)), result, std::string(what_holds(check))});
  };
  for (const Check check : report.checks) {
    const bool failed = std::ranges::count(report.problems, check, &Problem::check) != 0 ||
                        (check == Check::points && report.invalid_count != 0);
    add(check, failed ? "FAILED" : "passed");
  }
  for (const Check check : report.not_checked) add(check, "not checked");
  return table("lll", rows);
}

std::string closing_lines(const Report& report) {
  // Rounded towards the weaker claim.
  const double bits = std::floor(-report.error_log2 * 10) / 10;
  std::string text = concat(
      "Method ", to_string(report.method), " on ", report.backend, ": ",
      std::isinf(bits) ? "every test was exact"
                       : "a fault is missed with probability at most 2^-" + with_decimals(bits, 1),
      ".\n");
  for (const std::string& note : report.notes) text += printable(note) + "\n";
  return text;
}

}  // namespace

std::string report_text(const Report& report, const Findings& findings) {
  std::vector<std::string> paragraphs{section_table(report),
                                      contribution_table(report.contributions),
                                      deposit_table(report.deposits),
                                      findings.first_few(report) + problem_lines(report.problems),
                                      check_table(report),
                                      closing_lines(report)};
  std::erase(paragraphs, "");
  return join(paragraphs, "\n");
}

}  // namespace pointmill::cli
