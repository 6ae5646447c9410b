// pointmill info.
#include <string>
#include <utility>
#include <vector>

#include "host/cli/commands.hpp"
#include "host/cli/json.hpp"
#include "host/cli/text.hpp"
#include "pointmill/engine.hpp"
#include "pointmill/error.hpp"

namespace pointmill::cli {
namespace {

using Names = std::vector<std::string_view>;

Names operations(const GroupInfo& group) {
  Names names{"validate", "convert", "generate"};
  if (group.has_msm) names.emplace_back("msm");
  if (group.has_hash) names.insert(names.end(), {"hash", "generators"});
  if (group.has_hash && takes_field_element(group.group, group.maps.front())) {
    names.emplace_back("map");
  }
  if (!group.schemes.empty()) names.insert(names.end(), {"encode", "decode"});
  if (!group.key_schemes.empty()) names.emplace_back("keygen");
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
  return {{"operations", operations(group)},    {"methods", methods(group)},
          {"encodings", encodings(group)},      {"maps", names_of(group.maps)},
          {"schemes", names_of(group.schemes)}, {"key_schemes", names_of(group.key_schemes)}};
}

Json as_json(const Names& names) {
  return Json::array(std::vector<Json>(names.begin(), names.end()));
}

void print_for_scripts(const SystemInfo& system, const Engine& engine,
                       const std::vector<GroupInfo>& shown) {
  Names backends{to_string(Backend::cpu), to_string(Backend::scalar)};
  if (!system.devices.empty()) backends.insert(backends.begin(), to_string(Backend::cuda));
  std::vector<Json> devices;
  devices.reserve(system.devices.size());
  for (const DeviceInfo& device : system.devices) {
    devices.push_back(Json::object({{"ordinal", device.ordinal},
                                    {"name", device.name},
                                    {"compute_capability", device.compute_capability},
                                    {"memory_bytes", device.memory_bytes}}));
  }
  std::vector<Json> group_list;
  group_list.reserve(shown.size());
  for (const GroupInfo& group : shown) {
    Json::Members members{{"name", group.name}, {"broken", group.is_broken}};
    for (const auto& [key, names] : lists(group)) members.emplace_back(key, as_json(names));
    group_list.push_back(Json::object(members));
  }
  print_json({{"version", version()},
              {"backends", as_json(backends)},
              {"backend", engine.backend()},
              {"cpu_backend", system.cpu_backend},
              {"cores", system.cores},
              {"threads", engine.threads()},
              {"cuda_built", system.cuda_built},
              {"cuda_problem", system.cuda_problem},
              {"devices", Json::array(devices)},
              {"groups", Json::array(group_list)}});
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
  backends.push_back({"scalar", threads});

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

}  // namespace

ExitCode run_info(const Options& options) {
  const Engine engine(options.engine);
  std::vector<GroupInfo> shown;
  for (const GroupInfo& group : groups()) {
    if (group.built && options.group.value_or(group.group) == group.group) shown.push_back(group);
  }
  if (shown.empty()) {
    throw Error(ErrorKind::usage,
                concat(to_string(options.group_or_default()), " is not in this build"));
  }
  (options.json ? print_for_scripts : print_for_people)(system_info(), engine, shown);
  return ExitCode::done;
}

}  // namespace pointmill::cli
