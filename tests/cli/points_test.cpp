// hash, generators, map, encode, decode, convert and keygen.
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

TEST_CASE("hash takes a map and a construction, and names them") {
  const json made = Shell().object(
      "echo abc | pointmill hash - --dst POINTMILL-TEST --construction one-time-pad --json");
  CHECK(made["map"] == "sswu");
  CHECK(made["construction"] == "one-time-pad");
  CHECK(made["items"][0].get<std::string>().starts_with("955b96d11327ad665ea52c73"));
  CHECK(Shell()
            .output("echo abc | pointmill hash - --dst POINTMILL-TEST --map check")
            .starts_with("b169947a92c400a6b8fbb5e0"));
}

TEST_CASE("a string of another length is an error with its place") {
  const Shell shell;
  for (const Group group : built_groups()) {
    for (const Scheme scheme : info(group).schemes) {
      const std::size_t size = string_size(group, scheme);
      const std::string line = std::string(2 * size, 'f') + "\n";
      shell.write("hex", (line + line.substr(2)).append(line));
      shell.write("raw", Bytes(size + 1, 0xff));
      const std::string command = "pointmill decode --group " + std::string(to_string(group)) +
                                  " --scheme " + std::string(to_string(scheme));
      shell.fails(command + " hex", 2, {"hex", "line 2", std::to_string(2 * size)});
      shell.fails(command + " raw", 2, {"raw", "offset " + std::to_string(size + 1)});
    }
  }
}

TEST_CASE("encode lists the points that Elligator 2 cannot represent") {
  require_group(Group::curve25519);
  const Shell shell;
  shell.output("pointmill generate --count 100 --group curve25519 -o p");
  const std::string command = "pointmill encode p --group curve25519 --scheme elligator2 -o s";
  shell.fails(command, 1, {"index", "no_representative", "keygen"});
  CHECK(shell.object(command + " --json", 1)["invalid"][0]["reason"] == "no_representative");
  CHECK(shell.files() == Lines{"p"});
}

TEST_CASE("keygen writes pairs as lines, bytes or JSON, for their owner alone") {
  require_group(Group::curve25519);
  const Shell shell;
  shell.fails(
      "pointmill keygen --group curve25519 --count 1 | cut -d' ' -f3 | pointmill decode - --group "
      "curve25519",
      2, {"--scheme elligator2"});
  const std::string command = "pointmill keygen --group curve25519 --count ";
  CHECK(shell.output(command + "3000 | grep -cE '^[0-9a-f]{64} [0-9a-f]{64} [0-9a-f]{64}$'") ==
        "3000\n");
  CHECK(shell.output(command + "5 --scheme squared --binary | wc -c") == "640\n");
  shell.output(command + "5 | cut -d' ' -f2 | pointmill validate - --group curve25519");

  const json made = shell.object(command + "2 --json");
  CHECK((made["count"] == 2 && made["scheme"] == "elligator2" && made["items"].size() == 2));
  for (const char* key : {"secret", "public_key", "string"}) {
    CHECK(made["items"][1][key].get<std::string>().size() == 64);
  }
  CHECK(shell.object(command + "0 --json")["items"].empty());
  CHECK(shell.object(command + "2 --json -o new")["output"] == "new");
  CHECK(shell.output("touch old; chmod 666 old; " + command + "1 -o old; stat -c %a new old") ==
        "600\n600\n");
  // More than a spool would keep in memory.
  CHECK(shell.output("export TMPDIR=missing; " + command + "44000 | wc -l") == "44000\n");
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
