// validate, and generate as its source of bad points.
#include "tests/cli/shell.hpp"

namespace pointmill::test {
namespace {

void check_ethereum_setup(Backend backend) {
  const Shell shell(backend);
  shell.link_vector("setup.txt", "c-kzg/trusted_setup.txt");
  const json report = shell.object("pointmill validate setup.txt --json");
  CHECK(report["valid"] == true);
  CHECK(report["count"] == 8257);
  CHECK(report["invalid"] == json::array());
  CHECK(report["sections"][1] == json{{"name", "g2_monomial"},
                                      {"group", "bls12-381-g2"},
                                      {"count", 65},
                                      {"invalid_count", 0},
                                      {"infinity_count", 0}});
}

}  // namespace

TEST_CASE("Ethereum's setup has 8,257 valid points") { check_ethereum_setup(Backend::cpu); }

TEST_CASE("Ethereum's setup is valid on every back end", "[backends][full]") {
  for (const Backend backend : backends()) check_ethereum_setup(backend);
}

TEST_CASE("a report names the section, index, line and reason") {
  const Shell shell;
  shell.link_vector("setup.txt", "c-kzg/trusted_setup.txt");
  const std::string passing = shell.output("pointmill validate - <setup.txt");
  CHECK(contains(passing, "8,257 valid points"));
  CHECK(contains(passing, "g1_monomial"));
  CHECK(contains(passing, "passed"));

  shell.output(R"sh(
    sed -e "20c$(pointmill generate --count 1 --bad 1)" -e "4164cc$(printf %095d 0)" setup.txt >bad
  )sh");
  CHECK(shell.object("pointmill validate bad --json", 1)["invalid"] == json::parse(R"([
    {"index": 17, "section": "g1_lagrange", "line": 20, "reason": "not_in_subgroup"},
    {"index": 0, "section": "g1_monomial", "line": 4164, "reason": "infinity"}])"));
  const Outcome failing = shell.run("pointmill validate bad");
  CHECK(failing.code == 1);
  CHECK(contains(failing.out, "2 of 8,257 points are invalid"));
  CHECK(contains(failing.out, "g1_lagrange, index 17, line 20: not_in_subgroup"));
  CHECK(!contains(failing.out, "valid with"));
  CHECK(shell.object("pointmill validate bad --section g2_monomial --json")["count"] == 65);
}

TEST_CASE("validate finds the points that generate planted", "[backends]") {
  for (const Backend backend : backends()) {
    const Shell shell(backend);
    const json backend_name = backend == Backend::cpu
                                  ? shell.object("pointmill info --json")["cpu_backend"]
                                  : json(to_string(backend));
    for (const Group group : built_groups()) {
      const std::string options = " --json --group " + std::string(to_string(group));
      CAPTURE(options);
      const json made =
          shell.object("pointmill generate --count 37 --bad 3 --binary -o p" + options);
      const json report = shell.object("pointmill validate p" + options, 1);
      CHECK(report["valid"] == false);
      CHECK(report["count"] == 37);
      CHECK(report["invalid_count"] == 3);
      CHECK(report["backend"] == backend_name);
      REQUIRE(report["invalid"].size() == 3);
      for (std::size_t i = 0; i < 3; ++i) {
        CHECK(report["invalid"][i]["index"] == made["bad"][i]);
        CHECK(report["invalid"][i].size() == 2);  // A raw file has no sections or lines.
      }
    }
  }
}

TEST_CASE("generate follows its seed, and tells a person what it planted") {
  const Shell shell;
  const std::string command = "pointmill generate --count 5 ";
  CHECK(shell.output(command + "--seed 7") == shell.output(command + "--seed 7 --threads 1"));
  CHECK(shell.output(command + "--seed 7") != shell.output(command + "--seed 8"));
  CHECK(contains(shell.run(command + "--bad 5").err, "0, 1, 2, 3, 4"));
  const Lines equal =
      lines_of(shell.output(command + "-o /dev/null --scalars - --distribution all-equal"));
  CHECK(equal == Lines(5, equal.at(0)));
}

TEST_CASE("the report gives the method and its proven bound") {
  const Shell shell;
  shell.output("pointmill generate --count 5000 --uncompressed -o p");
  const json bucket =
      shell.object("pointmill validate p --method bucket --soundness-bits 80 --json");
  CHECK(bucket["method"] == "bucket");
  CHECK(bucket["soundness_bits"] == 80);
  CHECK(bucket["error_log2"].get<double>() <= -80);
  CHECK(contains(shell.output("pointmill validate p --method bucket"), "at most 2^-1"));
  CHECK(shell.object("pointmill validate p --method exact --json").at("error_log2").is_null());
}

TEST_CASE("infinity is no public key, but may be converted") {
  const Shell shell;
  shell.output("{ pointmill generate --count 2; printf 'c%095d\\n' 0; } >p");
  const json listed = json::parse(R"([{"index": 2, "line": 3, "reason": "infinity"}])");
  CHECK(shell.object("pointmill validate p --json", 1)["invalid"] == listed);
  CHECK(shell.object("pointmill validate p --allow-infinity --json")["infinity_count"] == 1);
  shell.output("pointmill convert p | cmp - p");
  CHECK(shell.object("pointmill convert p --reject-infinity --json", 1)["invalid"] == listed);
  shell.fails("pointmill validate p --allow-infinity --reject-infinity", 2, {"--allow-infinity"});
}

TEST_CASE("a person sees a few bad points, and JSON has them all") {
  constexpr std::size_t count = 220'000;  // Their list does not fit the spool's memory.
  const Shell shell;
  shell.write("p", Bytes(48 * count, 0xff));
  const Outcome text = shell.run("pointmill validate p --format raw");
  CHECK(lines_of(text.out).size() < 25);
  CHECK(contains(text.out, "219,990 more"));
  const json invalid = shell.object("pointmill validate p --format raw --json", 1)["invalid"];
  REQUIRE(invalid.size() == count);
  std::size_t in_place = 0;
  while (in_place < count && invalid[in_place]["index"] == in_place) ++in_place;
  CHECK(in_place == count);
}

TEST_CASE("options that would fit are suggested") {
  require_group(Group::bls12_381_g2);
  const Shell shell;
  const auto said = [&](const std::string& script) {
    const Outcome outcome = shell.run(script);
    CHECK(outcome.code != 0);
    return outcome.out + outcome.err;
  };
  for (const std::string form : {"", " --binary"}) {
    CAPTURE(form);
    shell.output("pointmill generate --count 41 --group bls12-381-g2 -o g2" + form);
    shell.output("pointmill generate --count 41 --encoding snarkjs -o snarkjs" + form);
    CHECK(contains(said("pointmill validate g2"), "--group bls12-381-g2"));
    CHECK(contains(said("pointmill convert g2"), "--group bls12-381-g2"));
    CHECK(contains(said("cat g2 | pointmill validate -"), "--group bls12-381-g2"));
    CHECK(contains(said("pointmill validate snarkjs"), "--encoding snarkjs"));
    CHECK(contains(said("cat snarkjs | pointmill validate - --json --format " +
                        std::string(form.empty() ? "hex" : "raw")),
                   "--encoding snarkjs"));
  }
  // Its length is no multiple of a G2 point's.
  shell.output("pointmill generate --count 41 --binary -o g1");
  shell.fails("pointmill validate g1 --group bls12-381-g2", 2, {"valid with --group bls12-381-g1"});
  require_group(Group::bn254_g1);
  shell.output("pointmill generate --group bn254-g1 --encoding pasta --count 17 --binary -o signs");
  shell.fails("pointmill validate signs", 2, {"--encoding arkworks", "--encoding pasta"});
  shell.output("pointmill convert g1 -o g1.hex");
  for (const std::string file : {"g1", "g1.hex"}) {
    const std::string message = said("pointmill validate --group bls12-381-g2 " + file);
    CHECK(message.find("--group bls12-381-g1") == message.rfind("--group bls12-381-g1"));
  }
  CHECK(!contains(said("pointmill generate --count 41 --bad 41 | pointmill validate -"),
                  "valid with"));
}

}  // namespace pointmill::test
