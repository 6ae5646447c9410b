// Lists of keys as spreadsheets and APIs give them.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/formats/samples.hpp"

namespace pointmill::test {
namespace {

using Catch::Matchers::ContainsSubstring;

using RowLines = std::vector<std::uint64_t>;

/// Texts in which $1, $2 and $3 stand for keys, and $S for a signature.
class KeyTexts {
 public:
  [[nodiscard]] Data text(Data pattern) const {
    for (const char name : {'1', '2', '3'}) {
      pattern = replaced(pattern, Data{'$', name}, hex_lines(record(name), 48, "", ""));
    }
    return replaced(pattern, "$S", hex_lines(signature_, 96, "", ""));
  }

  /// The keys' digits and the line of each, with "x" for a bad row: "1@2 x@3".
  [[nodiscard]] std::string rows(const Data& pattern, const PointFileOptions& options = {}) const {
    const SectionRead read = read_points(text(pattern), Via::file, options).at(0);
    std::string found;
    for (std::size_t i = 0; i < read.lines.size(); ++i) {
      const Data own = read.bytes.substr(48 * i, 48);
      const char name =
          own == Data(48, '\xff') ? 'x' : static_cast<char>('1' + (keys_.find(own) / 48));
      found += (i == 0 ? "" : " ") + Data{name, '@'} + std::to_string(read.lines[i]);
    }
    return found;
  }

 private:
  [[nodiscard]] Data record(char name) const { return keys_.substr(48UL * (name - '1'), 48); }

