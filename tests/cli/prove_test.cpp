// prove, verify proof, ntt and commit.
#include "tests/cli/shell.hpp"

namespace pointmill::test {
namespace {

void link_circom(const Shell& shell) {
  require_group(Group::bn254_g1);
  require_group(Group::bn254_g2);
  shell.link_vector("c", "circom/bn254");
}

/// One field of a c-kzg case, without its 0x.
std::string blob_case(const std::string& name, const std::string& field) {
  const Bytes bytes = read_file(vector_path("c-kzg/blob_to_kzg_commitment/" + name + ".yaml"));
  const std::string text(bytes.begin(), bytes.end());
  const std::size_t start = text.find("0x", text.find(field + ":")) + 2;
  return text.substr(start, text.find('\'', start) - start);
}

}  // namespace

TEST_CASE("prove writes a proof that verify accepts") {
  const Shell shell;
  link_circom(shell);
  const json made =
      shell.object("cat c/witness.wtns | pointmill prove c/circuit.zkey - p.json in.json --json");
  CHECK(made["curve"] == "bn254");
  CHECK(shell.object("cat in.json") == read_vector_json("circom/bn254/public.json"));
  const std::string verify = "pointmill verify proof c/verification_key.json ";
  CHECK(shell.output(verify + "in.json p.json") == "p.json: valid proof\n");

  shell.write("other.json", R"(["1", "2"])");
  CHECK(shell.object(verify + "other.json p.json --json", 1)["invalid"][0]["reason"] ==
        "bad_proof");
  shell.write("short.json", R"(["1"])");
  shell.fails(verify + "short.json p.json", 2, {"short.json", "1 public input"});
  shell.fails(verify + "p.json in.json", 2, {"in.json", "a list", "proof is needed"});
  shell.fails(verify + "c/witness.wtns p.json", 2, {"witness.wtns: this is a snarkjs .wtns"});
  shell.fails("pointmill verify proof c/circuit.zkey in.json p.json", 2,
              {"circuit.zkey", "export verificationkey"});
}

TEST_CASE("a key without contributions proves, but verifies only when allowed") {
  const Shell shell;
  link_circom(shell);
  shell.output("pointmill prove c/no_contribution.zkey c/witness.wtns p.json in.json");
  const std::string verify = "pointmill verify proof c/no_contribution_key.json in.json p.json";
  CHECK(shell.object(verify + " --json", 1)["problems"][0]["check"] == "known_secret");
  CHECK(contains(shell.run(verify).out, "--allow-insecure-key"));
  CHECK(shell.run(verify + " --allow-insecure-key").code == 0);
}

TEST_CASE("prove leaves no output for a wrong witness") {
  const Shell shell;
  link_circom(shell);
  shell.link_vector("short.wtns", "groth16-zkey/bn254/multiplier2/witness.wtns");
  shell.link_vector("bls.wtns", "circom/bls12_381/witness.wtns");
  Bytes broken = read_file(vector_path("circom/bn254/witness.wtns"));
  broken[broken.size() - 32] ^= 1;
  shell.write("broken.wtns", broken);
  const Lines before = shell.files();
  const std::string prove = "pointmill prove c/circuit.zkey ";
  shell.fails(prove + "broken.wtns p.json in.json", 1, {"broken.wtns", "does not satisfy"});
  shell.fails(prove + "short.wtns p.json in.json", 2, {"short.wtns", "4 values"});
  shell.fails(prove + "bls.wtns p.json in.json", 2, {"bls.wtns", "bls12-381"});
  shell.fails(prove + "broken.wtns broken.wtns in.json", 2, {"--force"});
  CHECK(shell.files() == before);
}

TEST_CASE("a witness from a pipe needs no temporary file, whatever the order of its sections") {
  const Shell shell;
  link_circom(shell);
  // The header's section takes 52 bytes. Padding hides it from a reader that only looks ahead.
  const Bytes file = read_file(vector_path("circom/bn254/witness.wtns"));
  Bytes reordered{'w', 't', 'n', 's', 2, 0, 0, 0, 3, 0, 0, 0, 9, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0};
  reordered.resize(reordered.size() + (1 << 17));
  reordered.insert(reordered.end(), file.begin() + 64, file.end());
  reordered.insert(reordered.end(), file.begin() + 12, file.begin() + 64);
  shell.write("late.wtns", reordered);
  shell.output("cat late.wtns | TMPDIR=missing pointmill prove c/circuit.zkey - p.json in.json");
}

TEST_CASE("ntt transforms a file, and back") {
  require_group(Group::bls12_381_g1);
  const Shell shell;
  shell.write("v.json", "[3, 1, 10, 2]");
  const auto values = [&](const std::string& script) {
    std::vector<int> small;
    for (const std::string& line : lines_of(shell.output(script))) {
      small.push_back(line.starts_with(std::string(62, '0')) ? from_hex(line).back() : -1);
    }
    return small;
  };
  CHECK(values("pointmill ntt v.json --batch 2") == std::vector{4, 2, 12, 8});
  CHECK(values("pointmill ntt v.json --batch 2 --coset 0x3") == std::vector{6, 0, 16, 4});
  const std::string options = " --coset 18446744073709551617 --generator 5";
  CHECK(values("pointmill ntt v.json" + options + " | pointmill ntt - --inverse" + options) ==
        std::vector{3, 1, 10, 2});
  CHECK(shell.output("pointmill ntt v.json --batch 4 --scalar-endian little").starts_with("0300"));
  shell.write("three.json", "[1, 2, 3]");
  shell.fails("pointmill ntt three.json", 2, {"three.json", "power of two"});
  shell.fails("pointmill ntt v.json --coset 1e3", 2, {"--coset", "1e3"});
  shell.fails("pointmill ntt v.json --group secp256k1", 2, {"NTT"});
}

TEST_CASE("commit gives c-kzg's commitments") {
  require_group(Group::bls12_381_g2);
  const Shell shell;
  shell.link_vector("setup.txt", "c-kzg/trusted_setup.txt");
  shell.write("two.bin",
              from_hex(blob_case("valid_blob_0", "blob") + blob_case("valid_blob_2", "blob")));
  shell.write("one.hex", "0x" + blob_case("valid_blob_6", "blob") + "\n");
  CHECK(lines_of(shell.output("pointmill commit two.bin one.hex --setup setup.txt")) ==
        Lines{blob_case("valid_blob_0", "output"), blob_case("valid_blob_2", "output"),
              blob_case("valid_blob_6", "output")});

  shell.write("large.hex", blob_case("invalid_blob_1", "blob"));
  shell.fails("pointmill commit one.hex large.hex --setup setup.txt", 2, {"large.hex", "2111"});
  shell.write("short.hex", std::string(128, 'a').replace(0, 1, "0").replace(64, 1, "0"));
  shell.fails("pointmill commit short.hex --setup setup.txt", 2, {"short.hex", "4,096"});
  // The powers of tau in place of their Lagrange form.
  shell.output(
      "(head -n 2 setup.txt; tail -n 4096 setup.txt; sed -n 4099,4163p setup.txt) >old.txt");
  shell.fails("pointmill commit one.hex --setup old.txt", 2, {"old.txt", "Lagrange"});
  // Two points that have changed places still add up to the generator.
  shell.fails("sed '6{h;d};7G' setup.txt | pointmill commit one.hex --setup -", 2,
              {"standard input", "g1_lagrange", "Lagrange form"});
  CHECK(lines_of(shell.output("cat setup.txt | pointmill commit one.hex --setup -")) ==
        Lines{blob_case("valid_blob_6", "output")});
}

TEST_CASE("bench proves with a sample key of any size") {
  require_group(Group::bn254_g2);
  const Shell shell;
  for (const std::string count : {"1", "37"}) {
    CHECK(shell.object("pointmill bench prove --group bn254-g1 --repeat 1 --json --distribution "
                       "zero-one-heavy --count " +
                       count)["op"] == "prove");
  }
  shell.fails("pointmill bench prove --group bn254-g2", 2, {"bn254-g1"});
}

}  // namespace pointmill::test
