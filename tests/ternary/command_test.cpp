// pointmill ternary, as a user runs it.
#include "tests/cli/shell.hpp"
#include "tests/ternary/curves.hpp"

namespace pointmill::test {
namespace {

/// Starts a script in which `keygen`, `sign` and `verify` stand for whole commands.
std::string on(Group group) {
  return "t() { pointmill ternary \"$@\" --group " + std::string(to_string(group)) + R"(; }
    keygen() { t keygen --secret-key secret "$@"; }
    sign() { t sign --secret-key secret "$@"; }
    verify() { t verify --public-key public --signatures signatures "$@"; }
  )";
}

/// Leaves keys, three messages and their signatures in the shell's folder.
std::string prepare(const Shell& shell, Group group) {
  require_group(group);
  shell.write("messages", "first\n\nthird\n");
  CHECK(shell.output(on(group) + "keygen -o public; sign messages -o signatures").empty());
  return on(group);
}

}  // namespace

TEST_CASE("ternary makes keys, signs and verifies") {
  for (const TernaryGroup& about : ternary_groups) {
    const Shell shell;
    const std::string start = prepare(shell, about.group);
    CHECK(shell.output("stat -c %a secret") == "600\n");
    shell.fails("pointmill generate --count 1 -o secret", 2, {"secret keys"});
    const Lines signatures = lines_of(shell.output("cat signatures"));
    REQUIRE(signatures.size() == 3);
    CHECK(signatures[0].size() == 2 * (about.element_size + 1));
    CHECK(shell.object(start + "sign - --json <messages")["items"] == json(signatures));
    CHECK(contains(shell.output(start + "verify messages"), "3 signatures valid"));

    shell.write("altered", "first\nsecond\nthird\n");
    const json report = shell.object(start + "verify altered --json", 1);
    CHECK(report["valid"] == false);
    CHECK(report["invalid"] == json::parse(R"([{"index": 1, "reason": "mismatch"}])"));
  }
}

TEST_CASE("ternary verify reads ordinary files, and heeds the tag and the key") {
  const Shell shell;
  const std::string start = prepare(shell, Group::ternary_97);
  shell.write("in.hex", "6669727374\r\n\r\n7468697264\r\n");
  CHECK(shell.object(start + "sed -i 's/.*/0x\\U&\\r/' public signatures\n" +
                     "verify in.hex --input hex --json")["valid"] == true);
  CHECK(shell.object(start + "verify messages --dst OTHER --json", 1)["invalid_count"] == 3);
  const Outcome other_key = shell.run(start + "rm secret; keygen >public; verify messages");
  CHECK(other_key.code == 1);
  CHECK(contains(other_key.out, "signature 2: mismatch"));
  CHECK(shell.object(start + "sign messages --dst OTHER >signatures\n" +
                     "verify messages --dst OTHER --json")["valid"] == true);
  shell.fails(start + "printf '%080d\\n' 0 >public; verify messages", 1, {"public", "order r"});
}

TEST_CASE("ternary refuses wrong usage and files, and loses no secret") {
  const Shell shell;
  const std::string start = prepare(shell, Group::ternary_79);
  const std::string secret = shell.output("cat secret");
  shell.fails(start + "keygen", 2, {"secret", "exists"});
  shell.fails(start + "sign messages -o ./secret", 2, {"--secret-key", "same"});
  shell.fails(start + "t keygen --secret-key new -o new", 2, {"--secret-key", "same"});
  shell.fails(start + "t keygen --secret-key new -o missing/public", 3, {"missing/public"});
  shell.fails(start + "t keygen", 2, {"--secret-key"});
  shell.fails(start + "sign", 2, {"FILE"});
  shell.fails(start + "sign messages --public-key public", 2, {"--public-key"});
  shell.fails(start + "t forge", 2, {"keygen", "sign", "verify"});
  shell.fails(start + "t sign - --secret-key - <secret", 2, {"standard input"});
  shell.fails(start + "t sign messages --secret-key public", 2, {"public"});
  shell.fails(start + "cat secret secret | t sign messages --secret-key -", 2, {"one secret key"});
  shell.fails(start + "printf '%032d\\n' 0 | t sign messages --secret-key -", 2, {"is 0"});
  shell.fails(start + "head -1 messages | verify -", 2, {"more signatures"});
  shell.fails(start + "cat messages messages | verify -", 2, {"more messages"});
  shell.fails("pointmill ternary keygen --secret-key new --group bn254-g1", 2, {"ternary-79"});
  CHECK(shell.output("cat secret") == secret);
  CHECK(shell.files() == Lines{"messages", "public", "secret", "signatures"});
  CHECK(contains(shell.output("pointmill ternary --help"), "broken"));
}

}  // namespace pointmill::test
