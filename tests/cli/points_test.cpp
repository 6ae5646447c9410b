// hash, generators, map, encode, decode and convert.
#include "pointmill/engine.hpp"
#include "tests/cli/shell.hpp"

namespace pointmill::test {
namespace {

void check_suite(const Shell& shell, Group group, const std::string& file,
                 const std::string& construction) {
  require_group(group);
  const json suite = read_vector_json("rfc9380/" + file);
  std::string messages;
  std::string expected;
  for (const json& vector : suite["vectors"]) {
    messages += vector["msg"].get<std::string>() + "\n";
    expected +=
        evm_coordinate(group, vector["P"]["x"]) + evm_coordinate(group, vector["P"]["y"]) + "\n";
  }
  shell.write("messages", messages);
  CHECK(shell.output("pointmill hash messages --map sswu --to-encoding evm --group " +
                     std::string(to_string(group)) + " --construction " + construction + " --dst " +
                     suite["dst"].get<std::string>()) == expected);
}

}  // namespace

TEST_CASE("hash gives RFC 9380's points", "[backends]") {
  for (const Backend backend : backends()) {
    const Shell shell(backend);
    check_suite(shell, Group::bls12_381_g1, "BLS12381G1_XMD_SHA-256_SSWU_RO_.json", "ro");
    check_suite(shell, Group::bls12_381_g2, "BLS12381G2_XMD_SHA-256_SSWU_NU_.json", "nu");
  }
}

TEST_CASE("a DST is taken byte for byte") {
  const Shell shell;
  shell.write("messages", "abc\n");
  const std::vector<std::string_view> messages{"abc"};
  for (const std::string dst : {"[[aabb]]", "[a,b]", "{}", "++", "--", "--json", "hash", "a=b",
                                " \"q\" ", "\x01x", "\xff"}) {
    CAPTURE(dst);
    const json expected{to_hex(Engine().hash(Group::bls12_381_g1, messages, {.dst = dst}))};
    CHECK(shell.object("pointmill hash --dst '" + dst + "' messages --json")["items"] == expected);
    CHECK(shell.object("pointmill hash '--dst=" + dst + "' messages --json")["items"] == expected);
  }
}

TEST_CASE("generators are the hashes of 8-byte counters") {
  const Shell shell;
  const std::string generators = shell.output("pointmill generators --count 300 --dst D");
  CHECK(lines_of(generators).size() == 300);
  CHECK(shell.output("printf '%016x\\n' {0..299} | pointmill hash - --input hex --dst D") ==
        generators);
}

TEST_CASE("map gives EIP-2537's points", "[backends]") {
  constexpr std::size_t padding_digits = 32;
  std::string elements;
  std::string expected;
  for (const json& vector : read_vector_json("eip2537/map_fp_to_G1_bls.json")) {
    elements += vector["Input"].get<std::string>().substr(padding_digits) + "\n";
    expected += vector["Expected"].get<std::string>() + "\n";
  }
  for (const Backend backend : backends()) {
    const Shell shell(backend);
    shell.write("elements", elements);
    CHECK(shell.output("pointmill map elements --encoding evm") == expected);
  }
}

TEST_CASE("decode undoes encode, whose strings are fresh each time", "[backends]") {
  for (const Backend backend : backends()) {
    const Shell shell(backend);
    const std::string points = shell.output("pointmill generate --count 9 | tee p");
    const std::string strings = shell.output("pointmill encode p --scheme squared | tee s");
    CHECK(lines_of(strings).at(8).size() == 2 * info(Group::bls12_381_g1).uniform_size);
    CHECK(shell.output("pointmill decode s") == points);
    CHECK(shell.output("pointmill encode p") != strings);
    CHECK(shell.output("pointmill encode p --binary | pointmill decode -") == points);
  }
}

TEST_CASE("convert goes to every encoding and back") {
  const Shell shell;
  for (const Group group : built_groups()) {
    const std::string option = " --group " + std::string(to_string(group));
    const std::string points = shell.output("pointmill generate --count 5" + option + " | tee p");
    for (const Encoding encoding : info(group).encodings) {
      const std::string name = std::string(to_string(encoding)) + option;
      CAPTURE(name);
      shell.output("pointmill convert p --binary -o q --to-uncompressed --to-encoding " + name);
      CHECK(shell.output("pointmill convert q --uncompressed --encoding " + name) == points);
    }
  }
}

TEST_CASE("convert takes one section of a container") {
  const Shell shell;
  shell.link_vector("setup.txt", "c-kzg/trusted_setup.txt");
  shell.fails("pointmill convert setup.txt", 2, {"g1_lagrange", "g2_monomial"});
  shell.fails("pointmill convert setup.txt --section tau", 2, {"tau", "g2_monomial"});
  CHECK(shell.output("pointmill convert setup.txt --section g2_monomial") ==
        shell.output("sed -n 4099,4163p setup.txt"));
}

TEST_CASE("an invalid point stops convert and encode, unless it is vouched for") {
  const Shell shell;
  shell.output("{ pointmill generate --count 6; pointmill generate --count 1 --bad 1; } >p");
  for (const std::string command : {"pointmill convert p", "pointmill encode p"}) {
    shell.fails(command, 1, {"index 6", "not_in_subgroup"});
    CHECK(shell.object(command + " --json", 1)["invalid"][0]["index"] == 6);
  }
  CHECK(shell.output("pointmill convert p --no-validate") == shell.output("cat p"));
}

}  // namespace pointmill::test
