// Every container cut off, zeroed and mutated: a clean error or the right answer.
#include <catch2/catch_test_macros.hpp>

#include "tests/formats/samples.hpp"

namespace pointmill::test {
namespace {

struct Specimen {
  std::string name;
  Data data;
  PointFileOptions options;
  bool is_setup = true;  ///< Whether a tail of zeros can be told from honest infinities.
};

std::vector<Specimen> specimens() {
  Samples samples;
  const Data mixed = samples.points(2) + samples.points(2, Form::uncompressed);
  return {
      {"c-kzg", samples.kzg_text(2, 2)},
      {"JSON", samples.kzg_json(2, 1)},
      {"ptau", snarkjs_file("ptau", samples.ptau(0, false))},
      {"prepared ptau", snarkjs_file("ptau", samples.ptau(0, true))},
      {"Groth16", snarkjs_file("zkey", samples.groth16(2, 0, 1))},
      {"PLONK", snarkjs_file("zkey", samples.plonk(1))},
      {"SRS",
       samples.gnark_srs(3, Form::compressed),
       {.group = Group::bn254_g1, .format = FileFormat::gnark_srs}},
      {"dump", samples.gnark_dump(3), {.group = Group::bn254_g1, .format = FileFormat::gnark_srs}},
      {"slice", big(4, 4) + mixed, {.format = FileFormat::gnark_slice}, false},
      {"vector", little(4, 8) + samples.points(4), {.format = FileFormat::arkworks_vec}, false}};
}

/// Every offset of a small file; of a larger one, those near its ends and some between.
std::vector<std::size_t> offsets(const Data& data) {
  const std::size_t edge = data.size() < 4000 ? data.size() : 450;
  std::vector<std::size_t> all;
  for (std::size_t at = 0; at < data.size(); ++at) {
    if (at < edge || at + edge >= data.size() || at % 331 == 0) all.push_back(at);
  }
  return all;
}

/// Nothing, for an input error that names the file. Any other failure escapes.
std::optional<Sections> attempt(const Data& data, const PointFileOptions& options) {
  try {
    return read_points(data, Via::file, options);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::input || Data(error.what()).find("sample: ") == Data::npos)
      throw;
    return std::nullopt;
  }
}

TEST_CASE("no prefix of a container passes for it") {
  for (const auto& [name, data, options, is_setup] : specimens()) {
    const Sections whole = read_points(data, Via::file, options);
    for (const std::size_t size : offsets(data)) {
      const auto read = attempt(data.substr(0, size), options);
      if (!read) continue;
      CAPTURE(name, size);
      if (name == "slice") {
        // It has the length of a compressed slice, in which an uncompressed flag is a bad point.
        REQUIRE((size == 4 + (4 * 48) && read->at(0).format.form == Form::compressed));
        continue;
      }
      if (name == "SRS") {
        REQUIRE(*read == whole);  // It has lost just its pairing lines, which old files lack.
        continue;
      }
      // The text file may lose its last line end, or be the old layout.
      REQUIRE(name == "c-kzg");
      REQUIRE((*read == whole || *read == Sections{whole[0], whole[1]}));
    }
  }
}

TEST_CASE("a tail of zeros is an error, or reaches the engine in points that must not be zero") {
  for (const auto& [name, data, options, is_setup] : specimens()) {
    if (!is_setup) continue;
    const Sections whole = read_points(data, Via::file, options);
    const std::size_t last_nonzero = data.find_last_not_of('\0');
    for (const std::size_t start : offsets(data)) {
      // Within one word of an honest end, zeros cannot be told from chance.
      if (start + 8 > last_nonzero) break;
      const auto read = attempt(zeroed_from(data, start), options);
      if (!read) continue;
      CAPTURE(name, start);
      const SectionRead& last = read->back();
      if (last.name.empty()) {
        // With its magic number gone it is raw points, in an encoding in which zeros are invalid.
        REQUIRE((start < 4 && last.format.encoding == Encoding::zcash));
      } else {
        REQUIRE((!last.infinity_allowed && last.bytes != whole.back().bytes));
      }
    }
  }
}

TEST_CASE("a mutated container gives an input error or well-formed blocks") {
  auto random = seeded_random();
  for (auto [name, data, options, is_setup] : specimens()) {
    std::size_t refused = 0;
    for (int round = 0; round < 600; ++round) {
      if (round == 300) options.format = FileFormat::automatic;
      Data mutant = data;
      // Half of them hit the header, where the lengths are.
      const std::size_t at = random() % (round % 2 == 0 ? 120 : data.size());
      const Data noise = little(random() % 3 == 0 ? ~0ULL : random(), 1 + (random() % 8));
      mutant.replace(at, round % 5 == 0 ? random() % 9 : noise.size(), noise);
      CAPTURE(name, round);
      if (!attempt(mutant, options)) ++refused;
    }
    CHECK(refused > 50);
  }
}

}  // namespace
}  // namespace pointmill::test
