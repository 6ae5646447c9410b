// validate's verdict on real setups and keys, and on those that nobody should use.
#include <algorithm>
#include <cstring>

#include "tests/cli/shell.hpp"

namespace pointmill::test {
namespace {

/// A snarkjs file on BN254, to be altered.
class SnarkjsBytes {
 public:
  static constexpr std::size_t g1_size = 64;

  explicit SnarkjsBytes(std::string_view vector) : bytes_(read_file(vector_path(vector))) {
    require_group(Group::bn254_g1);
    require_group(Group::bn254_g2);
  }

  std::span<std::uint8_t> section(std::uint32_t id) {
    std::size_t at = 12;
    while (number<std::uint32_t>(at) != id) at += 12 + number<std::uint64_t>(at + 4);
    return std::span(bytes_).subspan(at + 12, number<std::uint64_t>(at + 4));
  }

  /// Leaves a section with a count of 0 and nothing else.
  void empty_list(std::uint32_t id) {
    const auto list = section(id);
    const auto start = bytes_.begin() + (list.data() - bytes_.data());
    std::fill(start - 8, start + 4, 0);
    start[-8] = 4;
    bytes_.erase(start + 4, start + std::ssize(list));
  }

  [[nodiscard]] Outcome validate(const std::string& options = "--json") const {
    const Shell shell;
    shell.write("file", bytes_);
    return shell.run("pointmill validate file " + options);
  }

  [[nodiscard]] const Bytes& bytes() const { return bytes_; }

 private:
  template <class Number>
  [[nodiscard]] Number number(std::size_t at) const {
    Number value = 0;
    std::memcpy(&value, &bytes_.at(at), sizeof value);
    return value;
  }