  Data keys_ = Samples().points(3);
  Data signature_ = Samples().points(1, Form::compressed, Group::bls12_381_g2);
};

TEST_CASE("a CSV file's column of keys is found, with any usual separator") {
  const KeyTexts keys;
  const Data table =
      "Validator keys,,\n,,\nindex,pubkey,note\n0,0x$1,plain\n\n1,\"0x$2\",\"a, \"\"b\"\"\nc\"\n"
      ",,\n# 9,$1,retired\n#2, $3 ,\xe9t\xe9";
  for (const char* separator : {",", ";", "\t", "|"}) {
    CAPTURE(separator);
    const Data text = replaced(table, ",", separator);
    CHECK(keys.rows(text) == "1@4 2@6 3@10");
    CHECK(keys.rows("\xef\xbb\xbf" + replaced(text, "\n", "\r\n")) == "1@4 2@6 3@10");
    CHECK(read_points(utf16(keys.text(text), false), Via::pipe).at(0).lines == RowLines{4, 6, 10});
  }
  CHECK(keys.rows("id  key\n7   $1\n10  $2\n") == "1@2 2@3");
  CHECK(keys.rows("My keys\npubkey\n\"$1\"\n'0x$2\n=\"$3\"\npubkey\n$1") == "1@3 2@4 3@5 1@7");
  CHECK(keys.rows("# exported\n$1 # first\n#$2\n$3\n") == "1@2 3@4");
  CHECK(keys.rows("```csv\nn,key\n1,$1\nTotal,\n```\n") == "1@3");
  CHECK(keys.rows("[keys]\n$1,$S\n$2,$S\n") == "1@2 2@3");
}

TEST_CASE("a malformed key is one bad row, wherever it stands") {
  const KeyTexts keys;
  CHECK(keys.rows("abcd12\n$1\n$2ff\n$1$2\ng$3\n#N/A\n$3\n0x12") ==
        "x@1 1@2 x@3 x@4 x@5 x@6 3@7 x@8");
  CHECK(keys.rows(Data(96, 'z') + "\n$1\n") == "x@1 1@2");
  CHECK(keys.rows("1,\n2,N/A\n3,$1\n") == "x@1 x@2 1@3");
  CHECK(keys.rows("0,1\n7,$1\n") == "1@2");
  CHECK(keys.rows("2024,\nn,key\n7,$1\n") == "1@3");
  CHECK(keys.rows("pubkey\nbad-key\n$1\n") == "x@2 1@3");
  CHECK(keys.rows("n,pubkey\n0,no key\n1,\n2,$1\n3\n4,shifted,$2\n5,$3\n") ==
        "x@2 x@3 1@4 x@5 x@6 3@7");
  CHECK(keys.rows(R"([null, "$1", "0x12", 7, {}, "$3"])") == "x@1 1@1 x@1 x@1 x@1 3@1");
  CHECK(keys.rows(R"([{"k": "$1"}, {}, {"k": "$2", "k": "$3"}, 1, {"k": "$3"}])") ==
        "1@1 x@1 x@1 x@1 3@1");
}

TEST_CASE("damage that could hide rows is an error") {
  const KeyTexts keys;
  const auto why = [&](const Data& pattern) { return refusal(keys.text(pattern), Via::file); };
  CHECK_THAT(why("$1,a\n$2,\"b\n$3,c\n"), ContainsSubstring("line 2: a quote is never closed"));
  CHECK_THAT(why("$1,a\n$2,\"b\n$3,\"c\"\n"), ContainsSubstring("line 2: a quote is not closed"));
  CHECK_THAT(why("$1,a\n$2," + Data(9, '\0')), ContainsSubstring("line 2, column 98"));
  CHECK_THAT(why("n,key\n\"1,$1\n2,$2\n3,$3\n"),
             ContainsSubstring("line 2: a quote is never closed"));
  CHECK_THAT(why("// keys\n[\n\"$1\"\n]\n"), ContainsSubstring("line 2: JSON starts here"));
  CHECK_THAT(why(R"(["$1", "$2")"), ContainsSubstring("cut off"));
}

TEST_CASE("two columns of keys need --column") {
  const KeyTexts keys;
  const auto why = [&](const Data& pattern, const std::string& column = "") {
    return refusal(keys.text(pattern), Via::file, {.column = column}, ErrorKind::usage);
  };
  const Data table = "old,New Key\n$1,$2\n$2,$3\n";
  CHECK_THAT(why(table), ContainsSubstring("--column old or --column 'New Key'"));
  CHECK_THAT(why("$1\t$2\n"), ContainsSubstring("--column 1 or --column 2"));
  CHECK(keys.rows(table, {.column = "new key"}) == "2@2 3@3");
  CHECK(keys.rows(table, {.column = "1"}) == "1@2 2@3");
  CHECK_THAT(why(table, "other"), ContainsSubstring("no column 'other'"));

  const Data objects = R"([{"a": {"key": "$1"}, "b": "$2"}])";
  CHECK_THAT(why(objects), ContainsSubstring("--column a.key or --column b"));
  CHECK(keys.rows(objects, {.column = "key"}) == "1@1");
  CHECK_THAT(why(objects, "c"), ContainsSubstring("no member 'c'"));

  Data late = R"({"active": [)";
  for (int i = 0; i < 800; ++i) late += R"("$1",)";
  late += R"("$1"], "exited": ["$2"]})";
  CHECK_THAT(why(late), ContainsSubstring("--column active or --column exited"));
  CHECK(keys.rows(late, {.column = "exited"}) == "2@1");
  CHECK_THAT(refusal(Samples().points(2), Via::file, {.column = "a"}, ErrorKind::usage),
             ContainsSubstring("CSV and JSON"));
}

TEST_CASE("JSON lists hold strings or objects") {
  const KeyTexts keys;
  CHECK(keys.rows("[\n\"0x$1\",\n\"$2\"\n]\n") == "1@2 2@3");
  CHECK(keys.rows("{\"k\": \"$1\", \"s\": \"$S\"}\n{\"s\": \"$S\", \"k\": \"$2\"}\n") == "1@1 2@2");
  CHECK(keys.rows(R"({"n": 2, "data": [{"v": {"pubkey": "$3"}}, {"v": {"pubkey": "$1"}}]})") ==
        "3@1 1@1");
  CHECK_THAT(refusal(R"({"error": "no such key"})", Via::file),
             ContainsSubstring("not recognised"));
}

TEST_CASE("a beacon node's list of validators") {
  const Sections read =
      read_points(vector_data("staking/validators.json"), GENERATE(Via::file, Via::pipe));
  CHECK(outline(read) == ":2!");
  CHECK(read.at(0).bytes.starts_with("\x8f\x93\x35\xf7"));
}

}  // namespace
}  // namespace pointmill::test
