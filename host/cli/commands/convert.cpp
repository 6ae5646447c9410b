// pointmill convert.
#include "host/cli/commands/point_command.hpp"
#include "host/cli/commands/table.hpp"

namespace pointmill::cli {
namespace {

class ConvertCommand : public PointCommand {
 public:
  explicit ConvertCommand(CLI::App& app) {
    add_examples(app,
                 {"convert points.hex --to-encoding evm",
                  "convert keys.csv --drop-invalid --reject-duplicates -o keys.hex",
                  "convert powers.ptau --section tau_g1 --to-uncompressed --binary -o tau.bin"});
    add_input(app, "FILE", "Points", path)->required();
    add_point_options(app, options_.checks, options_.membership);
    add_switch(app, "--drop-invalid", "Leave out the invalid points, and list them",
               options_.drop_invalid);
    add_items_output(app, output, Content::ordinary, NamedFile::Role::items_in_place);
    add_point_writing(app, options_.output, ReadsPoints::yes);
  }

 private:
  /// Whether converting the output back gives all that the input holds.
  [[nodiscard]] bool is_reversible(const PointFile& points) const {
    if (!points.is_plain_list() || options_.drop_invalid) return false;
    // Curve25519's compressed points have no sign.
    if (points.group() != Group::curve25519 || options_.output.form != Form::compressed)
      return true;
    const auto block = can_reopen(path) ? open_points(path, reading)->next(1) : std::nullopt;
    return block && block->format.form == Form::compressed;
  }

  /// Under the wrong group or encoding, sound points would be dropped and the rest misread.
  void refuse_misreading(const Work& work, std::uint64_t dropped_count) const {
    if (reading.encoding != Encoding::standard) return;
    Report report;
    report.count = work.items.count() + dropped_count;
    report.invalid_count = dropped_count;
    const std::string suggestion = work.input.suggestion(report);
    if (suggestion.empty()) return;
    throw Error(ErrorKind::usage,
                concat(verdict(work.points.name(), report), " as ", to_string(work.points.group()),
                       ". ", suggestion, "; to drop them all the same, name an --encoding"));
  }

  void use(const Work& work) override {
    if (!forced() && !is_reversible(work.points)) {
      guard_input({"FILE", &path, NamedFile::Role::input},
                  {"-o", &output.path, NamedFile::Role::items});
    }
    const Group group = work.points.group();
    Json details = describe(group, options_.output);
    Spool dropped;
    std::uint64_t dropped_count = 0;
    options_.checks.on_invalid = [&](const InvalidPoint& point, const Section& section) {
      work.findings.add(point, section);
      if (options_.drop_invalid) dropped.append(as_line(point, section));
      ++dropped_count;
    };
    work.session.engine().convert(work.points, work.items.sink(), options_);
    if (!options_.drop_invalid) {
      work.items.deliver(group, details);
      return;
    }
    refuse_misreading(work, dropped_count);
    details["dropped_count"] = dropped_count;
    work.items.deliver(group, details, {{"dropped", &work.findings.all()}});
    if (dropped_count == 0) return;
    tell(concat(work.points.name(), ": dropped ", counted(dropped_count, "invalid point")));
    dropped.replay(print_aside);
  }

  ConvertOptions options_;
};

}  // namespace

std::unique_ptr<Command> declare_convert(CLI::App& app) {
  return std::make_unique<ConvertCommand>(app);
}

}  // namespace pointmill::cli
