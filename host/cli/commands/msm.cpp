// pointmill msm.
#include "host/cli/commands/point_command.hpp"
#include "host/cli/commands/table.hpp"

namespace pointmill::cli {
namespace {

class MsmCommand : public PointCommand {
 public:
  explicit MsmCommand(CLI::App& app) {
    add_examples(app, {"msm --points points.hex --scalars scalars.hex",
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
    const Group group = work.points.group();
    const Json details = describe(group, options_.sums.output);
    scalars_.group = group;
    options_.checks = work.findings.collect(options_.checks);
    const Bytes sums =
        work.session.engine().msm(work.points, *open_scalars(scalars_path_, scalars_), options_);
    work.items.write(sums, point_size(group, options_.sums.output));
    work.items.deliver(group, details);
  }

  std::string scalars_path_;
  ScalarFileOptions scalars_;
  MsmOptions options_;
};

}  // namespace

std::unique_ptr<Command> declare_msm(CLI::App& app) { return std::make_unique<MsmCommand>(app); }

}  // namespace pointmill::cli
