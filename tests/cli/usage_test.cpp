// Arguments, help, and what bad input does.
#include "tests/cli/shell.hpp"

namespace pointmill::test {

TEST_CASE("the version and the help are printed") {
  const Shell shell;
  CHECK(shell.output("pointmill --version") == "pointmill " + std::string(version()) + "\n");
  const std::string overview = shell.output("pointmill --help");
  CHECK(shell.output("pointmill help msm") == shell.output("pointmill msm -h"));
  for (const std::string command :
       {"info", "validate", "hash", "map", "generators", "msm", "encode", "decode", "convert",
        "keygen", "generate", "bench", "demo"}) {
    CAPTURE(command);
    CHECK(contains(overview, "\n  " + command + " "));
    CHECK(contains(shell.output("pointmill " + command + " --help"), "\n  pointmill " + command));
  }
  const std::string hashing = shell.output("pointmill hash --help");
  CHECK((contains(hashing, "variable-time") && contains(hashing, "broken")));
}

TEST_CASE("info lists the groups in the build") {
  const Shell shell;
  const json about = shell.object("pointmill info --json");
  const std::string text = shell.output("pointmill info");
  const auto built = built_groups();
  REQUIRE(about["groups"].size() == built.size());
  for (std::size_t i = 0; i < built.size(); ++i) {
    CHECK(about["groups"][i]["name"] == std::string(to_string(built[i])));
    CHECK(contains(text, to_string(built[i])));
    const GroupInfo& group = info(built[i]);
    CHECK(about["groups"][i]["broken"] == group.is_broken);
    CHECK(about["groups"][i]["maps"].size() == group.maps.size());
    CHECK(about["groups"][i]["schemes"].size() == group.schemes.size());
    CHECK(contains(about["groups"][i]["operations"].dump(), "msm") == group.has_msm);
    CHECK(contains(shell.output("pointmill info --group " + std::string(group.name)), "BROKEN") ==
          group.is_broken);
  }
}

TEST_CASE("wrong usage is exit code 2, and says what would be right") {
  const Shell shell;
  shell.output("pointmill generate --count 4 -o p --scalars s");
  shell.fails("pointmill", 2, {"validate"});
  shell.fails("pointmill valdate p", 2, {"valdate", "validate"});
  shell.fails("pointmill validate", 2, {"FILE"});
  shell.fails("pointmill convert p extra", 2, {"extra"});
  shell.fails("pointmill validate p --frob", 2, {"--frob"});
  shell.fails("pointmill validate p --group", 2, {"--group"});
  shell.fails("pointmill validate p --group p999", 2, {"--group", "bls12-381-g2"});
  shell.fails("pointmill validate p --soundness-bits 0", 2, {"--soundness-bits"});
  shell.fails("pointmill validate p --threads -1", 2, {"--threads"});
  shell.fails("pointmill validate p --memory-limit 5X", 2, {"--memory-limit"});
  shell.fails("pointmill validate p --memory-limit 99999999999T", 2, {"--memory-limit"});
  shell.fails("pointmill validate p --devices 0,,1", 2, {"--devices"});
  shell.fails("pointmill hash p", 2, {"--dst"});
  shell.fails("pointmill hash p --dst ''", 2, {"--dst", "empty"});
  shell.fails("pointmill hash --dst= p", 2, {"--dst", "empty"});
  shell.fails("pointmill hash p --dst D --map map2group", 2, {"map2group", "sswu, svdw"});
  shell.fails("pointmill hash p --dst D --construction two", 2, {"ro, nu, one-time-pad"});
  shell.fails("pointmill map p --map check", 2, {"check", "sswu, svdw"});
  shell.fails("pointmill decode p --scheme squared-ct", 2, {"it has squared"});
  shell.fails("pointmill keygen --count 1 --group bls12-381-g1", 2, {"curve25519", "gls254"});
  shell.fails("pointmill generate --count 1 --group gls254 --scalars x", 2, {"MSM", "gls254"});
  shell.fails("pointmill hash p --dst D --group bls12-376-kef-g1", 2, {"kef", "bls12-381-g1"});
  shell.fails("pointmill encode p --scheme elligator2", 2, {"squared"});
  shell.fails("pointmill generate --count -1", 2, {"--count"});
  shell.fails("pointmill generate --count 2 --bad 3", 2, {});
  shell.fails("pointmill generate --count 2 -o x --scalars ./x", 2, {"--scalars"});
  shell.fails("pointmill msm --points - --scalars -", 2, {"standard input"});
  shell.fails("pointmill msm --points p --scalars s --batch 0", 2, {"--batch"});
  shell.fails("pointmill msm --points p --scalars s --point-range 3:1", 2, {"--point-range"});
  shell.fails("pointmill msm --points p --scalars s --scalar-range 3", 2, {"--scalar-range"});
  shell.fails("pointmill bench pair", 2, {"decompress"});
}

TEST_CASE("options stand anywhere, and numbers are decimal") {
  const Shell shell;
  shell.output("pointmill generate --count 010 -o validate");
  for (const std::string arguments :
       {"validate validate --json --backend scalar", "validate --backend=scalar --json validate",
        "--json --backend scalar --threads 1 --memory-limit 512M --quiet validate validate",
        "validate --backend cpu --json --backend scalar -- validate"}) {
    const json report = shell.object("pointmill " + arguments);
    CHECK(report["count"] == 10);
    CHECK(report["backend"] == "scalar");
  }
}

TEST_CASE("bad input is exit code 2 with its cause and place, and leaves no output") {
  const Shell shell;
  shell.output(R"(
    pointmill generate --count 8 -o good.hex --scalars scalars.hex
    pointmill generate --count 8 --binary -o good.bin
    touch empty; mkdir folder; head -c 380 good.bin >cut.bin; head -n 7 scalars.hex >seven.hex
    sed '6s/.$/z/' good.hex >letter.hex; sed '8s/....$//' good.hex >short.hex)");
  const Lines before = shell.files();
  for (const std::string command : {"validate", "convert -o out", "encode -o out",
                                    "msm -o out --scalars scalars.hex --points"}) {
    const std::string start = "pointmill " + command + " ";
    shell.fails(start + "missing", 2, {"missing", "No such file"});
    shell.fails(start + "empty", 2, {"empty"});
    shell.fails(start + "folder", 2, {"folder"});
    shell.fails(start + "cut.bin", 2, {"cut.bin", "48"});
    // A malformed line is one bad point, so that the others are still checked.
    CHECK(shell.object(start + "letter.hex --json", 1)["invalid"][0]["line"] == 6);
    CHECK(shell.object(start + "short.hex --json", 1)["invalid"][0]["line"] == 8);
    shell.fails(start + "- <cut.bin", 2, {"standard input"});
  }
  shell.fails("pointmill msm --points good.hex --scalars seven.hex -o out", 2, {"8", "7"});
  shell.fails("pointmill msm --points good.hex --scalars missing -o out", 2, {"missing"});
  shell.fails("pointmill hash letter.hex --input hex --dst D -o out", 2, {"line 6"});
  shell.fails("pointmill decode cut.bin -o out", 2, {"cut.bin", "128"});
  shell.fails("pointmill map cut.bin -o out", 2, {"cut.bin", "48"});
  CHECK(shell.files() == before);
}

TEST_CASE("a back end that is not there is exit code 3") {
  const Shell shell;
  shell.output("pointmill generate --count 2 -o p");
  // No machine has this device.
  for (const std::string command : {"info", "validate p", "convert p -o out", "bench msm"}) {
    shell.fails("pointmill " + command + " --backend cuda --devices 9999", 3, {});
  }
  CHECK(shell.files() == Lines{"p"});
}

TEST_CASE("under --json an error is an object too") {
  const Shell shell;
  const auto error = [&](const std::string& arguments, int code) -> std::string {
    return shell.object("pointmill " + arguments + " --json", code).at("error");
  };
  CHECK(contains(error("validate missing", 2), "missing"));
  CHECK(contains(error("validate --frob x", 2), "--frob"));
  CHECK(contains(error("generate --count 1 --binary", 2), "-o"));
  CHECK(contains(error("generate --count 1 -o no/folder", 3), "no/folder"));
  CHECK(contains(error(R"(validate $'a"\\\n\xff')", 2), "a\"\\\n\uFFFD"));
}

}  // namespace pointmill::test
