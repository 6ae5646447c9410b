// pointmill verify signatures, and the validation of deposits.
#include "tests/cli/shell.hpp"

namespace pointmill::test {
namespace {

TEST_CASE("verify signatures lists the bad ones, and refuses lists of unequal length") {
  require_group(Group::bls12_381_g1);
  require_group(Group::bls12_381_g2);
  const Shell shell;
  const json batch =
      read_vector_json("eth-bls/batch_verify/batch_verify_valid_simple_signature_set.json");
  for (const std::string name : {"pubkeys", "messages", "signatures"}) {
    std::string lines;
    for (const json& each : batch["input"][name]) lines += each.get<std::string>() + "\n";
    shell.write(name, lines);
  }
  const std::string command = "pointmill verify signatures --keys pubkeys --messages messages ";
  CHECK(shell.output(command + "--signatures signatures") == "signatures: 3 valid signatures\n");

  shell.output(
      "pointmill convert pubkeys --to-encoding evm -o evm-keys; "
      "pointmill convert signatures --group bls12-381-g2 --to-encoding evm -o evm; "
      "(echo old,new; tac evm-keys | paste -d, - evm-keys) >keys.csv");
  CHECK(shell.output("pointmill verify signatures --keys keys.csv --column new --encoding evm "
                     "--messages messages --signatures evm") == "evm: 3 valid signatures\n");

  const json swapped = shell.object("tac signatures | " + command + "--signatures - --json", 1);
  CHECK(swapped["count"] == 3);
  CHECK(swapped["invalid"] == json::parse(R"([
    {"index": 0, "section": "signatures", "line": 1, "reason": "bad_signature"},
    {"index": 2, "section": "signatures", "line": 3, "reason": "bad_signature"}])"));

  const Outcome as_text = shell.run(command + "--signatures signatures --input lines");
  CHECK(as_text.code == 1);
  CHECK(contains(as_text.out, "3 of 3 signatures are invalid"));
  CHECK(contains(as_text.out, "--input"));

  shell.fails("head -2 signatures > two; " + command + "--signatures two", 2,
              {"3 keys in pubkeys", "2 signatures in two"});
  shell.fails(command + "--signatures signatures --dst ''", 2, {"--dst"});
}

TEST_CASE("validate checks each deposit's roots, network and signature") {
  require_group(Group::bls12_381_g1);
  require_group(Group::bls12_381_g2);
  const Shell shell;
  const json honest = read_vector_json("staking/deposit_data.json");
  const auto write_with = [&](const std::string& member, const json& value) {
    json changed = honest;
    changed[1][member] = value;
    shell.write("deposits.json", changed.dump(1));
  };
  const std::string command = "pointmill validate deposits.json --json";

  write_with("amount", honest[1]["amount"]);
  const json report = shell.object(command);
  REQUIRE(report["deposits"].size() == 2);
  CHECK(report["deposits"][1] ==
        json{{"public_key", honest[1]["pubkey"]},
             {"network", "holesky"},
             {"amount_gwei", 32'000'000'000},
             {"withdrawal_address", "0x0f51bb10119727a7e5ea3538074fb341f56b09ad"}});
  CHECK(shell.object("cat deposits.json | pointmill validate - --json")["deposits"] ==
        report["deposits"]);

  struct Change {
    std::string member;
    json value;
    Lines problems;
    bool breaks_signature;
  };
  const Lines both{"deposit_message_root", "deposit_data_root"};
  for (const Change& change : {Change{"amount", 1'000'000'000, both, true},
                               Change{"pubkey", honest[0]["pubkey"], both, true},
                               Change{"withdrawal_credentials", std::string(64, '0'), both, true},
                               Change{"signature", honest[0]["signature"], {both[1]}, true},
                               Change{"fork_version", "00000000", {"network_name"}, true},
                               Change{"network_name", "mainnet", {"network_name"}, false},
                               Change{both[0], honest[0][both[0]], {both[0]}, false},
                               Change{both[1], honest[0][both[1]], {both[1]}, false}}) {
    CAPTURE(change.member);
    write_with(change.member, change.value);
    const json found = shell.object(command, 1);
    Lines problems;
    for (const json& problem : found["problems"]) {
      CHECK(problem["index"] == 1);
      problems.push_back(problem["section"]);
    }
    CHECK(problems == change.problems);
    REQUIRE(found["invalid"].size() == (change.breaks_signature ? 1 : 0));
    if (change.breaks_signature) CHECK(found["invalid"][0]["reason"] == "bad_signature");
    CHECK(shell.object(command + " --points-only")["not_checked"] == json{"consistency"});
  }

  write_with("pubkey", std::string(96, '0'));
  const json broken = shell.object(command, 1);
  REQUIRE(broken["invalid_count"] == 1);
  CHECK(broken["invalid"][0]["section"] == "pubkey");
  write_with("signature", "abcd");
  shell.fails("pointmill validate deposits.json", 2,
              {"deposits.json", "deposit 1", "192 hex digits"});
  write_with("amount", -1);
  shell.fails("pointmill validate deposits.json", 2, {"deposit 1", "amount"});
}

TEST_CASE("deposits outside an array never pass on their keys alone") {
  require_group(Group::bls12_381_g1);
  require_group(Group::bls12_381_g2);
  const Shell shell;
  json deposits = read_vector_json("staking/deposit_data.json");
  deposits[1]["signature"] = deposits[0]["signature"];

  shell.write("one", deposits[0].dump(1));
  CHECK(shell.object("pointmill validate one --json")["deposits"].size() == 1);
  CHECK(contains(shell.output("pointmill validate one"), "signature and both its roots"));

  shell.write("lines", deposits[0].dump() + "\n" + deposits[1].dump() + "\n");
  CHECK(shell.object("pointmill validate lines --json", 1)["invalid"] == json::parse(R"([
    {"index": 1, "section": "signature", "line": 2, "reason": "bad_signature"}])"));

  shell.write("wrapped", R"({"data": )" + deposits.dump() + "}");
  shell.fails("pointmill validate wrapped", 2, {"wrapped", "line 1", "--column pubkey"});
  CHECK(shell.object("pointmill validate wrapped --column pubkey --json")["count"] == 2);
}

}  // namespace
}  // namespace pointmill::test
