// The layouts without a magic number: gnark's slices and SRS, and arkworks' vectors.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/formats/samples.hpp"

namespace pointmill::test {
namespace {

using Catch::Matchers::ContainsSubstring;

Data counted(FileFormat format, std::size_t count, const Data& points) {
  return (format == FileFormat::gnark_slice ? big(count, 4) : little(count, 8)) + points;
}

TEST_CASE("a counted list is recognised, and read when named") {
  const Via via = GENERATE(Via::file, Via::pipe);
  const Form form = GENERATE(Form::compressed, Form::uncompressed);
  const FileFormat format = GENERATE(FileFormat::gnark_slice, FileFormat::arkworks_vec);
  const Group group =
      GENERATE(Group::bls12_381_g1, Group::bls12_377_g2, Group::bn254_g1, Group::bn254_g2);
  const Encoding encoding =
      format == FileFormat::gnark_slice ? Encoding::gnark : Encoding::arkworks;
  // With 509, 1013 and 1061 points, some of these slices are exactly as long as an SRS.
  for (const std::size_t count : {1, 509, 1013, 1061}) {
    CAPTURE(via, form, format, group, count);
    const Data points = Samples().points(count, form, group, encoding);
    const Data file = counted(format, count, points);
    const Sections read = read_points(file, via, {.group = group});
    CHECK((read.at(0).bytes == points && read[0].name.empty() && read[0].infinity_allowed));
    CHECK(read[0].format == resolve(group, {encoding, form}));

    const PointFileOptions named{
        .group = group, .uncompressed = form == Form::uncompressed, .format = format};
    CHECK(outline(read_points(file, via, named)) == outline(read));
    CHECK_THAT(refusal(file + "x", via, named), ContainsSubstring("more data"));
    CHECK_THAT(refusal(file.substr(0, file.size() - 1), via, named), ContainsSubstring("cut off"));
  }
}

TEST_CASE("a vector whose flags have a byte of their own is recognised at any length") {
  const Via via = GENERATE(Via::file, Via::pipe);
  const Form form = GENERATE(Form::compressed, Form::uncompressed);
  const Encoding stated = GENERATE(Encoding::standard, Encoding::arkworks);
  // Some of these files are as long as a whole number of raw records.
  for (std::size_t count = 1; count <= 60; ++count) {
    CAPTURE(via, form, stated, count);
    const Data points = Samples().points(count, form, Group::vesta, Encoding::arkworks);
    const Sections read = read_points(counted(FileFormat::arkworks_vec, count, points), via,
                                      {.group = Group::vesta, .encoding = stated});
    CHECK(read.at(0).bytes == points);
    CHECK(read[0].format == resolve(Group::vesta, {Encoding::arkworks, form}));
  }
}

TEST_CASE("a slice may mix both forms") {
  const Group group = GENERATE(Group::bls12_381_g1, Group::bn254_g2);
  const std::size_t count = GENERATE(2, 1500);
  Samples samples;
  Data packed;
  Data spread;
  for (std::size_t i = 0; i < count; ++i) {
    const Data point = samples.points(1, i % 3 == 0 ? Form::compressed : Form::uncompressed, group);
    packed += point;
    spread += i % 3 == 0 ? point + Data(point.size(), '\0') : point;
  }
  const SectionRead read =
      read_points(big(count, 4) + packed, GENERATE(Via::file, Via::pipe), {.group = group}).at(0);
  CHECK(read.format.form == Form::mixed);
  CHECK((read.bytes == spread));
}

TEST_CASE("a counted list's errors say what would fit") {
  const FileFormat format = GENERATE(FileFormat::gnark_slice, FileFormat::arkworks_vec);
  Samples samples;
  const Data g2 = counted(format, 50, samples.points(50, Form::compressed, Group::bls12_381_g2));
  CHECK_THAT(refusal_at_open(g2),
             ContainsSubstring("50 points") && ContainsSubstring("--group bls12-381-g2"));
  const Data g1 = counted(format, 100, samples.points(100, Form::uncompressed));
  CHECK_THAT(refusal_at_open(g1, {.group = Group::bn254_g1}),
             ContainsSubstring("--group bls12-381-g1"));
  for (const std::size_t size : {g1.size() - 96, std::size_t{9600}}) {
    CHECK_THAT(refusal_at_open(g1.substr(0, size)), ContainsSubstring("cut off"));
  }
  CHECK_THAT(refusal_at_open(counted(format, 0, ""), {.format = format}),
             ContainsSubstring("empty"));
  CHECK_THAT(refusal(counted(format, ~0ULL, samples.points(2000)), Via::pipe, {.format = format}),
             ContainsSubstring("cut off"));
}

TEST_CASE("a corrupt flag in a slice of one form is one bad point") {
  Data points = Samples().points(10);
  points[0] = 0;
  CHECK(read_points(big(10, 4) + points, Via::file).at(0).bytes == points);
}

TEST_CASE("a gnark SRS streams in its three forms") {
  const Via via = GENERATE(Via::file, Via::pipe);
  const PointFileOptions options =
      GENERATE(PointFileOptions{},
               PointFileOptions{.group = Group::bn254_g1, .format = FileFormat::gnark_srs});
  Samples samples;
  for (const Form form : {Form::compressed, Form::uncompressed}) {
    const Data file = samples.gnark_srs(2000, form);
    const Sections read = read_points(file, via, options);
    REQUIRE(outline(read) == "tau_g1:2000! header_g2:2! header_g1:1!");
    CHECK(file.substr(4).starts_with(read[0].bytes + read[1].bytes + read[2].bytes));
    CHECK_THAT(refusal(zeroed_from(file, file.size() - 500), via, options),
               ContainsSubstring("zeros"));
  }
  const Data dump = samples.gnark_dump(2000);
  const Sections read = read_points(dump, via, options);
  REQUIRE(outline(read) == "header_g2:2! header_g1:1! tau_g1:2000!");
  CHECK((dump.ends_with(read[2].bytes) && read[2].format.encoding == Encoding::montgomery));
}

TEST_CASE("real gnark and arkworks files") {
  const Via via = GENERATE(Via::file, Via::pipe);
  const std::string curve = GENERATE("bls12_381", "bls12_377", "bn254");
  const std::string name = replaced(curve, "_", "-");
  for (const std::string degree : {"g1", "g2"}) {
    const Group group = parse_group(Data(name).append("-").append(degree));
    for (const Form form : {Form::compressed, Form::uncompressed}) {
      const std::string end =
          degree + (form == Form::compressed ? "_compressed.bin" : "_uncompressed.bin");
      for (const std::string& start :
           {"gnark/" + curve + "/slice_", "arkworks/" + curve + "/vec_"}) {
        const Sections read = read_points(vector_data(start + end), via, {.group = group});
        CHECK((outline(read) == ":48" && read[0].format.form == form));
      }
    }
  }
  const std::string srs = "gnark/" + curve + "/srs_";
  for (const char* writer : {"WriteTo.bin", "WriteRawTo.bin", "WriteDump.bin"}) {
    CAPTURE(curve, writer);
    const Data file = vector_data(srs + writer);
    const Sections read = read_points(file, via, {.section = "tau_g1"});
    CHECK(outline(read) == "tau_g1:64!");
    CHECK(info(read[0].group).curve == name);
    CHECK_THAT(refusal(file, via, {.group = Group::bls12_377_kef_g1}),
               ContainsSubstring("is on " + name));
    CHECK_THAT(refusal(zeroed_from(file, 20000), via), ContainsSubstring("zeros"));
    CHECK_THAT(refusal(file.substr(0, 19200), via), ContainsSubstring("cut off"));
  }
}

}  // namespace
}  // namespace pointmill::test
