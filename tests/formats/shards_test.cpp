// Shards of every layout add up to what one reader gives.
#include "pointmill/shards.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <fstream>

#include "pointmill/forms.hpp"
#include "tests/formats/samples.hpp"

namespace pointmill::test {
namespace {

std::vector<Shard> all_shards(const std::string& path, const PointFileOptions& options,
                              std::size_t size) {
  std::vector<Shard> shards;
  const auto cutter = cut_into_shards(path, options);
  while (auto shard = cutter->next(size)) shards.push_back(std::move(*shard));
  return shards;
}

void append(Sections& sections, const std::string& path, const Shard& shard) {
  const auto points = open_shard(path, shard);
  while (const auto block = points->next(2)) {
    const auto& [name, group, infinity_allowed] = block->section;
    if (sections.empty() || sections.back().name != name) {
      sections.push_back({name, group, infinity_allowed, block->format, {}, block->first_index});
    }
    SectionRead& read = sections.back();
    CHECK(block->first_index == read.first_index + (read.bytes.size() / read.format.stride));
    read.bytes.append(block->records.bytes.begin(), block->records.bytes.end());
    read.lines.insert(read.lines.end(), block->records.lines.begin(), block->records.lines.end());
  }
}

TEST_CASE("shards give the points, indices and lines of the whole file") {
  using ShardStorage::binary, ShardStorage::carried;
  struct Case {
    std::string name;
    Data data;
    ShardStorage last_storage;
    PointFileOptions options;
  };
  Samples samples;
  const Data points = samples.points(7);
  const Data sec1 = hex_lines("\x02" + samples.noise(32), 33);
  const std::vector<Case> cases{
      {"raw", points, binary},
      {"a range", points, binary, {.range = Range{2, 6}}},
      {"an empty range", points, binary, {.range = Range{3, 3}}},
      {"hex", hex_lines(points, 48), ShardStorage::hex_lines},
      {"a range of hex", hex_lines(points, 48), ShardStorage::hex_lines, {.range = Range{4}}},
      {"untidy hex", "\xef\xbb\xbf" + hex_lines(points, 48, " 0x", "\r\n\n\r"),
       ShardStorage::hex_lines},
      {"lone zeros",
       "00\n00\n" + sec1 + "00\n" + sec1 + "00",
       ShardStorage::hex_lines,
       {.group = Group::p256}},
      {"UTF-16", utf16(hex_lines(points, 48), false), carried},
      {"bad rows", "# keys\n" + hex_lines(points, 48, "abcd\n# and\n"), ShardStorage::hex_lines},
      {"CSV", "n,key\n" + hex_lines(points, 48, "7,"), carried},
      {"JSON lines", hex_lines(points, 48, R"({"key": ")", "\"}\n"), carried},
      {"c-kzg", samples.kzg_text(5, 2), ShardStorage::hex_lines},
      {"a section", samples.kzg_text(5, 2), ShardStorage::hex_lines, {.section = "g2_monomial"}},
      {"JSON", samples.kzg_json(5, 2), carried},
      {"ptau", snarkjs_file("ptau", samples.ptau(2, true)), binary},
      {"Groth16", snarkjs_file("zkey", samples.groth16(2, 1, 4)), binary},
      {"PLONK", snarkjs_file("zkey", samples.plonk(2)), carried},
      {"SRS", samples.gnark_srs(5, Form::compressed), binary, {.format = FileFormat::gnark_srs}},
      {"dump", samples.gnark_dump(5), binary, {.format = FileFormat::gnark_srs}},
      {"mixed slice", big(9, 4) + points + samples.points(2, Form::uncompressed), carried}};

  for (const Case& each : cases) {
    for (const std::size_t size : {1, 3, 1000}) {
      CAPTURE(each.name, size);
      with_input(each.data, Via::file, [&](const std::string& path) {
        const std::vector<Shard> shards = all_shards(path, each.options, size);
        Sections joined;
        for (const Shard& shard : shards) {
          CHECK(shard.count <= size);
          append(joined, path, shard);
        }
        CHECK(joined == read_all(*open_points(path, each.options)));
        CHECK(shards.back().storage == each.last_storage);
      });
    }
  }
}

TEST_CASE("a shard needs no bytes but its own") {
  Samples samples;
  const Data points = samples.points(9);
  for (const Data& data : {points, hex_lines(points, 48)}) {
    with_input(data, Via::file, [&](const std::string& path) {
      const Shard middle = all_shards(path, {}, 3).at(1);
      const std::size_t third = data.size() / 3;
      std::ofstream(path, std::ios::binary)
          << Data(third, '?') << data.substr(third, third) << Data(third, '?');
      Sections read;
      append(read, path, middle);
      CHECK(read.at(0).bytes == points.substr(points.size() / 3, points.size() / 3));
    });
  }
}

TEST_CASE("cutting refuses what reading refuses, and pipes") {
  Samples samples;
  const Data setup = samples.kzg_text(4, 2);
  for (const Data& data : {setup.substr(0, setup.size() - 9), setup + "more"}) {
    with_input(data, Via::file, [&](const std::string& path) {
      const std::string error = error_of([&] { all_shards(path, {}, 3); });
      CHECK(error.starts_with(path));
      CHECK(error == error_of([&] { read_all(*open_points(path)); }));
    });
  }
  with_input(hex_lines(samples.points(3), 48), Via::file, [](const std::string& path) {
    CHECK(error_of([&] { all_shards(path, {.range = Range{1, 4}}, 2); }).ends_with("which has 3"));
  });
  CHECK(error_of([] { cut_into_shards("-"); }, ErrorKind::usage).ends_with("read in shards"));
}

TEST_CASE("binary scalars can seek, and hex ones cannot") {
  const Data values = Samples().noise(4 * scalar_size);
  for (const Data& data : {values, witness_file(values)}) {
    with_input(data, Via::file, [](const std::string& path) { CHECK(scalars_can_seek(path)); });
  }
  with_input(hex_lines(values, scalar_size), Via::file,
             [](const std::string& path) { CHECK_FALSE(scalars_can_seek(path)); });
}

TEST_CASE("a buffer's flags tell its form") {
  for (const Form form : {Form::compressed, Form::uncompressed}) {
    const Data points = Samples().points(4, form);
    CHECK(likely_form(Group::bls12_381_g1, Bytes(points.begin(), points.end())) == form);
  }
}

}  // namespace
}  // namespace pointmill::test
