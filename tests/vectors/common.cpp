#include "tests/vectors/common.hpp"

#include <algorithm>
#include <catch2/generators/catch_generators_range.hpp>
#include <filesystem>
#include <ranges>
#include <set>

namespace pointmill::test {

Extent quick_extent() { return on_cuda() ? Extent::sample : Extent::everything; }

void on_each_backend(const std::vector<Group>& groups,
                     const std::function<void(Engine&, Group)>& check) {
  const Group group = GENERATE_REF(from_range(groups));
  require_group(group);
  for (const Backend backend : backends(group)) {
    INFO(to_string(group) << " on " << to_string(backend));
    Engine engine({.backend = backend});
    check(engine, group);
  }
}

std::vector<Method> methods(Group group) {
  std::vector all{Method::automatic, Method::exact, Method::bucket};
  if (info(group).has_tate) all.push_back(Method::tate);
  return all;
}

Json read_json(std::string_view name) { return Json::parse(read_file(vector_path(name))); }

std::vector<Json> read_json_folder(std::string_view name) {
  const std::set<std::filesystem::path> paths(
      std::filesystem::directory_iterator(vector_path(name)), {});
  std::vector<Json> files;
  files.reserve(paths.size());
  for (const auto& path : paths) files.push_back(Json::parse(read_file(path)));
  return files;
}

std::string curve_key(Group group) {
  std::string key(info(group).curve);
  std::ranges::replace(key, '-', '_');
  return key;
}

std::string group_key(Group group) { return "g" + std::to_string(info(group).degree); }

Bytes hex_member(const Json& object, const char* key) {
  return from_hex(object.at(key).get<std::string>());
}

Bytes column(const Json& objects, const char* key) {
  Bytes records;
  for (const Json& object : objects) append(records, hex_member(object, key));
  return records;
}

void append(Bytes& bytes, ByteView more) { bytes.insert(bytes.end(), more.begin(), more.end()); }

std::vector<Bytes> numbers(std::string_view text, std::size_t size) {
  std::vector<Bytes> all;
  for (const auto part : std::views::split(text, ',')) {
    const std::string digits = std::string(part.begin(), part.end()).substr(2);
    all.push_back(from_hex(std::string((2 * size) - digits.size(), '0') + digits));
  }
  return all;
}

Bytes affine_point(Group group, const Json& point) {
  Bytes bytes;
  if (info(group).default_encoding == Encoding::sec1) bytes.push_back(4);
  for (const char* key : {"x", "y"}) {
    const auto parts = numbers(point.at(key).get<std::string>(), info(group).element_size);
    for (Bytes part : std::views::reverse(parts)) {
      if (group == Group::curve25519) std::ranges::reverse(part);
      append(bytes, part);
    }
  }
  return bytes;
}

void check_records(ByteView actual, ByteView expected, std::size_t record_size) {
  REQUIRE_FALSE(expected.empty());
  REQUIRE(actual.size() == expected.size());
  for (std::size_t at = 0; at < expected.size(); at += record_size) {
    INFO("record " << at / record_size);
    REQUIRE(to_hex(actual.subspan(at, record_size)) == to_hex(expected.subspan(at, record_size)));
  }
}

}  // namespace pointmill::test
