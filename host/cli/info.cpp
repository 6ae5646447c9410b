// pointmill info.
#include <string>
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
  Names names{"validate", "convert", "msm"};
  if (group.has_hash) names.insert(names.end(), {"hash", "map", "generators"});
  if (group.uniform_size != 0) names.insert(names.end(), {"encode", "decode"});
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
  Names names{to_string(Method::bucket), to_string(Method::exact)};
  if (group.has_tate) names.push_back(to_string(Method::tate));
  return names;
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
    group_list.push_back(Json::object({{"name", group.name},
                                       {"operations", as_json(operations(group))},
                                       {"methods", as_json(methods(group))},
                                       {"encodings", as_json(encodings(group))}}));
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
    rows.push_back({std::string(group.name), "operations", join(operations(group), " ")});
    rows.push_back({"", "methods", join(methods(group), " ")});
    rows.push_back({"", "encodings", join(encodings(group), " ")});
  }
  print(concat("pointmill ", version(), "\n\nBack ends\n", table("ll", backends),
               "\nGroups (the first encoding is the default)\n", table("lll", rows)));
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
