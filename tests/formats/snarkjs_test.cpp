// .ptau and .zkey files.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fstream>

#include "tests/formats/samples.hpp"

namespace pointmill::test {
namespace {

using Catch::Matchers::ContainsSubstring;

TEST_CASE("a .ptau file's sections come in file order") {
  const Via via = GENERATE(Via::file, Via::pipe);
  Chunks chunks = Samples().ptau(7, true);
  const Sections sections = read_points(snarkjs_file("ptau", chunks), via);
  REQUIRE(outline(sections) ==
          "tau_g1:255! tau_g2:128! alpha_tau_g1:128! beta_tau_g1:128! beta_g2:1! "
          "tau_g1_lagrange:511! tau_g2_lagrange:255! alpha_tau_g1_lagrange:255! "
          "beta_tau_g1_lagrange:255!");
  CHECK((sections[6].bytes == chunks[8].data && sections[6].group == Group::bn254_g2));
  CHECK(sections[6].format.encoding == Encoding::snarkjs);

  // On a pipe, the header now comes after more than can be held back.
  chunks = Chunks(chunks.rbegin(), chunks.rend());
  chunks.push_back({99, "unknown"});
  CHECK(read_points(snarkjs_file("ptau", chunks), via) ==
        Sections(sections.rbegin(), sections.rend()));
}

TEST_CASE("a Groth16 key's header is split by group, and a section may be empty") {
  const Chunks chunks = Samples().groth16(3, 2, 4);
  const Sections sections =
      read_points(snarkjs_file("zkey", chunks), GENERATE(Via::file, Via::pipe));
  REQUIRE(outline(sections) == "header_g1:3! header_g2:3! IC:3 A:3 B1:3 B2:3 C:0 H:4");
  const Data points = chunks[1].data.substr(84);
  CHECK(sections[0].bytes == points.substr(0, 128) + points.substr(384, 64));
  CHECK(sections[1].bytes == points.substr(128, 256) + points.substr(448));
}

TEST_CASE("one section of a key can be picked, and a range of it") {
  const Via via = GENERATE(Via::file, Via::pipe);
  const Chunks chunks = Samples().groth16(600, 2, 1024);
  const Data key = snarkjs_file("zkey", chunks);
  with_input(key, via, [&](const std::string& path) {
    const auto file = open_points(path, {.section = "B2", .range = Range{590, 599}});
    CHECK(file->kind() == "snarkjs .zkey (Groth16)");
    CHECK(file->group() == Group::bn254_g2);
    CHECK(file->size_hint() == 9);
    CHECK(read_all(*file).at(0).bytes == chunks[6].data.substr(590 * 128UL, 9 * 128UL));
  });
  CHECK_THAT(refusal(key, via, {.section = "c"}, ErrorKind::usage),
             ContainsSubstring("B2, C or H"));
  CHECK_THAT(refusal(key, via, {.range = Range{}}, ErrorKind::usage),
             ContainsSubstring("--section"));
  CHECK_THAT(refusal(key, via, {.group = Group::bls12_381_g1}), ContainsSubstring("is on bn254"));
  for (const char* section : {"", "A", "H"}) {
    CHECK_THAT(refusal(key.substr(0, key.size() - 999), via, {.section = section}),
               ContainsSubstring("section 9") && ContainsSubstring("cut off"));
    CHECK_THAT(refusal(key + "x", via, {.section = section}), ContainsSubstring("more data"));
  }
}

TEST_CASE("a damaged snarkjs file is refused when it is opened") {
  const Chunks good = Samples().ptau(2, true);
  const auto why = [&](const std::function<void(Chunks&)>& damage) {
    Chunks chunks = good;
    damage(chunks);
    return refusal_at_open(snarkjs_file("ptau", chunks));
  };
  for (std::size_t i = 0; i < good.size(); ++i) {
    const std::string section = "section " + std::to_string(good[i].id);
    CHECK_THAT(why([&](Chunks& c) { c.erase(c.begin() + static_cast<int>(i)); }),
               ContainsSubstring(section) && ContainsSubstring("missing"));
    CHECK_THAT(why([&](Chunks& c) { c.push_back(good[i]); }),
               ContainsSubstring(section + " is repeated"));
    CHECK_THAT(why([&](Chunks& c) { c[i].data += Data(64, 'x'); }), ContainsSubstring("offset"));
  }
  CHECK_THAT(why([](Chunks& c) { c[0].data[9] ^= 1; }),
             ContainsSubstring("offset 24: unknown prime"));
  CHECK_THAT(why([](Chunks& c) { c[0].data[3] = '\x7f'; }), ContainsSubstring("unknown prime"));
  CHECK_THAT(why([](Chunks& c) { c[0].data[36] = 40; }), ContainsSubstring("2199023255551 points"));
  CHECK_THAT(why([](Chunks& c) { c[0].data[36] = 64; }), ContainsSubstring("power 64"));

  const Data file = snarkjs_file("ptau", good);
  CHECK_THAT(refusal_at_open(Data(file).replace(72, 8, little(~0ULL, 8))),
             ContainsSubstring("offset 68") && ContainsSubstring("past the end"));
  CHECK_THAT(refusal_at_open(Data(file).replace(4, 1, "\x02")), ContainsSubstring("version 2"));
  CHECK_THAT(refusal_at_open(witness_file(Data(32, '\0'))), ContainsSubstring("holds scalars"));
}

TEST_CASE("a key's header must describe a circuit") {
  const auto why = [](std::size_t chunk, std::size_t at, char byte) {
    Chunks chunks = Samples().groth16(4, 1, 4);
    chunks[chunk].data[at] = byte;
    return refusal_at_open(snarkjs_file("zkey", chunks));
  };
  CHECK_THAT(why(0, 0, 3), ContainsSubstring("protocol 3"));
  CHECK_THAT(why(1, 40, 2), ContainsSubstring("unknown prime"));
  CHECK_THAT(why(1, 76, 4), ContainsSubstring("4 public inputs"));
  CHECK_THAT(why(1, 80, 3), ContainsSubstring("domain of 3"));
}

TEST_CASE("a pipe's claim to a huge section allocates nothing") {
  Chunks chunks = Samples().ptau(9, false);
  chunks[0].data[36] = 40;
  const Data file = snarkjs_file("ptau", chunks).replace(72, 8, little(((1ULL << 41) - 1) * 64, 8));
  with_input(file, Via::pipe, [](const std::string& path) {
    const auto points = open_points(path, {.points_only = true});
    CHECK_THAT(error_of([&] { points->next(std::size_t{1} << 40); }),
               ContainsSubstring("cut off inside section 2 (tau_g1)"));
  });
}

TEST_CASE("counts and offsets go beyond 32 bits") {
  constexpr unsigned power = 32;
  constexpr std::uint64_t n = std::uint64_t{1} << power;
  Chunks chunks = Samples().ptau(0, false);
  chunks[0].data[36] = power;
  const ScratchFolder folder;
  {
    // Each section of points is a hole, then its last point.
    std::ofstream file(folder.path("sparse"), std::ios::binary);
    file << "ptau" << little(1, 4) << little(chunks.size(), 4);
    for (const auto& [id, data] : chunks) {
      const std::uint64_t count = id == 2 ? (2 * n) - 1 : (id >= 3 && id <= 5 ? n : 1);
      file << little(id, 4) << little(count * data.size(), 8);
      file.seekp(static_cast<std::streamoff>((count - 1) * data.size()), std::ios::cur) << data;
    }
    REQUIRE(file.flush());
  }
  CHECK(open_points(folder.path("sparse"))->size_hint() == 5 * n);
  const auto file =
      open_points(folder.path("sparse"), {.section = "tau_g1", .range = Range{(2 * n) - 2, {}}});
  const SectionRead last = read_all(*file).at(0);
  CHECK(last.first_index == (2 * n) - 2);
  CHECK(last.bytes == chunks[1].data);
}

TEST_CASE("real snarkjs files") {
  const Via via = GENERATE(Via::file, Via::pipe);
  const auto outline_of = [&](std::string_view name) {
    return outline(read_points(vector_data(name), via));
  };
  const std::string phase1 =
      "tau_g1:511! tau_g2:256! alpha_tau_g1:256! beta_tau_g1:256! beta_g2:1!";
  const std::string prepared = phase1 +
                               " tau_g1_lagrange:1023! tau_g2_lagrange:511! "
                               "alpha_tau_g1_lagrange:511! beta_tau_g1_lagrange:511!";
  CHECK(outline_of("snarkjs/bls12_381_pow8_phase1.ptau") == phase1);
  CHECK(outline_of("snarkjs/bls12_381_pow8_prepared.ptau") == prepared);
  CHECK(outline_of("hermez-ptau/powersOfTau28_hez_final_08.ptau") == prepared);
  CHECK(outline_of("groth16-zkey/bls12_381/poseidon/circuit.zkey") ==
        "header_g1:3! header_g2:3! IC:2 A:215 B1:215 B2:215 C:213 H:256");
  CHECK(outline_of("groth16-zkey/bn254/poseidon/circuit.zkey") ==
        "header_g1:3! header_g2:3! IC:2 H:256 C:213 A:215 B1:215 B2:215");
  CHECK(outline_of("plonk-zkey/plonk.zkey") == "tau_g1:14! header_g1:8 header_g2:1!");
  CHECK(outline_of("plonk-zkey/fflonk.zkey") == "tau_g1:2322! header_g2:1! header_g1:1!");
  CHECK(open_points(vector_path("snarkjs/bn254_pow4_phase1.ptau"))->size_hint() == 80);
  CHECK(open_points(vector_path("snarkjs/bn254_pow4_prepared.ptau"))->size_hint() == 236);
}

}  // namespace
}  // namespace pointmill::test
