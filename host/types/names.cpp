// Names as the command line and JSON spell them.
#include "host/types/names.hpp"

#include <array>
#include <vector>

#include "pointmill/trace.hpp"
#include "pointmill/types.hpp"

namespace pointmill {
namespace {

constexpr auto encodings = std::to_array<std::string_view>(
    {"standard", "zcash", "gnark", "arkworks", "evm", "snarkjs", "montgomery", "montgomery-flagged",
     "sec1", "native", "ternary-compressed", "pasta"});
constexpr auto backends =
    std::to_array<std::string_view>({"auto", "cuda", "cpu", "scalar", "ifma", "avx2"});
constexpr auto methods = std::to_array<std::string_view>({"auto", "bucket", "tate", "exact"});
constexpr auto reasons = std::to_array<std::string_view>(
    {"bad_encoding", "not_on_curve", "not_in_subgroup", "infinity", "no_representative",
     "duplicate", "bad_signature", "bad_proof", "bad_public_input"});
constexpr auto maps = std::to_array<std::string_view>({"standard", "sswu", "svdw", "sswu-paper",
                                                       "svdw-paper", "check", "elligator2",
                                                       "sswu-arkworks", "map2group", "map3group"});
constexpr auto constructions = std::to_array<std::string_view>({"ro", "nu", "one-time-pad"});
constexpr auto schemes =
    std::to_array<std::string_view>({"squared", "elligator2", "squared-ct", "ellswift"});
constexpr auto check_names = std::to_array<std::string_view>(
    {"points", "known_secret", "consistency", "powers", "lagrange", "contributions", "circuit"});
constexpr auto activities =
    std::to_array<std::string_view>({"read", "chunk", "copy", "kernel", "merge"});

}  // namespace

std::string_view to_string(Group group) { return info(group).name; }
std::string_view to_string(Encoding encoding) { return name_of(encoding, encodings); }
std::string_view to_string(Backend backend) { return name_of(backend, backends); }
std::string_view to_string(Method method) { return name_of(method, methods); }
std::string_view to_string(Reason reason) { return name_of(reason, reasons); }
std::string_view to_string(Map map) { return name_of(map, maps); }
std::string_view to_string(Construction construction) {
  return name_of(construction, constructions);
}
std::string_view to_string(Scheme scheme) { return name_of(scheme, schemes); }
std::string_view to_string(Check check) { return name_of(check, check_names); }
std::string_view to_string(Activity activity) { return name_of(activity, activities); }

Group parse_group(std::string_view name) {
  std::vector<std::string_view> names;
  for (const GroupInfo& group : groups()) names.push_back(group.name);
  return value_named<Group>(name, names, "group");
}
Encoding parse_encoding(std::string_view name) {
  return value_named<Encoding>(name, encodings, "encoding");
}
Backend parse_backend(std::string_view name) {
  return value_named<Backend>(name, backends, "back end");
}
Method parse_method(std::string_view name) { return value_named<Method>(name, methods, "method"); }
Map parse_map(std::string_view name) { return value_named<Map>(name, maps, "map"); }
Construction parse_construction(std::string_view name) {
  return value_named<Construction>(name, constructions, "construction");
}
Scheme parse_scheme(std::string_view name) { return value_named<Scheme>(name, schemes, "scheme"); }

std::string_view version() { return POINTMILL_VERSION; }

}  // namespace pointmill
