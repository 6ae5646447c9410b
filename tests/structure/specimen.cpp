#include "tests/structure/specimen.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cstring>

namespace pointmill::test {
namespace {

constexpr std::size_t header_size = 12;

/// Each with its header.
std::vector<std::span<std::uint8_t>> sections_of(Bytes& file) {
  std::vector<std::span<std::uint8_t>> sections;
  for (auto left = std::span(file).subspan(header_size); !left.empty();) {
    std::uint64_t size = 0;
    std::memcpy(&size, &left[4], sizeof size);
    sections.push_back(left.first(header_size + size));
    left = left.subspan(header_size + size);
  }
  return sections;
}

}  // namespace

Specimen::Specimen(std::string_view name) : bytes(read_file(vector_path(name))) {}

std::span<std::uint8_t> Specimen::section(unsigned id) {
  const auto all = sections_of(bytes);
  const auto found = std::ranges::find(all, id, [](auto each) { return unsigned{each[0]}; });
  REQUIRE(found != all.end());
  return found->subspan(header_size);
}

void Specimen::reverse_sections() {
  Bytes reversed(bytes.begin(), bytes.begin() + header_size);
  for (const auto each : sections_of(bytes)) {
    reversed.insert(reversed.begin() + header_size, each.begin(), each.end());
  }
  bytes = reversed;
}

void Specimen::resize_section(unsigned id, std::size_t size) {
  const auto data = section(id);
  const std::uint64_t length = size;
  std::memcpy(data.data() - sizeof length, &length, sizeof length);
  const auto start = bytes.begin() + (data.data() - bytes.data());
  bytes.erase(start + static_cast<std::ptrdiff_t>(size), start + std::ssize(data));
}

std::string Specimen::save() const { return folder_.write("specimen", bytes); }

Report Specimen::validate(const ValidateOptions& options, const EngineOptions& engine) const {
  return Engine(engine).validate(*open_points(save()), options);
}

void swap_records(std::span<std::uint8_t> records, std::size_t size, std::size_t a, std::size_t b) {
  std::ranges::swap_ranges(records.subspan(a * size, size), records.subspan(b * size, size));
}

std::string names_of(const std::vector<Check>& checks) {
  std::string names;
  for (const Check check : checks) names.append(names.empty() ? "" : " ").append(to_string(check));
  return names;
}

std::string failed_checks(const Report& report) {
  std::vector<Check> checks;
  for (const Problem& problem : report.problems) {
    UNSCOPED_INFO(problem.section << ": " << problem.message);
    if (checks.empty() || checks.back() != problem.check) checks.push_back(problem.check);
  }
  return names_of(checks);
}

}  // namespace pointmill::test
