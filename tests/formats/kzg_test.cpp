// Ethereum's setup, as c-kzg's text and as JSON.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/formats/samples.hpp"

namespace pointmill::test {
namespace {

using Catch::Matchers::ContainsSubstring;

TEST_CASE("a c-kzg setup has three sections, or the old two") {
  const Via via = GENERATE(Via::file, Via::pipe);
  const Data text = Samples().kzg_text(8, 3);
  const Sections sections = read_points(text, via);
  CHECK(outline(sections) == "g1_lagrange:8! g2_monomial:3! g1_monomial:8!");
  CHECK(sections.at(1).lines == std::vector<std::uint64_t>{11, 12, 13});
  CHECK(sections[1].group == Group::bls12_381_g2);
  CHECK(read_points(utf16(replaced(text, "\n", " \r\n"), false), via) == sections);
  CHECK(read_points(text, via, {.group = Group::bls12_381_g2}) == sections);
  CHECK(read_points(text, via, {.section = "g2_monomial"}) == Sections{sections[1]});

  const Data old = text.substr(0, text.size() - (8 * 97UL));
  CHECK(read_points(old, via) == Sections{sections[0], sections[1]});
  CHECK_THAT(refusal(old, via, {.section = "g1_monomial"}, ErrorKind::usage),
             ContainsSubstring("no section 'g1_monomial'"));
}

TEST_CASE("a damaged c-kzg setup is refused with its line") {
  const Data text = Samples().kzg_text(8, 3);
  const auto why = [](const Data& data, const PointFileOptions& options = {}) {
    return refusal(data, Via::file, options);
  };
  const Data cut = text.substr(0, text.size() - 97);
  CHECK_THAT(why(cut), ContainsSubstring("line 21") && ContainsSubstring("7 of 8 g1_monomial"));
  CHECK_THAT(why(cut, {.section = "g1_lagrange"}), ContainsSubstring("cut off"));
  CHECK_THAT(why(text + "00\n"), ContainsSubstring("line 22"));
  CHECK_THAT(why("9" + text.substr(1)), ContainsSubstring("line 11: 192 hex digits"));
  CHECK_THAT(why("999999999999" + text.substr(1)), ContainsSubstring("line 11"));
  CHECK_THAT(why("0" + text.substr(1)), ContainsSubstring("is 0"));
  CHECK_THAT(why(text, {.group = Group::bn254_g1}), ContainsSubstring("is on bls12-381"));
  CHECK_THAT(refusal(text, Via::file, {.single_section = true}, ErrorKind::usage),
             ContainsSubstring("--section g1_lagrange, g2_monomial or g1_monomial"));
}

TEST_CASE("the JSON setup's sections come in file order, whatever else it holds") {
  const Data text = Samples().kzg_json(8, 2);
  const Sections sections = read_points(text, GENERATE(Via::file, Via::pipe));
  CHECK(outline(sections) == "g1_monomial:8! g1_lagrange:8! g2_monomial:2!");
  CHECK(sections.at(2).lines == std::vector<std::uint64_t>{20, 21});
  const Data others = R"({"a": [-1.5e+3, 0, true, null, {"g1_lagrange": "]\"\u00e9"}], "b": {},)";
  for (const Data& same : {others + text.substr(1), replaced(text, "0x", ""),
                           replaced(text, "g1_m", "g1\\u005fm"), utf16(text + "\r\n", true)}) {
    CHECK(read_points(same, Via::file) == sections);
  }
}

TEST_CASE("JSON is read strictly") {
  const Data text = Samples().kzg_json(2, 2);
  const auto why = [](const Data& data) { return refusal(data, Via::file); };
  const auto with_member = [&](const Data& value) {
    return "{\"a\":" + value + "," + text.substr(1);
  };
  for (const char* value :
       {"01", "1.", "-", "tru", "[1,]", "[1 2]", "{1:2}", R"("\q")", R"("\u12")", "'a'"}) {
    CAPTURE(value);
    CHECK_THAT(why(with_member(value)), ContainsSubstring("line 1, column"));
  }
  CHECK_THAT(why(with_member(Data(100000, '['))), ContainsSubstring("nested"));
  CHECK_THAT(why(replaced(text, "g1_lagrange", "g1_monomial")),
             ContainsSubstring("line 4: section g1_monomial is repeated"));
  CHECK_THAT(why(replaced(text, "g2_monomial", "other")),
             ContainsSubstring("g2_monomial is missing"));
  CHECK_THAT(why(replaced(text, "\"]", "\",]")), ContainsSubstring("line 3"));
  CHECK_THAT(why(replaced(text, "0x", "0x00")), ContainsSubstring("line 2: 98 hex digits"));
  CHECK_THAT(why(text + "{}"), ContainsSubstring("end of the file"));
  CHECK_THAT(why(R"({"g1_lagrange": []})"), ContainsSubstring("is empty"));
  CHECK_THAT(why(Data(text).erase(text.find('\n'), 104)), ContainsSubstring("g1_monomial has 1"));
}

TEST_CASE("the real setup is the same in its three files") {
  const Via via = GENERATE(Via::file, Via::pipe);
  const Sections text = read_points(vector_data("c-kzg/trusted_setup.txt"), via);
  REQUIRE(outline(text) == "g1_lagrange:4096! g2_monomial:65! g1_monomial:4096!");
  CHECK(text[0].lines[17] == 20);
  CHECK(read_points(vector_data("c-kzg/trusted_setup_two_section.txt"), via) ==
        Sections{text[0], text[1]});
  const Sections json = read_points(vector_data("consensus-specs/trusted_setup_4096.json"), via);
  REQUIRE(json.size() == 3);
  for (std::size_t i = 0; i < 3; ++i) CHECK((json[(i + 1) % 3].bytes == text[i].bytes));
  CHECK(open_points(vector_path("c-kzg/trusted_setup.txt"))->size_hint() == 8257);
  CHECK(open_points(vector_path("c-kzg/trusted_setup_two_section.txt"))->size_hint() == 4161);
}

}  // namespace
}  // namespace pointmill::test
