// pointmill validate.
#include <algorithm>
#include <string>
#include <vector>

#include "host/cli/commands/point_input.hpp"
#include "host/cli/commands/table.hpp"
#include "host/cli/output/report_text.hpp"

namespace pointmill::cli {
namespace {

/// The reader finds the structure even under --points-only, so that the report can say what was not
/// checked. On a pipe that would take a copy.
PointFileOptions for_path(PointFileOptions reading, const std::string& path,
                          const ValidateOptions& options) {
  reading.points_only = options.structure.points_only && !can_reopen(path);
  return reading;
}

/// One file, validated.
struct CheckedFile {
  CheckedFile(Session& session, const std::string& path, const PointFileOptions& reading,
              ValidateOptions options)
      : input(path, for_path(reading, path, options)), findings(session.json()) {
    options.checks = findings.collect(options.checks);
    input.read([&](PointFile& points) { report = session.engine().validate(points, options); },
               !options.structure.tau_g2.empty());
    suggestion = input.suggestion(report);
    if (!reading.section.empty()) note_rest_unchecked(path, reading);
  }

  void note_rest_unchecked(const std::string& path, PointFileOptions whole) {
    whole.section.clear();
    if (can_reopen(path)) report.not_checked = structure_checks(*open_points(path, whole));
    report.notes.emplace_back("--section leaves out the other sections, and the file's structure.");
  }

  [[nodiscard]] ExitCode code() const {
    return report.valid() ? ExitCode::done : ExitCode::invalid;
  }

  [[nodiscard]] std::string text() const {
    return concat(verdict(input.name(), report), " (", printable(input.kind()), ")\n\n",
                  report_text(report, findings), suggestion.empty() ? "" : suggestion + "\n");
  }

  [[nodiscard]] Json details() const {
    Json object{{"file", input.name()}, {"format", input.kind()}};
    if (!suggestion.empty()) object["suggestion"] = suggestion;
    return object;
  }

  PointInput input;
  Findings findings;
  Report report;
  std::string suggestion;
};

class ValidateCommand : public Command {
 public:
  explicit ValidateCommand(CLI::App& app) {
    add_examples(app, {"validate trusted_setup.txt", "validate keys.csv --reject-duplicates",
                       "validate circuit.zkey --circuit circuit.r1cs --setup powers.ptau",
                       "validate *.ptau --json"});
    add_inputs(app, "FILE", "Lists of points, setups, keys or deposits", paths_)->required();
    add_point_reading(app, reading_);
    add_checks(app, options_.checks, reading_);

    StructureOptions& structure = options_.structure;
    heading(app, "STRUCTURE");
    CLI::Option* points_only =
        add_switch(app, "--points-only", "Stop after the points", structure.points_only);
    CLI::Option* circuit = add_input(
        app, "--circuit", "The .r1cs that a Groth16 .zkey should come from", structure.circuit);
    CLI::Option* setup =
        add_input(app, "--setup", "The prepared .ptau that it should come from", structure.setup);
    CLI::Option* tau_g2 =
        add_input(app, "--tau-g2", "tau in G2, for a file of powers in G1", structure.tau_g2);
    circuit->needs(setup);
    setup->needs(circuit);
    points_only->excludes(circuit)->excludes(tau_g2);
    add_number(app, "--beacon-limit", "K", "Refuse a beacon of over 2^K iterations. Default: 32",
               structure.beacon_limit, 0U, 63U);
  }

  ExitCode run(Session& session) override {
    session.engine();  // A missing back end is no fault of a file.
    if (paths_.size() > 1) return check_several(session);
    const CheckedFile file(session, paths_.front(), reading_, options_);
    session.end_work();
    if (session.json()) {
      file.findings.print_report(file.report, file.details());
    } else {
      print(file.text());
    }
    return file.code();
  }

 private:
  /// Adds the file's report to `reports`, or prints it. A file that cannot be read is a finding
  /// like any other, and does not stop the rest.
  ExitCode check_one(Session& session, const std::string& path, LongArray& reports) const {
    std::optional<CheckedFile> file;
    try {
      file.emplace(session, path, reading_, options_);
    } catch (const Error& error) {
      session.erase_bar();
      tell(error.what());
      if (session.json()) reports.add({{"valid", false}, {"file", path}, {"error", error.what()}});
      return exit_code(error.kind());
    }
    session.erase_bar();
    if (session.json()) {
      file->findings.write_report(reports.add_pieces(), file->report, file->details());
    } else {
      print(file->text() + "\n");
    }
    return file->code();
  }

  ExitCode check_several(Session& session) const {
    LongArray reports;
    std::vector<Row> summary;
    std::size_t valid = 0;
    ExitCode worst = ExitCode::done;
    for (const std::string& path : paths_) {
      const ExitCode code = check_one(session, path, reports);
      constexpr const char* results[] = {"valid", "INVALID", "NOT CHECKED", "NOT CHECKED"};
      summary.push_back({results[static_cast<std::size_t>(code)], printable(path)});
      valid += code == ExitCode::done ? 1 : 0;
      worst = std::max(worst, code);
    }
    session.end_work();
    if (session.json()) {
      print_json({{"valid", worst == ExitCode::done}}, {{"files", &reports}});
    } else {
      print(concat(with_commas(valid), " of ", counted(paths_.size(), "file"),
                   valid == 1 ? " is" : " are", " valid\n\n", table("ll", summary)));
    }
    return worst;
  }

  std::vector<std::string> paths_;
  PointFileOptions reading_;
  ValidateOptions options_;
};

}  // namespace

std::unique_ptr<Command> declare_validate(CLI::App& app) {
  return std::make_unique<ValidateCommand>(app);
}

}  // namespace pointmill::cli
