// pointmill info.
#include <string>
#include <utility>
#include <vector>

#include "host/cli/bench/sweep.hpp"
#include "host/cli/commands/table.hpp"
#include "host/cli/output/json.hpp"
#include "host/cli/output/text.hpp"
#include "pointmill/engine.hpp"
#include "pointmill/error.hpp"

namespace pointmill::cli {
namespace {

using Names = std::vector<std::string_view>;

Names operations_of(const GroupInfo& group) {
  Names names{"validate", "convert", "generate"};
  if (group.has_msm) names.emplace_back("msm");
  if (group.has_hash) names.insert(names.end(), {"hash", "generators"});
  if (group.has_hash && takes_field_element(group.group, group.maps.front())) {
    names.emplace_back("map");
  }
  if (!group.schemes.empty()) names.insert(names.end(), {"encode", "decode"});
  if (!group.key_schemes.empty()) names.emplace_back("keygen");
  if (group.has_ntt) names.emplace_back("ntt");
  if (group.has_pairing) names.emplace_back("pairing");
  if (group.curve.starts_with("ternary")) names.emplace_back("ternary");
  return names;
}

template <class Enum>
Names names_of(std::span<const Enum> values) {
  Names names;
  for (const Enum value : values) names.push_back(to_string(value));
  return names;
}

/// The default comes first.
Names encodings(const GroupInfo& group) {
  Names names{to_string(group.default_encoding)};
  for (const Encoding encoding : group.encodings) {
    if (encoding != group.default_encoding) names.push_back(to_string(encoding));
  }
  return names;
}

Names methods(const GroupInfo& group) {
  Names names{to_string(Method::exact)};
  if (group.has_msm) names.insert(names.begin(), to_string(Method::bucket));
  if (group.has_tate) names.push_back(to_string(Method::tate));
  return names;
}

/// All that is listed of a group, by heading.
std::vector<std::pair<std::string_view, Names>> lists(const GroupInfo& group) {
  return {{"operations", operations_of(group)}, {"methods", methods(group)},
          {"encodings", encodings(group)},      {"maps", names_of(group.maps)},
          {"schemes", names_of(group.schemes)}, {"key_schemes", names_of(group.key_schemes)}};
}

void print_for_scripts(const SystemInfo& system, const Engine& engine,
                       const std::vector<GroupInfo>& shown) {
  Names backends = names_of<Backend>(present_backends());
  backends.insert(backends.begin() + (backends.front() == "cuda" ? 1 : 0), "cpu");
  Json object{{"version", version()},
              {"backends", backends},
              {"backend", engine.backend()},
              {"cpu_backend", system.cpu_backend},
              {"cores", system.cores},
              {"threads", engine.threads()},
              {"cuda_built", system.cuda_built},
              {"cuda_problem", system.cuda_problem},
              {"devices", Json::array()}};
  for (const DeviceInfo& device : system.devices) {
    object["devices"].push_back({{"ordinal", device.ordinal},
                                 {"name", device.name},
                                 {"compute_capability", device.compute_capability},
                                 {"memory_bytes", device.memory_bytes}});
  }
  for (const GroupInfo& group : shown) {
    Json entry{{"name", group.name}, {"broken", group.is_broken}};
    for (const auto& [key, names] : lists(group)) entry[std::string(key)] = names;
    object["groups"].push_back(entry);
  }
  print_json(object);
}

void print_for_people(const SystemInfo& system, const Engine& engine,
                      const std::vector<GroupInfo>& shown) {
  std::vector<Row> backends;
  if (system.devices.empty()) backends.push_back({"cuda", "unavailable: " + system.cuda_problem});
  for (const DeviceInfo& device : system.devices) {
    backends.push_back({"cuda", concat("device ", std::to_string(device.ordinal), ": ", device.name,
                                       ", sm_", std::to_string(device.compute_capability), ", ",
                                       with_commas(device.memory_bytes >> 20), " MiB")});
  }
  const std::string threads = counted(engine.threads(), "thread");
  backends.push_back({"cpu", concat(system.cpu_backend, ", ", threads)});
  for (const Backend backend : present_backends()) {
    if (backend != Backend::cuda) backends.push_back({std::string(to_string(backend)), threads});
  }

  std::vector<Row> rows;
  for (const GroupInfo& group : shown) {
    const std::size_t first = rows.size();
    if (group.is_broken) rows.push_back({"", "BROKEN", "offers no security; for study only"});
    for (const auto& [heading, names] : lists(group)) {
      if (!names.empty()) rows.push_back({"", std::string(heading), join(names, " ")});
    }
    rows[first].front() = group.name;
  }
  print(concat("pointmill ", version(), "\n\nBack ends\n", table("ll", backends),
               "\nGroups (the first encoding, map and scheme are the defaults)\n",
               table("lll", rows)));
}

class InfoCommand : public Command {
 public:
  explicit InfoCommand(CLI::App& app) {
    add_examples(app, {"info --json"});
    add_group(app, group_, "all");
  }

  ExitCode run(Session& session) override {
    const Engine& engine = session.engine();
    if (group_ && !info(*group_).built) {
      throw Error(ErrorKind::usage, concat(to_string(*group_), " is not in this build"));
    }
    std::vector<GroupInfo> shown;
    for (const GroupInfo& group : groups()) {
      if (group.built && group_.value_or(group.group) == group.group) shown.push_back(group);
    }
    (session.json() ? print_for_scripts : print_for_people)(system_info(), engine, shown);
    return ExitCode::done;
  }

 private:
  std::optional<Group> group_;
};

}  // namespace

std::unique_ptr<Command> declare_info(CLI::App& app) { return std::make_unique<InfoCommand>(app); }

}  // namespace pointmill::cli