  Bytes bytes_;
};

bool lists(const json& names, const char* name) { return std::ranges::count(names, name) != 0; }

bool has_problem(const Outcome& outcome, const char* check) {
  return outcome.code == 1 &&
         std::ranges::any_of(json::parse(outcome.out).at("problems"),
                             [&](const json& problem) { return problem["check"] == check; });
}

/// As `powersoftau new` writes it: each point is its group's generator.
SnarkjsBytes with_tau_one(std::string_view vector) {
  SnarkjsBytes file(vector);
  file.empty_list(7);
  for (const std::uint32_t id : {2, 3, 4, 5, 6}) {
    const bool in_g2 = id == 3 || id == 6;
    const auto generator =
        file.section(in_g2 ? 3 : 2).first(SnarkjsBytes::g1_size * (in_g2 ? 2 : 1));
    const auto points = file.section(id);
    for (std::size_t i = 0; i < points.size(); ++i) points[i] = generator[i % generator.size()];
  }
  return file;
}

}  // namespace

TEST_CASE("a key without a contribution is invalid, and the report says what to run") {
  const SnarkjsBytes key("circom/bn254/no_contribution.zkey");
  CHECK(has_problem(key.validate(), "known_secret"));
  const Outcome text = key.validate("");
  CHECK(text.code == 1);
  CHECK(text.out.starts_with("file: invalid"));
  for (const char* part : {"forge", "zkey contribute", "FAILED"}) CHECK(contains(text.out, part));

  const Outcome points = key.validate("--points-only --json");
  const json report = json::parse(points.out);
  CHECK(points.code == 0);
  CHECK(report["checks"] == json{"points"});
  CHECK(lists(report["not_checked"], "known_secret"));
  CHECK(contains(key.validate("--points-only").out, "not checked"));
  const json section = json::parse(key.validate("--section A --json").out);
  CHECK(section["not_checked"] == report["not_checked"]);
  CHECK(contains(section["note"].get<std::string>(), "--section"));
}

TEST_CASE("a fresh setup is invalid for its tau, prepared or not") {
  require_group(Group::bn254_g2);
  CHECK(has_problem(with_tau_one("snarkjs/bn254_pow4_phase1.ptau").validate(), "known_secret"));
  // Each Lagrange block of tau = 1 is the generator, then infinities.
  SnarkjsBytes prepared = with_tau_one("snarkjs/bn254_pow4_prepared.ptau");
  for (const std::uint32_t id : {12, 13, 14, 15}) {
    const auto generator =
        prepared.section(id - 10).first(SnarkjsBytes::g1_size * (id == 13 ? 2 : 1));
    const auto points = prepared.section(id);
    std::ranges::fill(points, 0);
    for (std::size_t at = 0; at < points.size(); at = (2 * at) + generator.size()) {
      std::ranges::copy(generator, &points[at]);
    }
  }
  CHECK(has_problem(prepared.validate(), "known_secret"));
  CHECK(!contains(prepared.validate("").out, "zeroed"));
}

TEST_CASE("a Groth16 key with a zeroed section or a wild number is refused") {
  const SnarkjsBytes honest("circom/bn254/circuit.zkey");
  for (const std::uint32_t id : {3, 5, 6, 7, 8, 9}) {
    SnarkjsBytes key = honest;
    std::ranges::fill(key.section(id), 0);
    CAPTURE(id);
    CHECK(key.validate().code == 1);
  }
  // The count of coefficients, then the first one's matrix, constraint and wire.
  for (const std::size_t at : {0, 4, 8, 12}) {
    SnarkjsBytes key = honest;
    std::ranges::fill(key.section(4).subspan(at, 4), 0xff);
    const Outcome outcome = key.validate();
    CAPTURE(at, outcome.out);
    CHECK((outcome.code == 2 || has_problem(outcome, "consistency")));
  }
}

TEST_CASE("the points of contributions are checked") {
  SnarkjsBytes setup("snarkjs/bn254_pow4_phase1.ptau");
  std::ranges::fill(setup.section(7).subspan(4, 19 * SnarkjsBytes::g1_size), 0xff);
  CHECK(has_problem(setup.validate(), "contributions"));
  SnarkjsBytes key("circom/bn254/circuit.zkey");
  std::ranges::fill(key.section(10).subspan(68, 5 * SnarkjsBytes::g1_size), 0xff);
  CHECK(has_problem(key.validate(), "contributions"));
}

TEST_CASE("contributions are listed, and their names cannot steer the terminal") {
  SnarkjsBytes key("circom/bn254/circuit.zkey");
  const json first = json::parse(key.validate().out)["contributions"].at(0);
  const std::string name = first["name"];
  CHECK(contains(key.validate("").out, first["hash"].get<std::string>()));
  std::ranges::search(key.section(10), Bytes(name.begin(), name.end())).front() = 0x1b;
  const std::string shown = key.validate("").out;
  CHECK(contains(shown, "\\x1b" + name.substr(1)));
  CHECK(!contains(shown, "\x1b"));
}

TEST_CASE("a beacon above the limit is refused") {
  const Outcome outcome = SnarkjsBytes("circom/bn254/circuit.zkey").validate("--beacon-limit 1");
  CHECK(outcome.code != 0);
  CHECK(contains(outcome.out + outcome.err, "--beacon-limit"));
}

TEST_CASE("a key is checked against its circuit and setup") {
  require_group(Group::bn254_g2);
  const Shell shell;
  shell.link_vector("key", "circom/bn254/circuit.zkey");
  shell.link_vector("circuit", "circom/bn254/circuit.r1cs");
  shell.link_vector("setup", "hermez-ptau/powersOfTau28_hez_final_08.ptau");
  shell.link_vector("small", "snarkjs/bn254_pow4_prepared.ptau");
  CHECK(shell.object("pointmill validate key --json")["not_checked"] == json{"circuit"});
  const std::string command = "pointmill validate key --circuit circuit";
  const json report = shell.object(command + " --setup setup --json");
  CHECK(lists(report["checks"], "circuit"));
  CHECK(report["not_checked"].empty());
  shell.fails(command, 2, {"--setup"});
  shell.fails(command + " --setup small", 2, {"small"});
  shell.fails(command + " --setup setup --points-only", 2, {"--points-only"});
}

TEST_CASE("powers in G1 are checked against --tau-g2") {
  require_group(Group::bn254_g2);
  const Shell shell;
  shell.link_vector("g1", "provers/aztec/bn254_g1.dat");
  shell.link_vector("g2", "provers/aztec/bn254_g2.dat");
  for (const std::string file : {"pointmill validate g1", "cat g1 | pointmill validate -"}) {
    CHECK(lists(shell.object(file + " --tau-g2 g2 --json")["checks"], "powers"));
  }
  shell.output("{ head -c 320 g1; tail -c +385 g1; } >gap");
  const json problem = shell.object("pointmill validate gap --tau-g2 g2 --json", 1)["problems"][0];
  CHECK((problem["check"] == "powers" && problem["index"] == 5));
  // The file is open when the pipe is.
  shell.fails(
      "cat g1 >copy; mkfifo pipe; pointmill validate copy --tau-g2 pipe & exec 3>pipe\n"
      "head -c 640 gap >>copy; cat g2 >&3; exec 3>&-; wait $!",
      2, {"copy", "changed"});
}

TEST_CASE("deposits are shown with their network, amount and address") {
  require_group(Group::bls12_381_g2);
  const Shell shell;
  shell.link_vector("deposits", "staking/deposit_data.json");
  const json report = shell.object("pointmill validate deposits --json");
  REQUIRE(report["deposits"].size() == 2);
  CHECK(report["deposits"][0]["amount_gwei"] ==
        read_vector_json("staking/deposit_data.json")[0]["amount"]);
  const std::string text = shell.output("pointmill validate deposits");
  CHECK(contains(text, " 32 ETH"));
  CHECK(contains(text, report["deposits"][0]["network"].get<std::string>()));
}

TEST_CASE("a witness must start with 1") {
  SnarkjsBytes witness("circom/bn254/witness.wtns");
  const Shell shell;
  shell.link_vector("key", "circom/bn254/circuit.zkey");
  witness.section(2).front() = 0;
  shell.write("witness", witness.bytes());
  shell.fails("pointmill msm --points key --section A --scalars witness", 2, {"witness", "with 1"});
}

TEST_CASE("setups of older writers are read") {
  require_group(Group::bn254_g2);
  const Shell shell;
  shell.link_vector("srs", "gnark/bn254/srs_WriteTo.bin");
  const json old = shell.object("head -c -33792 srs >old; pointmill validate old --json");
  CHECK(lists(old["checks"], "powers"));

  json setup = read_vector_json("consensus-specs/trusted_setup_4096.json");
  setup.erase("g1_monomial");
  shell.write("setup", setup.dump());
  CHECK(shell.object("pointmill validate setup --points-only --json")["count"] == 4096 + 65);

  // arkworks 0.3 never sets the sign flag of an uncompressed point.
  const std::string options = " --group bn254-g1 --encoding arkworks --uncompressed";
  const std::string raw = shell.output("pointmill generate --count 8 --binary" + options);
  Bytes points(raw.begin(), raw.end());
  for (std::size_t at = 63; at < points.size(); at += 64) points[at] &= 0x7fU;
  REQUIRE(points != Bytes(raw.begin(), raw.end()));
  shell.write("points", points);
  CHECK(shell.output("pointmill convert points" + options) ==
        shell.output("pointmill generate --count 8 --group bn254-g1"));
}

}  // namespace pointmill::test
