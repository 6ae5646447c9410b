#include "host/cli/bench/sweep.hpp"

#include <algorithm>
#include <cstddef>

#include "host/cli/arguments/values.hpp"
#include "host/cli/bench/workloads.hpp"
#include "host/cli/output/text.hpp"
#include "pointmill/error.hpp"

namespace pointmill::cli {
namespace {

constexpr std::size_t max_values = 1000;

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t end = std::min(text.find(separator, begin), text.size());
    parts.push_back(text.substr(begin, end - begin));
    begin = end + 1;
  }
  return parts;
}

template <class Value>
void add_once(std::vector<Value>& values, const Value& value) {
  if (std::ranges::count(values, value) == 0) values.push_back(value);
  if (values.size() > max_values) {
    throw Error(ErrorKind::usage, concat("a sweep has at most ", counted(max_values, "value")));
  }
}

template <class Value, class Parse>
std::vector<Value> parse_names(std::string_view text, const std::vector<Value>& all,
                               const Parse& parse) {
  if (text == "all") return all;
  std::vector<Value> values;
  for (const std::string_view name : split(text, ',')) add_once(values, parse(name));
  return values;
}

}  // namespace

std::vector<std::uint64_t> parse_numbers(std::string_view text, std::uint64_t least,
                                         std::uint64_t most) {
  std::vector<std::uint64_t> numbers;
  for (const std::string_view item : split(text, ',')) {
    const auto parts = split(item, ':');
    if (parts.size() > 3) {
      throw Error(ErrorKind::usage, concat("'", item, "' is not a range such as 10:16 or 10:20:2"));
    }
    const std::uint64_t first = parse_number(parts[0], least, most);
    const std::uint64_t last = parts.size() > 1 ? parse_number(parts[1], first, most) : first;
    const std::uint64_t step = parts.size() > 2 ? parse_number(parts[2], 1, most) : 1;
    for (std::uint64_t k = 0; k <= (last - first) / step; ++k)
      add_once(numbers, first + (k * step));
  }
  return numbers;
}

std::vector<std::string_view> operation_names() {
  std::vector<std::string_view> names;
  for (const Operation& operation : bench_operations()) names.push_back(operation.name);
  return names;
}

std::vector<std::string_view> parse_operations(std::string_view text) {
  const auto names = operation_names();
  return parse_names(text, names,
                     [&](std::string_view name) { return names[parse_choice(name, names)]; });
}

std::vector<Backend> present_backends() {
  std::vector<Backend> present;
  for (const Backend backend : {Backend::cuda, Backend::ifma, Backend::avx2, Backend::scalar}) {
    try {
      const Engine engine({.backend = backend});
      present.push_back(backend);
    } catch (const Error&) {
      continue;
    }
  }
  return present;
}

std::vector<Backend> parse_backends(std::string_view text) {
  return parse_names(text, text == "all" ? present_backends() : std::vector<Backend>(),
                     parse_backend);
}

std::vector<Group> parse_groups(std::string_view text) {
  std::vector<Group> built;
  for (const GroupInfo& group : groups()) {
    if (group.built) built.push_back(group.group);
  }
  return parse_names(text, built, parse_group);
}

std::vector<Distribution> parse_distributions(std::string_view text) {
  std::vector<Distribution> all(distribution_names.size());
  std::ranges::transform(distribution_names, all.begin(), parse_distribution);
  return parse_names(text, all, parse_distribution);
}

}  // namespace pointmill::cli
