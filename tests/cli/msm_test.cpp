// msm.
#include "tests/cli/shell.hpp"

namespace pointmill::test {
namespace {

const char* const commit_to_blob =
    "pointmill msm --points setup.txt --section g1_lagrange --bit-reverse --strict-scalars "
    "--scalars ";

/// Writes the case's blob to the file "blob" as one line of hex. Returns the commitment, if any.
std::string unpack_blob_case(const Shell& shell, const std::string& name) {
  shell.link_vector(name, "c-kzg/blob_to_kzg_commitment/" + name + ".yaml");
  shell.output("grep blob: " + name + " | cut -d\\' -f2 >blob");
  return shell.output(R"(sed -n "s/^output: '0x\(.*\)'/\1/p" )" + name);
}

void check_blob_commitments(Backend backend, const Lines& cases) {
  const Shell shell(backend);
  shell.link_vector("setup.txt", "c-kzg/trusted_setup.txt");
  for (const std::string& name : cases) {
    CAPTURE(name);
    const std::string commitment = unpack_blob_case(shell, "valid_blob_" + name);
    CHECK(shell.output(commit_to_blob + std::string("blob")) == commitment);
  }
}

}  // namespace

TEST_CASE("scalars that do not fit the batch are named by their file") {
  require_group(Group::bls12_381_g1);
  const Shell shell;
  shell.output("pointmill generate --count 6 -o points --scalars six");
  const std::string msm = "pointmill msm --points points --scalars six ";
  shell.fails(msm + "--batch 4", 2, {"six: cannot split 6 scalars", "batch of 4"});
  shell.fails(msm + "--bit-reverse", 2, {"six: bit reversal", "it has 6"});
  shell.fails(msm + "--bit-reverse --batch 2", 2, {"six: bit reversal", "each vector has 3"});
}

TEST_CASE("c-kzg's blob commitments") {
  check_blob_commitments(Backend::cpu, {"0", "1", "2", "3", "5", "6"});
}

TEST_CASE("a blob commitment on every back end", "[backends][full]") {
  for (const Backend backend : backends()) check_blob_commitments(backend, {"2"});
}

TEST_CASE("a blob may be raw or in hex, and its scalars must be below r") {
  const Shell shell;
  const std::string command = commit_to_blob;
  shell.link_vector("setup.txt", "c-kzg/trusted_setup.txt");
  const std::string commitment = unpack_blob_case(shell, "valid_blob_3");
  shell.write("raw", from_hex(shell.output("tr -d '\\n' <blob")));
  CHECK(shell.output(command + "raw") == commitment);
  CHECK(shell.output("cut -c3- blob | fold -w 64 | " + command + "-") == commitment);

  unpack_blob_case(shell, "invalid_blob_1");
  shell.fails(command + "blob", 2, {"blob", "2111"});
  shell.fails("pointmill msm --points setup.txt --scalars blob", 2, {"g1_lagrange"});
}

TEST_CASE("a proving key's sections times a witness", "[backends]") {
  constexpr Group group = Group::bls12_381_g1;
  const std::string folder = "groth16-zkey/bls12_381/poseidon/";
  const json expected = read_vector_json(folder + "msm_expected.json");
  for (const Backend backend : backends()) {
    const Shell shell(backend);
    shell.link_vector("key.zkey", folder + "circuit.zkey");
    shell.link_vector("witness.wtns", folder + "witness.wtns");
    for (const std::string section : {"B1", "C"}) {
      const json& sum = expected[section];
      CHECK(shell.output("pointmill msm --points key.zkey --scalars witness.wtns --to-encoding evm "
                         "--section " +
                         section + " --scalar-range " + sum["first_witness_index"].dump() + ":") ==
            evm_coordinate(group, sum["x"]) + evm_coordinate(group, sum["y"]) + "\n");
    }
  }
}

TEST_CASE("ranges and batches pick their points and scalars", "[backends]") {
  for (const Backend backend : backends()) {
    const Shell shell(backend);
    const Lines points = lines_of(shell.output("pointmill generate --count 6 | tee p"));
    shell.output("printf '%064x\\n' 0 1 0 0 0 1 >s");
    const auto sums = [&](const std::string& options) {
      return lines_of(shell.output("pointmill msm --points p --scalars s " + options));
    };
    CHECK(sums("--point-range 3: --scalar-range :3") == Lines{points[4]});
    CHECK(sums("--batch 2") == Lines{points[1], points[5]});
    CHECK(sums("--batch 2 --point-range 1:4 --window-bits 3") == Lines{points[2], points[3]});
    CHECK(sums("--point-range :4 --scalar-range :4 --bit-reverse") == Lines{points[2]});
  }
}

TEST_CASE("scalars are big-endian unless said otherwise, and reduced unless strict") {
  const Shell shell;
  const std::string point = shell.output("pointmill generate --count 1 | tee p");
  const std::string command = " | pointmill msm --points p --scalars -";
  CHECK(shell.output("printf '01%062d' 0" + command + " --scalar-endian little") == point);
  CHECK(shell.output("printf '01%062d' 0" + command) != point);
  std::string r_plus_one(info(Group::bls12_381_g1).order);
  ++r_plus_one.back();
  CHECK(shell.output("echo " + r_plus_one + command) == point);
  shell.fails("echo " + r_plus_one + command + " --strict-scalars", 2,
              {"standard input", "line 1"});
}

TEST_CASE("an invalid point or unequal lengths give no sum") {
  const Shell shell;
  const std::string bad =
      shell.object("pointmill generate --count 50 --bad 1 -o p --scalars s --json")["bad"][0]
          .dump();
  const std::string command = "pointmill msm --points p --scalars s ";
  shell.fails(command, 1, {"index " + bad, "not_in_subgroup"});
  shell.fails(command + "--point-range " + bad + ": --scalar-range " + bad + ":", 1,
              {"index " + bad});
  const json report = shell.object(command + "--json", 1);
  CHECK(report["invalid"][0]["index"].dump() == bad);
  CHECK(!report.contains("items"));

  CHECK(lines_of(shell.output(command + "--no-validate")).size() == 1);
  shell.fails(command + "--no-validate --scalar-range 1:", 2, {"50", "49"});
  shell.fails(command + "--no-validate --scalar-range :51", 2, {"51"});
  shell.fails(command + "--no-validate --batch 3", 2, {"50", "3"});
}

TEST_CASE("a batch over shared points runs in the least memory, whatever window is asked for") {
  const Shell shell;
  shell.output("pointmill generate --count 8 -o p --scalars s");
  const std::string command = "pointmill msm --points p --scalars s --point-range 0:2 --batch 4";
  CHECK(shell.output(command + " --memory-limit 64K --window-bits 24") == shell.output(command));
}

TEST_CASE("points without signs are not added") {
  require_group(Group::curve25519);
  const Shell shell;
  shell.output("pointmill generate --group curve25519 --count 8 -o p --scalars s");
  const std::string command = "pointmill msm --group curve25519 --points p --scalars s";
  shell.fails(command, 2, {"no sign", "--uncompressed"});
  CHECK(lines_of(shell.output(command + " --batch 8")).size() == 8);
}

TEST_CASE("a group that the chosen section does not have is refused") {
  const Shell shell;
  shell.link_vector("setup.txt", "c-kzg/trusted_setup.txt");
  shell.fails("pointmill convert setup.txt --section g2_monomial --group bls12-381-g1", 2,
              {"g2_monomial", "bls12-381-g2"});
}

}  // namespace pointmill::test
