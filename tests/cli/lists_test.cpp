// Lists of keys as people hold them, and several files at once.
#include "tests/cli/shell.hpp"

namespace pointmill::test {
namespace {

/// "keys.csv", whose lines 4, 5 and 6 hold a short key, a bad one and a repeated one.
Lines write_table_of_keys(const Shell& shell) {
  const Lines keys = lines_of(shell.output("pointmill generate --count 3"));
  const std::string bad = lines_of(shell.output("pointmill generate --count 1 --bad 1")).at(0);
  std::string table = "name;pubkey\n";
  for (const std::string& key : {keys[0], keys[1], keys[2].substr(2), bad, keys[0], keys[2]}) {
    table.append("\"a; b\";0x").append(key).append("\r\n");
  }
  shell.write("keys.csv", table);
  return keys;
}

}  // namespace

TEST_CASE("each bad row of a table is listed by its line") {
  const Shell shell;
  write_table_of_keys(shell);
  CHECK(shell.object("pointmill validate keys.csv --reject-duplicates --json", 1)["invalid"] ==
        json::parse(R"([{"index": 2, "line": 4, "reason": "bad_encoding"},
                        {"index": 3, "line": 5, "reason": "not_in_subgroup"},
                        {"index": 4, "line": 6, "reason": "duplicate"}])"));
  CHECK(shell.object("pointmill validate keys.csv --json", 1)["invalid_count"] == 2);
}

TEST_CASE("convert --drop-invalid writes the rest, and says what it dropped") {
  const Shell shell;
  const Lines keys = write_table_of_keys(shell);
  const std::string command = "pointmill convert keys.csv --drop-invalid --reject-duplicates";
  const Outcome outcome = shell.run(command);
  CHECK(outcome.code == 0);
  CHECK(lines_of(outcome.out) == keys);
  for (const char* part : {"dropped 3", "line 4: bad_encoding", "line 6: duplicate"}) {
    CHECK(contains(outcome.err, part));
  }
  const json object = shell.object(command + " --json");
  CHECK(object["items"] == json(keys));
  CHECK(object["dropped_count"] == 3);
  CHECK(object["dropped"][1]["line"] == 5);
}

TEST_CASE("convert --drop-invalid refuses a list that is sound in another encoding") {
  require_group(Group::bn254_g1);
  const Shell shell;
  shell.output("pointmill generate --group bn254-g1 --encoding arkworks --count 64 -o keys");
  const std::string command = "pointmill convert keys --group bn254-g1 --drop-invalid";
  shell.fails(command + " -o out", 2, {"keys", "--encoding arkworks"});
  CHECK(shell.files() == Lines{"keys"});
  CHECK(shell.object(command + " --encoding gnark --json")["dropped_count"] > 0);
}

TEST_CASE("EigenDA powers of tau = 1 are not taken for a counted list") {
  require_group(Group::bn254_g1);
  const Shell shell;
  std::string powers;
  for (int i = 0; i < 8; ++i) powers.append("\x80").append(30, '\0').append("\x01");
  shell.write("g1.point", powers);
  const json report = shell.object("pointmill validate g1.point --json", 1);
  CHECK(report["problems"][0]["check"] == "known_secret");
}

TEST_CASE("--column picks one of two columns of points") {
  const Shell shell;
  shell.output(R"(
    pointmill generate --count 2 -o old; pointmill generate --count 2 --seed 1 -o new
    { echo old,new; paste -d, old new; } >keys)");
  shell.fails("pointmill validate keys", 2, {"--column", "old", "new"});
  shell.output("pointmill convert keys --column new | cmp - new");
  shell.fails("pointmill validate keys --column newer", 2, {"newer"});
}

TEST_CASE("several files give one report, and the highest exit code") {
  const Shell shell;
  shell.output("pointmill generate --count 2 -o good; pointmill generate --count 3 --bad 1 -o bad");
  CHECK(shell.object("pointmill validate good - --json <good")["valid"] == true);
  CHECK(shell.object("pointmill validate bad good --json", 1)["valid"] == false);

  const json files = shell.object("pointmill validate missing bad good --json", 2)["files"];
  REQUIRE(files.size() == 3);
  CHECK(
      (files[0]["valid"] == false && files[0]["file"] == "missing" && files[0].contains("error")));
  CHECK(files[1] == shell.object("pointmill validate bad --json", 1));
  CHECK(files[2] == shell.object("pointmill validate good --json"));

  const Outcome text = shell.run("pointmill validate missing bad good");
  CHECK(text.code == 2);
  CHECK(contains(text.err, "missing"));
  CHECK(
      text.out.ends_with("1 of 3 files is valid\n\n  NOT CHECKED  missing\n  INVALID      bad\n  "
                         "valid        good\n"));
  shell.fails("pointmill validate - - <good", 2, {"standard input"});
}

TEST_CASE("a whole witness beside section C gets the range that fits") {
  const Shell shell;
  shell.link_vector("key", "groth16-zkey/bls12_381/multiplier2/circuit.zkey");
  shell.link_vector("witness", "groth16-zkey/bls12_381/multiplier2/witness.wtns");
  shell.link_vector("other", "groth16-zkey/bls12_381/poseidon/witness.wtns");
  const std::string command = "pointmill msm --points key --section C --scalars ";
  const std::string range =
      "--scalar-range " +
      std::to_string(read_vector_json("groth16-zkey/bls12_381/multiplier2/public.json").size() +
                     1) +
      ":";
  shell.fails(command + "witness", 2, {range});
  shell.output(command + "witness " + range);
  const Outcome wrong = shell.run(command + "other");
  CHECK(wrong.code == 2);
  CHECK(!contains(wrong.err, "--scalar-range"));
}

TEST_CASE("a list that ends in zeros is a broken download") {
  require_group(Group::bn254_g1);
  const Shell shell;
  shell.output(R"(
    head -c 1048576 /dev/zero >zeros
    { pointmill generate --group bn254-g1 --count 32 --uncompressed --binary; head -c 2048 zeros; } >p
    { printf '\0\0\0\100'; cat p; } >counted
    pointmill generate --group bn254-g1 --count 64 -o /dev/null --scalars s)");
  const auto refused = [&](const std::string& arguments) {
    const std::string command = "pointmill " + arguments + " --group bn254-g1";
    const Outcome outcome = shell.run(command);
    CAPTURE(command, outcome.err);
    CHECK((outcome.code == 1 || outcome.code == 2));
    CHECK(contains(outcome.out + outcome.err, "--allow-infinity"));
    shell.output(command + " --allow-infinity");
  };
  refused("validate zeros");
  for (const std::string file : {"p", "counted", "- <p"}) {
    for (const std::string command : {"validate ", "convert ", "msm --scalars s --points "}) {
      refused(command + file);
    }
  }
}

TEST_CASE("a file that changes during the run gives no result") {
  const Shell shell;
  shell.output("pointmill generate --count 4 -o p --scalars s; mkfifo pipe; echo a >messages");
  // msm has its points open when it opens the pipe.
  for (const std::string change : {"pointmill generate --count 10 --bad 10 --json >>p",
                                   "pointmill generate --count 4 --seed 1 1<>p"}) {
    shell.fails(
        "pointmill generate --count 4 >p; touch -d yesterday p\n"
        "pointmill msm --points p --scalars pipe & exec 3>pipe\n" +
            change + "; cat s >&3; exec 3>&-; wait $!",
        2, {"p", "changed"});
  }
  // hash waits for a reader of its output, with its messages open.
  shell.fails(R"(
    pointmill hash messages --dst D -o pipe &
    until [[ $(ls -l /proc/$!/fd) == */messages* ]]; do sleep 0.01; done
    sleep 0.2; echo b >>messages; cat pipe; wait $!)",
              2, {"messages", "changed"});
}

}  // namespace pointmill::test
