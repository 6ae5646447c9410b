// No command destroys data by a slip, and no name steers the terminal.
#include "host/cli/output/text.hpp"
#include "tests/cli/shell.hpp"

namespace pointmill::test {

TEST_CASE("no output replaces an input that it cannot restore") {
  const Shell shell;
  shell.output(R"(
    pointmill generate --count 3 -o p --scalars w
    pointmill encode p -o strings
    printf '%096d\n' 1 >elements; echo hello >m
    { echo name,key; sed s/^/a,/ p; } >table
    ln -s m soft; ln m hard; md5sum * >.sums)");
  for (const std::string arguments :
       {"hash m --dst D -o m", "hash m --dst D -o ./soft", "hash hard --dst D -o m",
        "hash - --dst D -o m <m", "hash /dev/stdin --dst D -o m <m", "map elements -o elements",
        "msm --points p --scalars w -o w", "msm --points p --scalars w -o p", "encode p -o p",
        "decode strings -o strings", "convert p --drop-invalid -o p", "convert table -o table"}) {
    shell.fails("pointmill " + arguments, 2, {"same file", "--force"});
  }
  for (const std::string arguments :
       {"hash m --dst D >>m", "validate p >>p", "convert p -o /dev/fd/3 3>>p"}) {
    shell.fails("pointmill " + arguments, 2, {"same file"});
  }
  shell.output("md5sum --check .sums");

  CHECK(shell.output("pointmill hash m --dst D -o m --force; cat m") ==
        shell.output("pointmill hash hard --dst D"));
  CHECK(shell.output("pointmill convert p --to-encoding evm -o p; pointmill convert p --encoding "
                     "evm") == shell.output("pointmill generate --count 3"));
}

TEST_CASE("a section does not replace its container") {
  require_group(Group::bn254_g2);
  const Shell shell;
  shell.link_vector("original", "snarkjs/bn254_pow4_phase1.ptau");
  const std::string command = "pointmill convert c.ptau --section beta_g2 -o c.ptau";
  shell.fails("cat original >c.ptau; " + command, 2, {"c.ptau", "--force"});
  shell.output("cmp original c.ptau");
  CHECK(shell.output(command + " --force; wc -l <c.ptau") == "1\n");
}

TEST_CASE("points with signs are not replaced by points without") {
  require_group(Group::curve25519);
  const Shell shell;
  shell.output("pointmill generate --group curve25519 --count 3 --uncompressed -o p");
  shell.fails("pointmill convert p --group curve25519 -o p", 2, {"--force"});
  shell.output(R"(
    pointmill convert p --group curve25519 --to-uncompressed -o p
    pointmill convert p --group curve25519 -o short
    pointmill convert short --group curve25519 --binary -o short)");
}

TEST_CASE("outputs are told apart as open files, not by name") {
  const Shell shell;
  const std::string points = shell.output("pointmill generate --count 3 | tee in.txt");
  for (const std::string arguments :
       {"validate - --trace in.txt <in.txt", "convert - --trace in.txt --force <in.txt",
        "convert in.txt --trace out >out", "validate in.txt --trace out >out",
        "generate --count 1 --scalars out >out", "generate --count 1 -o new --scalars ./new",
        "generate --count 1 -o new --scalars out --json >>out"}) {
    shell.fails("pointmill " + arguments, 2, {"a file of its own"});
  }
  shell.fails("cat in.txt | pointmill msm --points - --scalars /dev/stdin", 2, {"standard input"});
  CHECK(shell.output("cat in.txt") == points);
  shell.output("pointmill generate --count 1 -o /dev/null --scalars /dev/null --trace /dev/null");
}

TEST_CASE("nothing replaces secret keys without --force") {
  require_group(Group::curve25519);
  const Shell shell;
  shell.output(R"(
    pointmill keygen --count 2 -o lines; pointmill keygen --count 2 --binary -o records
    pointmill keygen --count 2 --json >object; echo other >unknown; md5sum * >.sums)");
  for (const std::string file : {"lines", "records", "object"}) {
    for (const std::string command : {"keygen --count 1 -o ", "generate --count 1 -o "}) {
      shell.fails(("pointmill " + command).append(file), 2, {file, "secret keys", "--force"});
    }
    shell.fails("pointmill info --trace " + file, 2, {file, "secret keys"});
  }
  shell.fails("pointmill keygen --count 1 -o unknown", 2, {"unknown", "--force"});
  shell.output("md5sum --check .sums");
  CHECK(shell.output("pointmill keygen --count 1 -o lines --force; wc -l <lines") == "1\n");
  CHECK(shell.output("umask 0; pointmill keygen --count 1 >new; stat -c %a new") == "600\n");
  // Points of the size of a key pair are not taken for one.
  shell.output("for _ in 1 2; do pointmill generate --count 4 --binary -o points; done");
}

TEST_CASE("a file's name cannot steer the terminal") {
  const Shell shell;
  const std::string start = R"(name=$'a\e[8m\r\n\xc2\x9b\xe2\x80\xaeb'; )";
  shell.output(start + R"(pointmill generate --count 2 --bad 1 -o "$name" --json)");
  for (const std::string arguments :
       {R"(validate "$name")", R"(validate "$name" "$name.missing")", R"(convert "$name")",
        R"(convert "$name" --drop-invalid)", R"(validate p --group "$name")",
        R"(generate --count 1 -o "$name/out")", R"(validate "$name" --json)"}) {
    const Outcome outcome = shell.run((start + "pointmill ").append(arguments));
    const std::string shown = outcome.out + outcome.err;
    CAPTURE(arguments, shown);
    CHECK(shown.find_first_of("\x1b\r\x9b\xae") == std::string::npos);
    CHECK((contains(shown, R"(a\x1b[8m\x0d\x0a)") || contains(shown, R"(a\u001b[8m\r\n)")));
  }
}

TEST_CASE("ordinary text is printed as it is") {
  CHECK(cli::printable("Zo\u00eb \u5bc6 \U0001f511 a\\b") == "Zo\u00eb \u5bc6 \U0001f511 a\\b");
  CHECK(cli::printable("\x7f\xff\xc0\x9b\xe5\xaf") == R"(\x7f\xff\xc0\x9b\xe5\xaf)");
}

}  // namespace pointmill::test
