// Raw binary and hex lines, and telling them apart.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/formats/samples.hpp"

namespace pointmill::test {
namespace {

using Catch::Matchers::ContainsSubstring;

using Lines = std::vector<std::uint64_t>;

TEST_CASE("flag bits give the form of raw points") {
  const Via via = GENERATE(Via::file, Via::pipe);
  const Form form = GENERATE(Form::compressed, Form::uncompressed);
  Samples samples;
  for (const GroupInfo& group : groups()) {
    if (group.default_encoding == Encoding::native || group.default_encoding == Encoding::pasta)
      continue;
    for (const std::size_t count : {1, 2, 7, 2500}) {
      CAPTURE(group.name, count);
      const Data data = samples.points(count, form, group.group);
      const SectionRead read = read_points(data, via, {.group = group.group}).at(0);
      CHECK(read.format.form == form);
      CHECK((read.bytes == data && read.group == group.group && read.lines.empty()));
    }
  }
}

TEST_CASE("one corrupt first record does not change the form") {
  const Form form = GENERATE(Form::compressed, Form::uncompressed);
  const Group group = GENERATE(Group::bls12_381_g1, Group::bn254_g1, Group::p256);
  Data data = Samples().points(4, form, group);
  for (int flags = 0; flags < 256; flags += 16) {
    data[0] = static_cast<char>(flags);
    CHECK(read_points(data, Via::file, {.group = group}).at(0).format.form == form);
  }
}

TEST_CASE("whole uncompressed SEC 1 records are not taken for a counted list") {
  Data data = Samples().points(4, Form::uncompressed, Group::p256);
  // A count of 100, then what looks like compressed BN254 points.
  data.replace(0, 4, big(100, 4));
  for (std::size_t at = 4; at < data.size(); at += 32) data[at] = '\x81';
  CHECK(read_points(data, Via::file, {.group = Group::p256}).at(0).format.encoding ==
        Encoding::sec1);
}

TEST_CASE("the option decides the form where flags do not") {
  Samples samples;
  const auto form_of = [](const Data& data, const PointFileOptions& options) {
    return read_points(data, Via::file, options).at(0).format.form;
  };
  const Data arkworks = samples.points(4, Form::uncompressed, Group::bn254_g1, Encoding::arkworks);
  PointFileOptions options{.group = Group::bn254_g1, .encoding = Encoding::arkworks};
  CHECK(form_of(arkworks, options) == Form::compressed);
  options.uncompressed = true;
  CHECK(form_of(arkworks, options) == Form::uncompressed);

  Data misflagged = samples.points(1, Form::uncompressed);
  misflagged[0] |= '\x80';
  CHECK(form_of(misflagged, {.uncompressed = true}) == Form::uncompressed);
  CHECK(form_of(samples.points(2), {.uncompressed = true}) == Form::compressed);
  CHECK(form_of(Data(48, '\x01'), {}) == Form::compressed);
  CHECK(form_of(Data(64 * 2000, '\0'), {.group = Group::bn254_g1, .allow_infinity = true}) ==
        Form::uncompressed);
  CHECK(form_of(samples.points(2) + Data(48 * 20, '\0'), {}) == Form::compressed);
}

TEST_CASE("without flags for it, the form is a line's length, or else the option") {
  const Group group = GENERATE(Group::curve25519, Group::gls254, Group::ternary_163, Group::pallas);
  const PointFormat format =
      resolve(group, {.form = GENERATE(Form::compressed, Form::uncompressed)});
  const Data data = Samples().noise(70 * format.stride);
  const PointFileOptions stated{.group = group, .uncompressed = format.form == Form::uncompressed};
  for (const Sections& read :
       {read_points(data, Via::file, stated), read_points(data, Via::pipe, stated),
        read_points(hex_lines(data, format.stride), Via::file, {group})}) {
    CHECK((read.at(0).format == format && read.at(0).bytes == data));
  }
}

TEST_CASE("the line 00 is SEC 1's infinity, wherever it stands") {
  const Form form = GENERATE(Form::compressed, Form::uncompressed);
  const PointFileOptions options{.group = Group::secp256k1};
  const Data point = Samples().points(1, form, Group::secp256k1);
  const Data zeros(point.size(), '\0');
  const Data line = hex_lines(point, point.size());
  const SectionRead read =
      read_points("00\n\n0x00\r\n" + line + "00\n" + line + "00", Via::file, options).at(0);
  CHECK((read.bytes == zeros + zeros + point + zeros + point + zeros && read.format.form == form));
  CHECK(read.lines == Lines{1, 3, 4, 5, 6, 7});
  CHECK(read_points("00\n00\n", Via::file, options).at(0).bytes == Data(66, '\0'));
  CHECK(read_points("00\n" + line + "01\n", Via::file, options)
            .at(0)
            .bytes.ends_with(Data(point.size(), '\xff')));
  CHECK_THAT(refusal("00\n", Via::file), ContainsSubstring("not recognised"));
}

TEST_CASE("raw points are not taken for text or for a container") {
  Samples samples;
  for (const Data& start : {Data("\xff\xfe"), Data("\xfe\xff"), Data("\xef\xbb\xbf"), Data("{"),
                            Data("ptau\x01\x01"), Data("4096\n65\n"), big(1, 4), little(1, 8)}) {
    for (const std::size_t count : {1, 2, 40}) {
      const Data data = start + samples.noise((48 * 2 * count) - start.size());
      CHECK(read_points(data, Via::file, {Group::bls12_381_g1}).at(0).bytes == data);
    }
  }
}

TEST_CASE("a raw file that is cut off names the place, and what would fit") {
  Samples samples;
  const Data data = samples.points(2001, Form::uncompressed);
  CHECK_THAT(refusal_at_open(data.substr(0, 1008)), ContainsSubstring("offset 1008"));
  CHECK_THAT(refusal(data.substr(0, 100001), Via::pipe),
             ContainsSubstring("standard input: offset 100001") && ContainsSubstring("cut off"));
  CHECK_THAT(refusal_at_open(samples.points(100, Form::uncompressed, Group::bn254_g1)),
             ContainsSubstring("--group bn254-g1"));
}

TEST_CASE("hex reads the same however it was saved") {
  const Via via = GENERATE(Via::file, Via::pipe);
  const Form form = GENERATE(Form::compressed, Form::uncompressed);
  const std::size_t count = GENERATE(1, 1500);
  const Data data = Samples().points(count, form);
  const std::size_t size = data.size() / count;
  const Data clean = hex_lines(data, size);
  const Data crlf = hex_lines(data, size, "", "\r\n");
  Data upper = hex_lines(data, size, "0x");
  for (char& character : upper) character = static_cast<char>(std::toupper(character));

  const Sections expected = read_points(clean, via);
  REQUIRE((expected.at(0).bytes == data && expected[0].format.form == form));
  CHECK(expected[0].lines.back() == count);
  for (const Data& text :
       {crlf, upper, hex_lines(data, size, "", "\r"), hex_lines(data, size, " \t0x", " \t\n"),
        hex_lines(data, size, "\xc2\xa0", "\xe2\x80\x8b\n"), replaced(clean, "a", "a "),
        "\xef\xbb\xbf" + clean, clean.substr(0, clean.size() - 1), clean + "\n \n",
        utf16(crlf, false), utf16(crlf, true), utf16(clean, false),
        utf16(hex_lines(data, size, "", "\xa0\n"), true)}) {
    CAPTURE(text.substr(0, 20));
    CHECK(read_points(text, via) == expected);
  }
}

TEST_CASE("blank lines count as lines") {
  const Data text = hex_lines(Samples().points(3), 48, "\n", "\r\n\r ");
  CHECK(read_points(text, Via::file).at(0).lines == Lines{2, 5, 8});
}

TEST_CASE("hex that holds no point, or is damaged, is refused with its line") {
  const Via via = GENERATE(Via::file, Via::pipe);
  const Data clean = hex_lines(Samples().points(48), 48);
  CHECK_THAT(refusal(clean.substr(0, 97).replace(9, 1, "g"), via),
             ContainsSubstring("line 1, column 10") && ContainsSubstring("'g'"));
  CHECK_THAT(refusal(zeroed_from(clean, 97), via),
             ContainsSubstring("line 2, column 1") && ContainsSubstring("zero byte"));
  CHECK_THAT(refusal(Data(1 << 20, 'a'), via), ContainsSubstring("line 1: 1048576 hex digits"));
  CHECK_THAT(refusal(Data(256, 'a') + "\n", via),
             ContainsSubstring("--group bls12-381-g1 --encoding evm") &&
                 ContainsSubstring("--group bn254-g2"));
  CHECK_THAT(refusal(utf16(clean, false) + "a", via), ContainsSubstring("UTF-16"));
}

TEST_CASE("a sound point of the other form is no bad row") {
  require_group(Group::bn254_g1);
  const Data compressed = hex_lines("\x80" + big(1, 31), 32);
  CHECK_THAT(refusal(compressed + compressed + hex_lines(big(1, 32) + big(2, 32), 64), Via::file,
                     {Group::bn254_g1}),
             ContainsSubstring("line 3: this point has 128 hex digits"));
}

TEST_CASE("missing and empty files are errors") {
  const ScratchFolder folder;
  CHECK_THAT(error_of([&] { open_points(folder.path("absent")); }),
             ContainsSubstring("absent: cannot open"));
  CHECK_THAT(error_of([&] { open_points(folder.path("")); }), ContainsSubstring("directory"));
  for (const char* text : {"", "\n \r\n", "\xef\xbb\xbf", "\xff\xfe"}) {
    CHECK_THAT(refusal(text, Via::file), ContainsSubstring("empty"));
    CHECK_THAT(refusal(text, Via::pipe), ContainsSubstring("empty"));
  }
}

TEST_CASE("a range keeps its indices and must lie within the list") {
  const Via via = GENERATE(Via::file, Via::pipe);
  const Data points = Samples().points(3000);
  const Data data = GENERATE(false, true) ? hex_lines(points, 48) : points;
  const auto part = [&](Range range) { return read_points(data, via, {.range = range}).at(0); };
  CHECK(part({2000, 2014}).bytes == points.substr(2000 * 48UL, 14 * 48UL));
  CHECK(part({2990, {}}).bytes == points.substr(2990 * 48UL));
  CHECK(part({2990, 3000}).first_index == 2990);
  CHECK(part({3000, 3000}).bytes.empty());
  for (const Range range : {Range{0, 3001}, Range{3001, {}}, Range{~0ULL, ~0ULL}}) {
    CHECK_THAT(refusal(data, via, {.range = range}), ContainsSubstring("which has 3000"));
  }
  CHECK_THAT(refusal(data, via, {.range = Range{2, 1}}, ErrorKind::usage),
             ContainsSubstring("2:1"));
  CHECK_THAT(refusal(data + '\0', via, {.range = Range{0, 1}}),
             ContainsSubstring(data == points ? "cut off" : "zero byte"));
  CHECK_THAT(refusal(data, via, {.section = "A"}, ErrorKind::usage), ContainsSubstring("one list"));
}

TEST_CASE("a block's memory follows the input, not the limit") {
  const Via via = GENERATE(Via::file, Via::pipe);
  const Data points = Samples().points(60000);
  with_input(
      GENERATE(false, true) ? hex_lines(points, 48) : points, via, [&](const std::string& path) {
        const auto file = open_points(path);
        CHECK(file->size_hint() == (via == Via::file ? std::optional(60000U) : std::nullopt));
        CHECK((read_all(*file, std::size_t{1} << 56).at(0).bytes == points));
      });
}

TEST_CASE("file formats have names") {
  CHECK(parse_file_format("gnark-srs") == FileFormat::gnark_srs);
  CHECK(to_string(FileFormat::arkworks_vec) == "arkworks-vec");
  CHECK_THAT(error_of([] { parse_file_format("xlsx"); }, ErrorKind::usage),
             ContainsSubstring("gnark-slice"));
}

}  // namespace
}  // namespace pointmill::test
