#include "host/jobs/verify/structure.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <utility>

#include "host/jobs/arguments.hpp"
#include "host/jobs/verify/ceremony/chain.hpp"
#include "host/jobs/verify/circuit_check.hpp"
#include "host/jobs/verify/key_check.hpp"
#include "host/jobs/verify/pairings/deposits.hpp"
#include "host/jobs/verify/setup_check.hpp"
#include "pointmill/error.hpp"

namespace pointmill::jobs {
namespace {

/// Those beside `Check::points`.
std::vector<Check> applicable_checks(const formats::Structure& structure) {
  if (structure.presumed) return {Check::powers};
  if (!structure.deposits.empty()) return {Check::consistency};
  const bool is_setup = !structure.powers.empty() || !structure.lagrange.empty();
  const bool compares = !structure.twins.empty() || !structure.generators.empty();
  const std::pair<Check, bool> table[] = {
      {Check::known_secret, is_setup || structure.tau_g2 || structure.delta_g2},
      {Check::consistency, structure.reader_checks || !structure.lines.empty() ||
                               structure.pairing_value || (compares && structure.powers.empty())},
      {Check::powers, !structure.powers.empty()},
      {Check::lagrange, !structure.lagrange.empty()},
      {Check::contributions, structure.ceremony.has_value()},
      {Check::circuit, structure.delta_g2.has_value()}};
  std::vector<Check> checks;
  for (const auto& [check, applies] : table) {
    if (applies) checks.push_back(check);
  }
  return checks;
}

bool is_snarkjs_key(const formats::Structure& structure) {
  return structure.ceremony && structure.ceremony->of_key;
}

void require_options_apply(const StructureOptions& options, const formats::Structure& structure,
                           const std::string& name) {
  const auto refuse = [&](const std::string& cause) {
    throw Error(ErrorKind::usage, name + cause);
  };
  if (options.circuit.empty() != options.setup.empty())
    refuse(": --circuit and --setup go together");
  if (options.points_only && !(options.circuit.empty() && options.tau_g2.empty())) {
    refuse(": --points-only leaves no use for --circuit, --setup or --tau-g2");
  }
  if (!options.circuit.empty() && !is_snarkjs_key(structure)) {
    refuse(": --circuit and --setup are for a whole Groth16 .zkey");
  }
  if (!options.tau_g2.empty() && structure.powers.empty()) {
    refuse(": --tau-g2 is for a whole file of powers, which starts with the generator of G1");
  }
}

void require_rereadable(const StructureOptions& options) {
  for (const std::string& path : {options.circuit, options.setup}) {
    std::error_code ignored;  // A missing file is reported when it is opened.
    if (path != "-" && !std::filesystem::is_other(path, ignored)) continue;
    throw Error(ErrorKind::usage, (path == "-" ? "standard input" : path) +
                                      ": so many soundness bits need two readings of the circuit "
                                      "and the setup, so these cannot be pipes");
  }
}

/// The pass over the points, with every check that needs sums.
Report inspect(Inspection& inspection, PointQueue& queue) {
  const bool has_circuit = !inspection.options.structure.circuit.empty();
  if (!has_circuit) inspection.skip(Check::circuit);
  if (has_circuit && inspection.rounds() > 1) require_rereadable(inspection.options.structure);
  if (is_snarkjs_key(inspection.structure)) {
    inspection.note("The circuit hash is taken as written.");
    if (!has_circuit) {
      inspection.note("Give --circuit and --setup to check that the key comes from your circuit.");
    }
  }
  const std::optional<Point> tau_g2 = check_setup_points(inspection);
  check_key_points(inspection);
  check_contributions(inspection);

  Report report;
  for (unsigned round = 0; round < inspection.rounds(); ++round) {
    WeightedSums sums(inspection.context);
    std::vector conclusions{plan_setup_check(inspection, tau_g2, sums),
                            plan_twins_check(inspection, sums),
                            plan_last_challenge_check(inspection, sums)};
    if (has_circuit) conclusions.push_back(plan_circuit_check(inspection, sums));
    if (round == 0) {
      report = run_pass(inspection.context, queue, sums.pass(inspection.options.checks)).report;
    } else {
      sums.compute(inspection.file, inspection.bits_of_round());
    }
    if (report.invalid_count != 0) {
      inspection.skipped.merge(inspection.need_all_points);
      inspection.note("Some checks need every point to be valid.");
      break;
    }
    for (const Conclusion& conclusion : conclusions) conclusion();
    if (!inspection.findings.problems.empty()) break;
  }
  const double error_log2 = -static_cast<double>(inspection.bits_of_round() * inspection.rounds());
  // The setup of a circuit is read in up to 16 passes, each with the bound of a round.
  report.error_log2 =
      std::log2(std::exp2(report.error_log2) + std::exp2(error_log2 + (has_circuit ? 5 : 0)));
  return report;
}

}  // namespace

Report validate_with_structure(Context& context, PointSource& source,
                               const ValidateOptions& options) {
  static const formats::Structure none;
  const auto* const file = dynamic_cast<const formats::StructuredFile*>(&source);
  const formats::Structure& structure = file != nullptr ? file->structure() : none;
  require_valid(options.checks);
  require_options_apply(options.structure, structure, source.name());
  const bool guessed = structure.presumed && options.structure.tau_g2.empty();
  std::vector<Check> applicable = applicable_checks(structure);
  if (structure.presumed && !guessed) applicable.insert(applicable.begin(), Check::known_secret);
  PointQueue queue = queue_points(context, source, Sections::any);
  if (applicable.empty() || guessed || options.structure.points_only) {
    Report report =
        run_pass(context, queue, {.checks = options.checks, .is_validation = true}).report;
    source.require_unchanged();
    report.not_checked = applicable;
    report.notes = structure.notes;
    if (guessed) report.notes = {"If these points are powers of tau, --tau-g2 FILE checks that."};
    return report;
  }

  if (!structure.deposits.empty()) {
    return validate_deposits(context, queue, structure.deposits, options.checks);
  }

  Inspection inspection(context, *file, structure, options);
  Report report = inspect(inspection, queue);
  source.require_unchanged();
  report.problems = std::move(inspection.findings.problems);
  report.problems.insert(report.problems.end(), structure.problems.begin(),
                         structure.problems.end());
  std::ranges::stable_sort(report.problems, {}, &Problem::check);
  report.notes = std::move(inspection.findings.notes);
  report.notes.insert(report.notes.end(), structure.notes.begin(), structure.notes.end());
  report.contributions = std::move(inspection.findings.contributions);
  for (const Check check : applicable) {
    const bool ran = !inspection.skipped.contains(check) ||
                     std::ranges::count(report.problems, check, &Problem::check) != 0;
    (ran ? report.checks : report.not_checked).push_back(check);
  }
  return report;
}

}  // namespace pointmill::jobs

std::vector<pointmill::Check> pointmill::structure_checks(const PointFile& file) {
  const auto* const structured = dynamic_cast<const formats::StructuredFile*>(&file);
  return structured != nullptr ? jobs::applicable_checks(structured->structure())
                               : std::vector<Check>{};
}
