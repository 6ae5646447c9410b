// The readers of provers' files. tests/vectors has the writers' own files, and their structure.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "host/formats/point_file.hpp"
#include "host/types/pairing_groups.hpp"
#include "tests/formats/prover_samples.hpp"
#include "tests/formats/samples.hpp"

namespace pointmill::test {
namespace {

using Catch::Matchers::ContainsSubstring;

struct Opened {
  std::string kind;
  Sections sections;
  formats::Structure structure;
};

Opened opened(const Data& data, const PointFileOptions& options = {}, Via via = Via::file) {
  Opened result;
  with_input(data, via, [&](const std::string& path) {
    const auto file = formats::open_file(path, options);
    result = {std::string(file->kind()), read_all(*file), file->structure()};
  });
  return result;
}

void for_each_prover_sample(const std::function<void(Group, const ProverSample&)>& check) {
  for (const Group g1 : {Group::bn254_g1, Group::bls12_381_g1, Group::bls12_377_g1}) {
    if (!info(g1).built || !info(g2_of(g1)).built) continue;
    for (const ProverSample& sample : prover_samples(g1)) {
      CAPTURE(to_string(g1), sample.kind, sample.data.size());
      check(g1, sample);
    }
  }
}

Data sample_of(std::string_view kind) {
  require_group(Group::bn254_g2);
  const auto all = prover_samples(Group::bn254_g1);
  return std::ranges::find(all.rbegin(), all.rend(), kind, &ProverSample::kind)->data;
}

std::string problems_of(const Data& data) {
  std::string text;
  for (const Problem& each : opened(data).structure.problems) {
    text += each.section + ": " + each.message + "\n";
  }
  return text;
}

TEST_CASE("each prover's file opens with no option, from a file or a pipe") {
  for_each_prover_sample([](Group g1, const ProverSample& sample) {
    const Opened file = opened(sample.data);
    CHECK(file.kind == sample.kind);
    CHECK(file.sections.front().group == g1);
    CHECK(outline(file.sections) == sample.outline);
    CHECK(file.structure.problems.empty());
    CHECK((read_points(sample.data, Via::pipe) == file.sections));
    CHECK((read_points(sample.data, Via::file, {.points_only = true}) == file.sections));
  });
}

TEST_CASE("a prover's file that is cut off, or goes on, is refused with the place") {
  auto random = seeded_random();
  for_each_prover_sample([&](Group, const ProverSample& sample) {
    const std::size_t size = sample.data.size();
    for (const std::size_t length : {sample.known_from, size - 1, size - 8,
                                     sample.known_from + (random() % (size - sample.known_from))}) {
      if (std::ranges::count(sample.whole_at, length) != 0) continue;
      CAPTURE(length);
      // A few bytes of what would follow a whole file are taken for its excess.
      CHECK_THAT(refusal_at_open(sample.data.substr(0, length)),
                 ContainsSubstring("offset") &&
                     (ContainsSubstring("cut off") || ContainsSubstring("more data")));
    }
    for (const Data& excess : {Data("\n"), Data(300, '\xa5')}) {
      CHECK_THAT(
          refusal_at_open(sample.data + excess),
          ContainsSubstring("offset " + std::to_string(size)) && ContainsSubstring("more data"));
    }
  });
}

TEST_CASE("a prover's file whose first point is damaged still opens") {
  for_each_prover_sample([](Group, const ProverSample& sample) {
    Data data = sample.data;
    const Data first = opened(data).sections.front().bytes.substr(0, 32);
    data.at(data.find(first) + 20) ^= 1;
    CHECK(opened(data).kind == sample.kind);
  });
}

TEST_CASE("a huge count in a key is a file that is cut off") {
  Data data = sample_of("arkworks Groth16 verifying key");
  data.replace(7 * 64, 8, little(~std::uint64_t{0} / 64, 8));
  CHECK_THAT(refusal_at_open(data),
             ContainsSubstring("cut off") && ContainsSubstring("section IC"));
}

TEST_CASE("counts and flags that disagree in a key are problems") {
  const Data key = sample_of("gnark Groth16 proving key dump");
  const Data wires = big(3, 8) + big(1, 8) + big(2, 8);
  CHECK_THAT(problems_of(replaced(key, wires + '\0', wires + '\1')),
             ContainsSubstring("A: its flags"));
  CHECK_THAT(problems_of(replaced(key, wires, big(3, 8) + big(1, 8) + big(1, 8))),
             ContainsSubstring("B1: it has 1 point and should have 2"));

  Data matrices = sample_of("arkworks .arkzkey");
  matrices[matrices.size() - 16] = 3;
  CHECK_THAT(problems_of(matrices), ContainsSubstring("matrix B"));

  Data parameters = sample_of("bellman parameters");
  parameters.replace(parameters.size() - (6 * 64), 64,
                     multiples(Group::bn254_g1, {.form = Form::uncompressed}, {6}));
  CHECK_THAT(problems_of(parameters), ContainsSubstring("last contribution"));

  Data plonk = sample_of("gnark PLONK verifying key");
  plonk.back() = 2;
  CHECK_THAT(problems_of(plonk), ContainsSubstring("within the domain"));
}

TEST_CASE("a proving key whose query A starts with infinity has a problem") {
  for (const char* kind : {"bellman parameters", "arkworks Groth16 proving key"}) {
    const Data key = sample_of(kind);
    const Sections sections = opened(key).sections;
    const Data first = std::ranges::find(sections, "A", &SectionRead::name)->bytes.substr(0, 64);
    CHECK_THAT(problems_of(replaced(key, first, Data(64, '\0'))),
               ContainsSubstring("A: its first point"));
  }
}

TEST_CASE("a file notes what it has that is not checked") {
  const Data parameters = sample_of("bellman parameters");
  CHECK_THAT(opened(parameters).structure.notes.at(0), ContainsSubstring("contributions"));
  CHECK_THAT(opened(parameters, {.points_only = true}).structure.notes.at(0),
             ContainsSubstring("Only the points"));
}

TEST_CASE("bellman's infinity is read with its flag or without") {
  for_each_prover_sample([](Group g1, const ProverSample& sample) {
    if (sample.kind != "bellman parameters") return;
    CHECK(opened(sample.data).sections.at(5).bytes ==
          multiples(g1, {.form = Form::uncompressed}, {13, 0}));
  });
}

TEST_CASE("compressed halo2 parameters have their signs in either bit") {
  const Data high = sample_of("halo2 parameters");
  Data low = high;
  for (std::size_t last = 4 + 31; last < low.size(); last += 32) {
    if ((low[last] & 0x80) != 0) low[last] ^= '\xc0';
  }
  REQUIRE(low != high);
  CHECK((opened(low).sections == opened(high).sections));
}

TEST_CASE("a list that starts with the generator is a setup only in the layouts of two projects") {
  require_group(Group::bn254_g2);
  require_group(Group::bls12_381_g2);
  const std::vector<std::uint64_t> factors{1, 2, 3, 1, 5, 6, 7, 8, 9, 10, 11, 12};
  const Data bn254 = multiples(Group::bn254_g1, {Encoding::evm}, factors);
  CHECK(opened(bn254).kind == "Barretenberg powers");
  CHECK_FALSE(opened(bn254).structure.presumed);
  CHECK(opened(multiples(Group::bn254_g2, {}, factors)).kind == "EigenDA powers");
  CHECK(opened(bn254, {.group = Group::bn254_g1}).structure.presumed);
  CHECK_THAT(refusal(bn254 + '\n', Via::file), ContainsSubstring("tau_g1"));
  for (const Group group : {Group::bls12_381_g1, Group::bls12_381_g2}) {
    for (const Form form : {Form::compressed, Form::uncompressed}) {
      const Opened list = opened(multiples(group, {.form = form}, factors));
      CHECK((list.kind == "raw binary" && list.structure.presumed));
      CHECK(list.sections.front().group == group);
    }
  }
}

TEST_CASE("a plain list of valid points is no prover's file") {
  for (const GroupInfo& group : groups()) {
    if (!group.built || !std::ranges::count(group.encodings, Encoding::arkworks)) continue;
    for (const Encoding encoding : {group.default_encoding, Encoding::arkworks}) {
      for (const Form form : {Form::compressed, Form::uncompressed}) {
        const PointFormat format{encoding, form};
        const Data list = multiples(group.group, format, {2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12});
        const PointFileOptions options{group.group, encoding, form == Form::uncompressed};
        for (const std::size_t count : {1, 2, 4, 11}) {
          CAPTURE(group.name, to_string(encoding), form, count);
          Data part = list.substr(0, count * point_size(group.group, format));
          CHECK(opened(part, options).kind == "raw binary");
          part[20] ^= 1;
          CHECK(opened(part, options).kind == "raw binary");
        }
      }
    }
  }
}

TEST_CASE("snarkjs's JSON gives a section for each member, however it was saved") {
  for (const ProverSample& sample : snarkjs_json_samples()) {
    const Opened file = opened(sample.data);
    CHECK(file.kind == sample.kind);
    CHECK(outline(file.sections) == sample.outline);
    CHECK(file.structure.problems.empty());
    for (const Data& saved : {"\xef\xbb\xbf" + replaced(sample.data, "\n", "\r\n"),
                              "\xff\xfe" + utf16(sample.data, false)}) {
      CHECK((opened(saved, {}, Via::pipe).sections == file.sections));
    }
  }
  const Data key = snarkjs_json_samples().front().data;
  const Sections sections = opened(key).sections;
  CHECK(sections[1].bytes == big(4, 32) + big(3, 32) + big(6, 32) + big(5, 32));
  CHECK(sections[4].lines == std::vector<std::uint64_t>{3, 4});
  CHECK_THAT(problems_of(replaced(key, R"("nPublic": 1)", R"("nPublic": 2)")),
             ContainsSubstring("IC"));
  CHECK_THAT(problems_of(replaced(snarkjs_json_samples()[2].data, R"("w": "1")", R"("w": "2")")),
             ContainsSubstring("root of unity"));
}

TEST_CASE("in snarkjs's JSON a bad number is a bad point, and a bad shape an error") {
  const Data key = snarkjs_json_samples().front().data;
  const auto with_alpha = [&](const Data& point) {
    return replaced(key, R"("vk_alpha_1": ["1", "2", "1"])", R"("vk_alpha_1": )" + point);
  };
  const Data p_plus_1 =
      "21888242871839275222246405745257275088696311157297823662689037894645226208584";
  for (const Data& point : {R"([")" + p_plus_1 + R"(", "2", "1"])", Data(R"(["1", "2", "2"])"),
                            R"(["1", ")" + Data(100, '9') + R"(", "1"])"}) {
    CHECK(opened(with_alpha(point)).sections[0].bytes == Data(64, '\xff'));
  }
  CHECK_THAT(refusal_at_open(with_alpha(R"(["1", "2"])")),
             ContainsSubstring("line 1") && ContainsSubstring("3 items"));
  CHECK_THAT(refusal_at_open(with_alpha(R"(["-1", "2", "1"])")), ContainsSubstring("decimal"));
  CHECK_THAT(refusal_at_open(replaced(key, "vk_gamma_2", "gamma")),
             ContainsSubstring("vk_gamma_2"));
  CHECK_THAT(refusal_at_open(replaced(key, "bn128", "mnt4")), ContainsSubstring("curve"));
  CHECK_THAT(refusal_at_open(replaced(key, "nPublic", "vk_delta_1")), ContainsSubstring(".zkey"));
}

}  // namespace
}  // namespace pointmill::test
