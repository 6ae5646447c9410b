// MSMs over the files that provers load.
#include "tests/vectors/common.hpp"
#include "tests/vectors/scalars.hpp"

namespace pointmill::test {
namespace {

TEST_CASE("Groth16: a key's sections times its witness", "[backends]") {
  const std::vector groups{Group::bls12_381_g1, Group::bls12_381_g2, Group::bn254_g1,
                           Group::bn254_g2};
  on_each_backend(groups, [](Engine& engine, Group group) {
    const std::string folder = "groth16-zkey/" + curve_key(group) + "/poseidon/";
    const Json sums = read_json(folder + "msm_expected.json");
    using Names = std::vector<std::string>;
    for (const std::string& name : info(group).degree == 1 ? Names{"A", "B1", "C"} : Names{"B2"}) {
      INFO(name);
      const Json& expected = sums.at(name);
      const ScalarFile witness = read_scalars(
          vector_path(folder + "witness.wtns"),
          {.group = group, .range = Range{.begin = expected.at("first_witness_index")}});
      const auto points = open_points(vector_path(folder + "circuit.zkey"), {.section = name});
      const SumOptions options{.scalars = {.format = witness.format}, .output = uncompressed};
      CHECK(to_hex(engine.msm(*points, witness.bytes, {.sums = options})) ==
            to_hex(affine_point(group, expected)));
    }
  });
}

// With a known tau, a polynomial's commitment is its value at tau times the generator.
TEST_CASE("gnark: commitments over an SRS whose tau is known", "[backends]") {
  on_each_backend(pairing_groups, [](Engine& engine, Group group) {
    constexpr std::uint64_t tau = 123456789;
    constexpr std::size_t value = 29;
    const bool g1 = info(group).degree == 1;
    std::vector<Bytes> powers{scalar(1)};
    while (powers.size() < (g1 ? 64 : 2)) {
      powers.push_back(product(group, powers.back(), scalar(tau)));
    }
    const Bytes coefficients = write_scalars(group, scalars_that_sum_to(group, powers, value));
    const std::string folder = "gnark/" + curve_key(group) + "/";
    const Json multiples = read_json(folder + "multiples.json").at(group_key(group));

    for (const char* file : {"srs_WriteTo.bin", "srs_WriteRawTo.bin", "srs_WriteDump.bin"}) {
      INFO(file);
      const auto points =
          open_points(vector_path(folder + file), {.group = group,
                                                   .format = FileFormat::gnark_srs,
                                                   .section = g1 ? "tau_g1" : "header_g2"});
      CHECK(to_hex(engine.msm(*points, coefficients)) ==
            multiples.at(value).at("compressed").get<std::string>());
      if (on_cuda()) break;  // The other forms differ only in what the host reads.
    }
  });
}

}  // namespace
}  // namespace pointmill::test
