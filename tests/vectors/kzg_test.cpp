// Ethereum's KZG setup: c-kzg's blob commitments over it, and a tampered copy.
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/vectors/common.hpp"
#include "tests/vectors/scalars.hpp"

namespace pointmill::test {
namespace {

constexpr std::string_view setup_name = "c-kzg/trusted_setup.txt";

std::string read_text(std::string_view name) {
  const Bytes bytes = read_file(vector_path(name));
  return {bytes.begin(), bytes.end()};
}

/// The quoted hex after `key` in a test's YAML.
Bytes yaml_hex(const std::string& name, const std::string& key) {
  const std::string yaml = read_text("c-kzg/blob_to_kzg_commitment/" + name + ".yaml");
  const std::size_t begin = yaml.find('\'', yaml.find(key + ":")) + 1;
  return from_hex(std::string_view(yaml).substr(begin, yaml.find('\'', begin) - begin));
}

void check_commitments() {
  on_each_backend({Group::bls12_381_g1}, [](Engine& engine, Group group) {
    const auto lagrange = [] {
      return open_points(vector_path(setup_name), {.section = "g1_lagrange"});
    };
    const SumOptions one{.scalars = {.strict = true, .bit_reverse = true}};
    CHECK(to_hex(engine.msm(*lagrange(), yaml_hex("valid_blob_2", "blob"), {.sums = one})) ==
          to_hex(yaml_hex("valid_blob_2", "output")));

    Bytes blobs;
    Bytes commitments;
    SumOptions all = one;
    all.batch = 0;
    for (const int number : {0, 1, 2, 3, 5, 6}) {
      append(blobs, yaml_hex("valid_blob_" + std::to_string(number), "blob"));
      append(commitments, yaml_hex("valid_blob_" + std::to_string(number), "output"));
      ++all.batch;
    }
    const Bases bases = engine.prepare(*lagrange(), {.precompute_bytes = 4 << 20});
    check_records(engine.msm(bases, blobs, all), commitments, point_size(group));

    const Bytes unreduced = yaml_hex("invalid_blob_1", "blob");
    CHECK_THROWS_WITH(engine.msm(bases, unreduced, one),
                      Catch::Matchers::ContainsSubstring("2111"));
  });
}

/// Adds T = (0, 2), of order 3, to one Lagrange point and -T to another. A test of the plain sum of
/// all points would pass.
std::string tampered_setup(Engine& engine, std::uint64_t first, std::uint64_t second) {
  constexpr Group group = Group::bls12_381_g1;
  constexpr std::size_t digits = 96;
  std::string text = read_text(setup_name);
  const std::size_t start = std::string_view("4096\n65\n").size();
  const auto offset = [&](std::uint64_t index) { return start + (index * (digits + 1)); };
  const std::string zeros(digits - 2, '0');
  const Bytes terms = from_hex(text.substr(offset(first), digits) + "80" + zeros +
                               text.substr(offset(second), digits) + "a0" + zeros);
  const std::string sums =
      to_hex(engine.msm(group, terms, write_scalars(group, std::vector(4, scalar(1))),
                        {.membership = Membership::vouched_unchecked, .sums = {.batch = 2}}));
  text.replace(offset(first), digits, sums, 0, digits);
  text.replace(offset(second), digits, sums, digits, digits);
  return text;
}

void check_tampered_setup(Extent extent) {
  require_group(Group::bls12_381_g2);
  on_each_backend({Group::bls12_381_g1}, [&](Engine& engine, Group group) {
    const bool sample = extent == Extent::sample;
    const std::uint64_t second = sample ? 199 : 4000;
    const PointFileOptions part{.section = "g1_lagrange", .range = Range{.end = 200}};
    const ScratchFolder folder;
    const std::string path = folder.write("setup.txt", tampered_setup(engine, 17, second));
    const std::vector<InvalidPoint> expected{
        {.index = 17, .reason = Reason::not_in_subgroup, .line = 20},
        {.index = second, .reason = Reason::not_in_subgroup, .line = second + 3}};
    for (const Method method : methods(group)) {
      CAPTURE(to_string(method));
      const Report report = engine.validate(*open_points(path, sample ? part : PointFileOptions{}),
                                            {.checks = {.method = method}});
      CHECK(report.count == (sample ? 200 : 8257));
      CHECK(report.invalid == expected);
    }
  });
}

TEST_CASE("c-kzg: blob commitments on the host") { check_commitments(); }
TEST_CASE("c-kzg: blob commitments", "[backends][full]") { check_commitments(); }

TEST_CASE("a setup with cancelling points of order 3 has exactly those listed", "[backends]") {
  check_tampered_setup(quick_extent());
}
TEST_CASE("a whole setup with cancelling points of order 3", "[backends][full]") {
  check_tampered_setup(Extent::everything);
}

}  // namespace
}  // namespace pointmill::test
