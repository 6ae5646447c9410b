// pointmill generate.
#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "host/cli/commands.hpp"
#include "host/cli/items.hpp"
#include "pointmill/error.hpp"

namespace pointmill::cli {
namespace {

std::unique_ptr<ItemWriter> open_scalar_file(const Options& options) {
  const std::string& path = options.test_data.scalars_path;
  if (path.empty()) return nullptr;
  generate_scalars(options.group_or_default(), 0);  // Refuses a group that has none.
  if (same_destination(path, options.output.path) ||
      (options.json && same_destination(path, "-"))) {
    throw Error(ErrorKind::usage, "--scalars needs a file of its own, apart from the other output");
  }
  return std::make_unique<ItemWriter>(OutputOptions{.path = path, .binary = options.output.binary},
                                      false);
}

void write_scalars(const Options& options, ItemWriter& file) {
  constexpr std::uint64_t per_write = 1 << 14;
  for (std::uint64_t first = 0; first < options.count; first += per_write) {
    file.write(
        generate_scalars(options.group_or_default(), std::min(per_write, options.count - first),
                         options.test_data.seed, options.test_data.distribution, first),
        scalar_size);
  }
  file.finish();
}

}  // namespace

ExitCode run_generate(const Options& options) {
  const Group group = options.group_or_default();
  Json::Members details = describe(group, options.output.format);
  WatchedEngine engine(options);
  const auto scalars = open_scalar_file(options);
  ItemWriter points(options.output, options.json);

  const std::vector<std::uint64_t> bad = engine->generate(group, options.count, points.sink(),
                                                          {.seed = options.test_data.seed,
                                                           .bad = options.test_data.bad,
                                                           .output = options.output.format});
  engine.end_work();
  if (scalars) write_scalars(options, *scalars);
  Spool indices;
  for (const std::uint64_t index : bad) {
    indices.append((index == bad.front() ? "" : ", ") + std::to_string(index));
  }
  points.finish();
  // A stream may wait long for its reader, so it goes before a file appears.
  const bool scalars_first = scalars && scalars->is_stream();
  if (scalars_first) scalars->commit();
  points.commit();
  if (scalars && !scalars_first) scalars->commit();

  details.emplace_back("seed", options.test_data.seed);
  points.summarise(engine->backend(), group, details, {{"bad", &indices}});
  if (!options.json && !bad.empty()) {
    print_aside("pointmill: planted bad points at indices [");
    indices.replay(print_aside);
    print_aside("]\n");
  }
  return ExitCode::done;
}

}  // namespace pointmill::cli
