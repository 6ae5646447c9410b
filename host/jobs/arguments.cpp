#include "host/jobs/arguments.hpp"

#include "pointmill/error.hpp"

namespace pointmill::jobs {
namespace {

std::string list_groups(bool (*has)(const GroupInfo&)) {
  std::string list;
  for (const GroupInfo& group : groups()) {
    if (group.built && has(group)) list.append(list.empty() ? "" : ", ").append(group.name);
  }
  return list.empty() ? "no group in this build" : list;
}

}  // namespace

void require_built(Group group) {
  if (info(group).built) return;
  throw Error(ErrorKind::usage, std::string(to_string(group)) +
                                    " is not in this build, which has " +
                                    list_groups([](const GroupInfo&) { return true; }));
}

void require_operation(Group group, std::string_view operation, bool (*has)(const GroupInfo&)) {
  if (!has(info(group))) {
    throw Error(ErrorKind::usage, std::string(operation) + " is not available for " +
                                      std::string(to_string(group)) + "; it is for " +
                                      list_groups(has));
  }
  require_built(group);
}

void require_msm(Group group) {
  require_operation(group, "MSM", [](const GroupInfo& each) { return each.has_msm; });
}

Map require_map(Group group, Map map, Construction construction) {
  require_operation(group, "hashing to the curve",
                    [](const GroupInfo& each) { return each.has_hash; });
  return resolve_map(group, map, construction);
}

std::size_t require_scheme(Group group, Scheme scheme) {
  require_operation(group, "Elligator Squared",
                    [](const GroupInfo& each) { return !each.schemes.empty(); });
  return string_size(group, scheme);
}

void require_valid(const Checks& checks) {
  if (checks.soundness_bits < 1 || checks.soundness_bits > max_soundness_bits) {
    throw Error(ErrorKind::usage, "soundness bits must be from 1 to " +
                                      std::to_string(max_soundness_bits) + ", not " +
                                      std::to_string(checks.soundness_bits));
  }
  if (checks.method > Method::exact) throw Error(ErrorKind::usage, "unknown subgroup test");
}

void require_sink(const Sink& sink) {
  if (!sink) throw Error(ErrorKind::usage, "the sink is an empty function");
}

PointFormat resolve_output(Group group, const PointFormat& format) {
  const PointFormat resolved = resolve(group, format);
  if (resolved.form == Form::mixed) {
    throw Error(ErrorKind::usage, "points are written compressed or uncompressed, not mixed");
  }
  if (resolved.stride != point_size(group, resolved)) {
    throw Error(ErrorKind::usage, "points are written back to back; a stride is for input only");
  }
  return resolved;
}

PointFormat transfer_format(Group group) { return resolve(group, {.form = Form::uncompressed}); }

Records whole_records(ByteView buffer, std::size_t stride, std::string_view what) {
  if (buffer.size() % stride != 0) {
    throw Error(ErrorKind::input, "the " + std::string(what) + " take " +
                                      counted(buffer.size(), "byte") + ", which is " +
                                      counted(buffer.size() / stride, "record") + " of " +
                                      std::to_string(stride) + " bytes and " +
                                      std::to_string(buffer.size() % stride) + " over");
  }
  return {.count = buffer.size() / stride, .bytes = buffer};
}

void require_consistent(const Records& records, std::size_t stride, const std::string& source) {
  if (!records.read &&
      (records.bytes.size() / stride != records.count || records.bytes.size() % stride != 0)) {
    throw Error(ErrorKind::usage, source + ": a block of " + counted(records.count, "record") +
                                      " of " + std::to_string(stride) + " bytes has " +
                                      counted(records.bytes.size(), "byte"));
  }
  if (!records.lines.empty() && records.lines.size() != records.count) {
    throw Error(ErrorKind::usage, source + ": a block of " + counted(records.count, "record") +
                                      " has " + counted(records.lines.size(), "line number"));
  }
}

std::size_t buffer_size(std::uint64_t count, std::size_t record_size) {
  if (count > Bytes().max_size() / record_size) {
    throw Error(ErrorKind::memory, "no buffer can hold " + counted(count, "record"));
  }
  return count * record_size;
}

std::string counted(std::uint64_t count, std::string_view singular) {
  return std::to_string(count) + " " + std::string(singular) + (count == 1 ? "" : "s");
}

}  // namespace pointmill::jobs
