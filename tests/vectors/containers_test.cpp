// Every container that other tools wrote is valid, and has the sections that its header promises.
#include <map>

#include "tests/vectors/common.hpp"

namespace pointmill::test {
namespace {

using Counts = std::map<std::string, std::uint64_t>;

struct Container {
  std::string path;
  Counts counts;
  PointFileOptions options;
};

Counts ptau(unsigned power, bool prepared) {
  const std::uint64_t n = std::uint64_t{1} << power;
  Counts counts{{"tau_g1", (2 * n) - 1}, {"beta_g2", 1}};
  if (prepared) counts["tau_g1_lagrange"] = (4 * n) - 1;
  for (const std::string name : {"tau_g2", "alpha_tau_g1", "beta_tau_g1"}) {
    counts[name] = n;
    if (prepared) counts[name + "_lagrange"] = (2 * n) - 1;
  }
  return counts;
}

/// A key with one public input.
Counts groth16(std::uint64_t variables, std::uint64_t domain) {
  return {{"header_g1", 3},     {"header_g2", 3},  {"IC", 2},
          {"A", variables},     {"B1", variables}, {"B2", variables},
          {"C", variables - 2}, {"H", domain}};
}

/// The files that name their own curve.
std::vector<Container> self_describing(const std::string& curve) {
  if (curve == "bls12_377") return {};
  const std::string keys = "groth16-zkey/" + curve;
  const unsigned power = curve == "bn254" ? 4 : 8;
  const std::string powers = "snarkjs/" + curve + "_pow" + std::to_string(power);
  std::vector<Container> all{{keys + "/multiplier2/circuit.zkey", groth16(4, 4)},
                             {keys + "/poseidon/circuit.zkey", groth16(215, 256)},
                             {powers + "_phase1.ptau", ptau(power, false)},
                             {powers + "_prepared.ptau", ptau(power, true)}};
  if (curve == "bn254") {
    all.insert(
        all.end(),
        {{"hermez-ptau/powersOfTau28_hez_final_08.ptau", ptau(8, true)},
         {"plonk-zkey/plonk.zkey", {{"header_g1", 8}, {"header_g2", 1}, {"tau_g1", 8 + 6}}},
         {"plonk-zkey/fflonk.zkey", {{"header_g1", 1}, {"header_g2", 1}, {"tau_g1", 2304 + 18}}}});
  } else {
    const Counts setup{{"g1_lagrange", 4096}, {"g2_monomial", 65}, {"g1_monomial", 4096}};
    all.insert(all.end(), {{"c-kzg/trusted_setup.txt", setup},
                           {"consensus-specs/trusted_setup_4096.json", setup},
                           {"c-kzg/trusted_setup_two_section.txt",
                            {{"g1_lagrange", 4096}, {"g2_monomial", 65}}}});
  }
  return all;
}

/// A file with both groups of a curve goes with G1.
std::vector<Container> containers(Group group) {
  const std::string curve = curve_key(group);
  std::vector<Container> all;
  if (info(group).degree == 1) {
    all = self_describing(curve);
    for (const char* writer : {"WriteTo", "WriteRawTo", "WriteDump"}) {
      all.push_back({"gnark/" + curve + "/srs_" + writer + ".bin",
                     {{"tau_g1", 64}, {"header_g1", 1}, {"header_g2", 2}},
                     {.group = group, .format = FileFormat::gnark_srs}});
    }
  }
  for (const bool wide : {false, true}) {
    const auto path = [&](const char* library, const char* kind) {
      return library + curve + kind + group_key(group) +
             (wide ? "_uncompressed.bin" : "_compressed.bin");
    };
    all.push_back({path("gnark/", "/slice_"),
                   {{"", 48}},
                   {.group = group, .format = FileFormat::gnark_slice}});
    all.push_back({path("arkworks/", "/vec_"),
                   {{"", 48}},
                   {.group = group, .uncompressed = wide, .format = FileFormat::arkworks_vec}});
  }
  return all;
}

void check_containers(Extent extent) {
  on_each_backend(pairing_groups, [&](Engine& engine, Group group) {
    require_group(parse_group(std::string(info(group).curve) + "-g2"));
    for (const auto& [path, counts, options] : containers(group)) {
      std::uint64_t total = 0;
      for (const auto& section : counts) total += section.second;
      if (extent == Extent::sample && total > 300) continue;

      INFO(path);
      const Report report = engine.validate(*open_points(vector_path(path), options));
      Counts found;
      for (const SectionReport& each : report.sections) found[each.section.name] = each.count;
      CHECK(report.invalid_count == 0);
      CHECK(report.count == total);
      CHECK(found == counts);
    }
  });
}

TEST_CASE("containers validate", "[backends]") { check_containers(quick_extent()); }
TEST_CASE("containers validate, the large ones too", "[backends][full]") {
  check_containers(Extent::everything);
}

}  // namespace
}  // namespace pointmill::test
