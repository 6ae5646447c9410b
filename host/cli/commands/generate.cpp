// pointmill generate.
#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "host/cli/commands/table.hpp"

namespace pointmill::cli {
namespace {

class GenerateCommand : public Command {
 public:
  explicit GenerateCommand(CLI::App& app) {
    add_examples(app, {"generate --count 65536 --bad 2 --binary -o points.bin",
                       "generate --count 1000 -o points.hex --scalars scalars.hex"});
    add_count(app, "points", count_);
    add_group(app, group_);
    add_number(app, "--bad", "K", "Make K of them invalid, and report which", options_.bad);
    add_parsed(app, "--distribution", "NAME",
               "Of the scalars: " + join(distribution_names, ", ") + ". Default: uniform",
               distribution_, parse_distribution);
    add_seed(app, options_.seed);
    add_items_output(app, items_);
    add_point_writing(app, options_.output, ReadsPoints::no);
    add_output(app, "--scalars", "Also write N scalars, as hex or under --binary raw",
               scalars_path_);
  }

  ExitCode run(Session& session) override {
    Json details = describe(group_, options_.output);
    Engine& engine = session.engine();
    std::optional<ItemWriter> scalars;
    if (!scalars_path_.empty()) {
      generate_scalars(group_, 0);  // Refuses a group that has none.
      scalars.emplace(session, ItemOptions{.path = scalars_path_, .binary = items_.binary});
    }
    ItemWriter points(session, items_);

    const std::vector<std::uint64_t> bad = engine.generate(group_, count_, points.sink(), options_);
    session.end_work();
    if (scalars) write_scalars(*scalars);
    points.finish();
    // A stream may wait long for its reader, so it goes before a file appears.
    const bool scalars_first = scalars && scalars->is_stream();
    if (scalars && scalars_first) scalars->commit();
    points.commit();
    if (scalars && !scalars_first) scalars->commit();

    details["seed"] = options_.seed;
    details["bad"] = bad;
    points.summarise(engine.backend(), group_, details);
    if (!session.json() && !bad.empty()) {
      std::string indices;
      for (const std::uint64_t index : bad) indices += ", " + std::to_string(index);
      tell(concat("planted bad points at indices [", indices.substr(2), "]"));
    }
    return ExitCode::done;
  }

 private:
  void write_scalars(ItemWriter& file) const {
    constexpr std::uint64_t per_write = 1 << 14;
    for (std::uint64_t first = 0; first < count_; first += per_write) {
      file.write(generate_scalars(group_, std::min(per_write, count_ - first), options_.seed,
                                  distribution_, first),
                 scalar_size);
    }
    file.finish();
  }

  std::uint64_t count_ = 0;
  Group group_ = Group::bls12_381_g1;
  GenerateOptions options_;
  Distribution distribution_ = Distribution::uniform;
  std::string scalars_path_;
  ItemOptions items_;
};

}  // namespace

std::unique_ptr<Command> declare_generate(CLI::App& app) {
  return std::make_unique<GenerateCommand>(app);
}

}  // namespace pointmill::cli
