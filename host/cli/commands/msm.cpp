// pointmill msm.
#include "host/cli/commands/point_command.hpp"
#include "host/cli/commands/table.hpp"

namespace pointmill::cli {
namespace {

class MsmCommand : public PointCommand {
 public:
  explicit MsmCommand(CLI::App& app) {
    add_examples(app,
                 {"msm --points points.hex --scalars scalars.hex",
                  "msm --points key.zkey --section C --scalars witness.wtns --scalar-range 2:"});
    add_input(app, "--points", "Points", path)->required();
    add_input(app, "--scalars", "Scalars: raw, lines of hex or decimal, a JSON list or a .wtns",
              scalars_path_)
        ->required();
    add_parsed(app, "--point-range", "A:B", "Use points A to B-1; either end is optional",
               reading.range, parse_range);
    add_parsed(app, "--scalar-range", "A:B", "The same for scalars", scalars_.range, parse_range);
    add_scalar_reading(app, scalars_);
    add_switch(app, "--bit-reverse", "Permute the scalars, as an EIP-4844 blob needs",
               options_.sums.scalars.bit_reverse);
    add_sums(app, options_.sums);
    add_point_options(app, options_.checks, options_.membership);
    add_items_output(app, output);
    add_point_writing(app, options_.sums.output, ReadsPoints::yes);
  }

 private:
  void use(const Work& work) override {
    Engine& engine = work.session.engine();
    const Group group = work.points.group();
    const Json details = describe(group, options_.sums.output);
    scalars_.group = group;
    // They may be a witness, so only a memory limit sends them to a temporary file.
    if (engine.memory_limit() == 0) scalars_.held_bytes = UINT64_MAX;
    const auto scalars = open_scalars(scalars_path_, scalars_);
    refuse_whole_witness(work.points, scalars->size());
    options_.checks = work.findings.collect(options_.checks);
    work.items.write(engine.msm(work.points, *scalars, options_),
                     point_size(group, options_.sums.output));
    work.items.deliver(group, details);
  }

  /// A Groth16 key's section C has no points for the constant and the public inputs. Section IC
  /// has those.
  void refuse_whole_witness(const PointFile& points, std::uint64_t scalar_count) const {
    if (reading.section != "C" || reading.range || scalars_.range || options_.sums.batch != 1)
      return;
    const std::uint64_t count = points.size_hint().value_or(scalar_count);
    if (scalar_count <= count) return;
    if (can_reopen(path)) {
      PointFileOptions inputs = reading;
      inputs.section = "IC";
      if (open_points(path, inputs)->size_hint() != scalar_count - count) return;
    }
    throw Error(ErrorKind::input,
                concat(points.name(), ": section C has ", counted(count, "point"),
                       " but there are ", counted(scalar_count, "scalar"),
                       ". It leaves out the constant and the public inputs: add --scalar-range ",
                       std::to_string(scalar_count - count), ":"));
  }

  std::string scalars_path_;
  ScalarFileOptions scalars_;
  MsmOptions options_;
};

}  // namespace

std::unique_ptr<Command> declare_msm(CLI::App& app) { return std::make_unique<MsmCommand>(app); }

}  // namespace pointmill::cli
