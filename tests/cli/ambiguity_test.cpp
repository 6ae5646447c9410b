// Input that can be read in two ways gives the right answer, or an error that names an option.
#include <algorithm>

#include "pointmill/engine.hpp"
#include "pointmill/suites.hpp"
#include "tests/cli/shell.hpp"

namespace pointmill::test {

TEST_CASE("a tag that names a suite chooses the group and the construction") {
  const Shell shell;
  std::size_t suites = 0;
  for (const char* folder : {"rfc9380", "gnark/h2c"}) {
    for (const auto& file : std::filesystem::directory_iterator(vector_path(folder))) {
      if (!contains(file.path().filename().string(), "_XMD_")) continue;
      const json suite = json::parse(read_file(file.path()));
      const std::string dst = suite["dst"];
      const std::string command = "echo abc | pointmill hash - --to-uncompressed --dst " + dst;
      CAPTURE(dst);
      if (contains(dst, "edwards25519")) {
        shell.fails(command, 2, {"lacks", "--group"});
        continue;
      }
      if (!info(choose_suite(dst).group).built) continue;
      REQUIRE(suite["vectors"][1]["msg"] == "abc");
      const std::string x = suite["vectors"][1]["P"]["x"];
      Bytes digits = from_hex(x.substr(x.size() - 32));
      if (contains(dst, "curve25519")) std::ranges::reverse(digits);
      CHECK(contains(shell.output(command), to_hex(digits)));
      ++suites;
    }
  }
  CHECK(suites >= 2);
}

TEST_CASE("what is given overrules the tag") {
  const std::string dst = "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_NU_POP_";
  CHECK(choose_suite(dst) == Suite{Group::bls12_381_g2, Construction::nonuniform, Map::sswu});
  CHECK(choose_suite(dst, {}, Construction::random_oracle, Map::svdw) ==
        Suite{Group::bls12_381_g2, Construction::random_oracle, Map::svdw});
  CHECK(choose_suite(dst, Group::bn254_g1) == Suite{Group::bn254_g1, Construction::nonuniform});
  CHECK(choose_suite("BLS12381G1_XMD:SHA-256_SVDW_RO_").map == Map::svdw);
  CHECK(choose_suite("MY-APP-BLS12381G2") == Suite{});
  const Shell shell;
  CHECK(shell.object("pointmill generators --count 1 --json --group bls12-381-g1 --dst " +
                     dst)["group"] == "bls12-381-g1");
  shell.fails("pointmill generators --count 1 --dst BBS_BLS12381G1_XOF:SHAKE-256_SSWU_RO_", 2,
              {"SHAKE", "--group"});
}

TEST_CASE("without --input, messages must be clean lines of text") {
  const Shell shell;
  for (const std::string content :
       {R"(0x%064d\n)", R"(\x01\x02\n\xfe\xff)", R"(\xef\xbb\xbf\xef\xbb\xbfabc\n)",
        R"(abc\n\xef\xbb\xbfdef\n)", R"(h\0i\0)", R"(\xff\xfeh\0)", R"(abc\n\n)", R"(caf\xe9\n)"}) {
    shell.fails("printf '" + content + "' | pointmill hash - --dst D", 2, {"--input"});
  }
  const auto hashed = [&](const std::string& content, const std::string& options) {
    return shell.output("printf '" + content + "' | pointmill hash - --dst D " + options);
  };
  const auto of_hex = [&](const std::string& lines) { return hashed(lines, "--input hex"); };
  CHECK(hashed(R"(\xef\xbb\xbfa\r\n\n\xc3\xa9\n)", "") == of_hex(R"(61\n\nc3a9\n)"));
  CHECK(hashed(R"(0x01\n\n)", "--input lines") == of_hex(R"(30783031\n\n)"));
  CHECK(hashed(R"(\x01\n\0\n)", "--input raw") == of_hex("010a000a"));
  CHECK(hashed(R"(\x01\n\0\n)", "--input raw --message-size 2") == of_hex(R"(010a\n000a)"));
  CHECK(hashed("", "--input raw") == of_hex(R"(\n)"));
  shell.fails("echo abcd | pointmill hash - --dst D --input raw --message-size 2", 2,
              {"--message-size"});
}

TEST_CASE("scalars that only the other byte order keeps below r are refused") {
  const Shell shell;
  const std::string command = "pointmill msm --points p --scalars ";
  shell.output("pointmill generate --count 40 --binary -o p --scalars big");
  Bytes scalars = generate_scalars(Group::bls12_381_g1, 40);
  for (std::size_t at = 0; at < scalars.size(); at += scalar_size) {
    std::ranges::reverse(std::span(scalars).subspan(at, scalar_size));
  }
  shell.write("little", scalars);
  const std::string sum = shell.output(command + "big");
  shell.fails(command + "little", 2, {"little", "--scalar-endian"});
  shell.fails("cat little | " + command + "-", 2, {"--scalar-endian"});
  CHECK(shell.output(command + "little --scalar-endian little") == sum);
  CHECK(shell.output(command + "little --scalar-endian big") != sum);
}

TEST_CASE("scalars may be decimal, unpadded hex or a JSON list") {
  const Shell shell;
  shell.output("pointmill generate --count 2 -o p");
  const std::string command = " | pointmill msm --points p --scalars -";
  const std::string sum = shell.output(R"(printf '%064x\n' 16 255)" + command);
  for (const std::string text : {R"(16\n255\n)", R"(0x10\n0xff\n)", R"(["16", "255"])"}) {
    CHECK(shell.output(("printf '" + text).append("'").append(command)) == sum);
  }
  const std::string either = R"(printf '1%063d\n' 1 2)" + command;
  shell.fails(either, 2, {"--scalar-format"});
  CHECK(shell.output(either + " --scalar-format hex") !=
        shell.output(either + " --scalar-format decimal"));
}

TEST_CASE("one uncompressed point is never read as two compressed ones") {
  const Shell shell;
  for (const auto& [group, encoding] : {std::pair{Group::pallas, "pasta"},
                                        {Group::vesta, "pasta"},
                                        {Group::gls254, "native"},
                                        {Group::bn254_g1, "arkworks"}}) {
    if (!info(group).built) continue;
    const std::string options =
        std::string(" --group ").append(to_string(group)).append(" --encoding ").append(encoding);
    for (int seed = 0; seed < 8; ++seed) {
      const std::string generate =
          ("pointmill generate --count 1 --seed " + std::to_string(seed)).append(options);
      CAPTURE(generate);
      shell.output(generate + " --to-uncompressed --binary -o p");
      const Outcome outcome = shell.run("pointmill convert p" + options);
      CHECK((outcome.code == 0 ? lines_of(outcome.out).size() == 1
                               : contains(outcome.err, "--uncompressed")));
      CHECK(lines_of(shell.output("pointmill convert p --uncompressed" + options)).size() == 1);
    }
  }
}

TEST_CASE("raw strings on Curve25519 need --scheme") {
  require_group(Group::curve25519);
  const Shell shell;
  shell.write("strings",
              from_hex(shell.output("pointmill keygen --count 6 | cut -d' ' -f3 | tr -d '\\n'")));
  const std::string decode = "pointmill decode strings --group curve25519";
  shell.fails(decode, 2, {"strings", "--scheme elligator2", "--scheme squared"});
  CHECK(lines_of(shell.output(decode + " --scheme elligator2")).size() == 6);
  // A line's length shows the scheme.
  shell.output(
      "pointmill generate --count 6 --group curve25519 | pointmill encode - -o strings --group "
      "curve25519");
  CHECK(lines_of(shell.output(decode)).size() == 6);
}

TEST_CASE("raw strings on secp256k1 need --scheme if their size fits both") {
  require_group(Group::secp256k1);
  const Shell shell;
  const std::string keys =
      shell.output("pointmill generate --count 6 --group secp256k1 | tee keys");
  const std::string decode = "pointmill decode strings --group secp256k1";
  for (const std::string scheme : {" --scheme ellswift", " --scheme squared"}) {
    shell.output("pointmill encode keys --group secp256k1 --binary -o strings" + scheme);
    shell.fails(decode, 2, {"strings", "--scheme ellswift", "--scheme squared"});
    CHECK(shell.output(decode + scheme) == keys);
  }
  CHECK(shell.output("head -c 96 strings | pointmill decode - --group secp256k1") ==
        lines_of(keys)[0] + "\n");
  shell.fails("pointmill keygen --count 3 --group secp256k1 --binary -o pairs", 2,
              {"--scheme ellswift"});
  shell.output("pointmill keygen --count 3 --group secp256k1 | cut -d' ' -f3 >lines");
  shell.fails("pointmill decode lines --group secp256k1", 2, {"ellswift"});
}

TEST_CASE("input that fits another option names it") {
  require_group(Group::bls12_381_g1);
  const Shell shell;
  shell.write("strings", std::string(128, 'a') + "\n");
  shell.fails("pointmill decode strings", 2, {"strings: line 1", "--group", "--scheme ellswift"});
  shell.write("words", "hello\n");
  shell.fails("pointmill hash words --input hex --dst tag", 2, {"words: line 1", "--input lines"});
}

TEST_CASE("keygen's group is Curve25519, or that of ElligatorSwift") {
  require_group(Group::curve25519);
  require_group(Group::secp256k1);
  const Shell shell;
  CHECK(shell.object("pointmill keygen --count 1 --json")["group"] == "curve25519");
  const json pair = shell.object("pointmill keygen --count 1 --scheme ellswift --json")["items"][0];
  const std::string key = pair["public_key"];
  CHECK(shell.output("echo " + key +
                     " | pointmill encode - --scheme ellswift | pointmill decode - --scheme "
                     "ellswift") == key + "\n");
}

}  // namespace pointmill::test
