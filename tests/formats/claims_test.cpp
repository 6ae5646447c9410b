// What readers state of a file's structure, and the faults that they find in it.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "host/formats/point_file.hpp"
#include "tests/formats/samples.hpp"

namespace pointmill::test {
namespace {

using formats::Structure;

/// Also checks that its powers can be read again, from a pipe too.
Structure structure_in(const Data& data, Via via = Via::file) {
  Structure structure;
  with_input(data, via, [&](const std::string& path) {
    const auto file = formats::open_file(path);
    const Sections sections = read_all(*file, 1000);
    structure = file->structure();
    for (const formats::Powers& each : structure.powers) {
      formats::Slice last = each.points;
      last.first = std::exchange(last.count, 1) - 1;
      const PointBlock block = file->reread(last)->next(2).value();
      CHECK(std::ranges::find(sections, last.section, &SectionRead::name)
                ->bytes.ends_with(Data(block.records.bytes.begin(), block.records.bytes.end())));
    }
  });
  return structure;
}

/// The offset and length of a snarkjs file's section.
std::pair<std::size_t, std::size_t> section_in(const Data& file, char id) {
  for (std::size_t at = 12;;) {
    const Bytes header(&file.at(at), &file.at(at + 12));
    const std::size_t length = formats::little_endian(ByteView(header).subspan(4));
    if (file[at] == id) return {at + 12, length};
    at += 12 + length;
  }
}

std::string problems_in(const Data& key) {
  std::string text;
  for (const Problem& each : structure_in(key).problems) {
    CHECK(each.check == Check::consistency);
    text += each.section + (each.index ? ":" + std::to_string(*each.index) : "") + " ";
  }
  return text;
}

TEST_CASE("setups state their powers and Lagrange forms") {
  const Via via = GENERATE(Via::file, Via::pipe);
  Samples samples;
  const Structure ptau = structure_in(snarkjs_file("ptau", samples.ptau(8, true)), via);
  CHECK((ptau.powers.size() == 4 && ptau.lagrange.size() == 10 + (3 * 9)));
  CHECK(ptau.ceremony.value().records.size() == 1514);
  CHECK(structure_in(snarkjs_file("ptau", samples.ptau(1, false)), via).lagrange.empty());
  CHECK(structure_in(snarkjs_file("zkey", samples.plonk(2)), via).tau_g2.has_value());
  CHECK(structure_in(samples.gnark_srs(2000, Form::compressed), via).lines.size() == 2);
  CHECK(structure_in(samples.kzg_text(512, 2), via).lagrange.at(0).powers == "g1_monomial");
  CHECK(structure_in(samples.kzg_text(3, 2), via).problems.size() == 1);
  CHECK(structure_in(samples.points(3), via).powers.empty());
}

TEST_CASE("the setup JSON may lack g1_monomial") {
  const Data text = replaced(Samples().kzg_json(4, 2), "g1_monomial", "other");
  CHECK(outline(read_points(text, Via::file)) == "g1_lagrange:4! g2_monomial:2!");
  CHECK(structure_in(text).lagrange.at(0).powers.empty());
}

TEST_CASE("an old gnark SRS has no pairing lines") {
  const std::string curve = GENERATE("bls12_381", "bls12_377", "bn254");
  const std::string writer = GENERATE("WriteTo", "WriteRawTo");
  Data file = vector_data("gnark/" + curve + "/srs_" + writer + ".bin");
  file.resize(file.size() - (curve == "bn254" ? 33792 : 48384));
  const Sections read = read_points(file, Via::file);
  CHECK(outline(read) == "tau_g1:64! header_g2:2! header_g1:1!");
  CHECK(info(read[0].group).curve == replaced(curve, "_", "-"));
  CHECK(structure_in(file).lines.empty());
}

TEST_CASE("a Groth16 key has infinity just where its coefficients say") {
  const std::string curve = GENERATE("bn254", "bls12_381");
  const std::string folder = "groth16-zkey/" + curve;
  for (const char* other : {"/multiplier2/circuit.zkey", "/poseidon/circuit.zkey"}) {
    CHECK(problems_in(vector_data(folder + other)).empty());
  }
  const Data key = vector_data("circom/" + curve + "/circuit.zkey");
  CHECK(problems_in(key).empty());
  for (const auto& [id, name] :
       {std::pair{3, "IC:0"}, {5, "A:0"}, {6, "B1:"}, {7, "B2:"}, {8, "C:"}, {9, "H:0"}}) {
    const auto [start, length] = section_in(key, static_cast<char>(id));
    CHECK(problems_in(Data(key).replace(start, length, length, '\0')).starts_with(name));
  }
  const std::size_t coefficients = section_in(key, 4).first;
  const auto with_ones = [&](std::size_t at) {
    return problems_in(Data(key).replace(coefficients + at, 4, 4, '\xff'));
  };
  CHECK(with_ones(0) == "coefficients ");
  for (const std::size_t field : {0, 4, 8, 40}) CHECK(with_ones(48 + field) == "coefficients:1 ");

  const std::size_t size = curve == "bn254" ? 64 : 96;
  const auto [b1, length] = section_in(key, 6);
  std::size_t unused = 0;
  while (key.substr(b1 + (unused * size), size) != Data(size, '\0')) ++unused;
  CHECK(problems_in(Data(key).replace(b1 + (unused * size), 1, "x")) ==
        "B1:" + std::to_string(unused) + " ");
}

}  // namespace
}  // namespace pointmill::test
