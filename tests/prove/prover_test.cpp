#include <algorithm>
#include <cstring>
#include <future>

#include "kernels/api/field_steps.hpp"
#include "kernels/api/secret_scope.hpp"
#include "tests/prove/circuits.hpp"

namespace pointmill::test {
namespace {

constexpr ScalarEncoding little = ScalarEncoding::little_endian;

/// Under snarkjs's own verifying key, on the scalar back end.
bool holds(const Circuit& circuit, const Proof& proof) {
  return proof.public_inputs == circuit.proof().public_inputs &&
         Engine({.backend = Backend::scalar})
             .verify_proof(circuit.key(), proof, {.allow_insecure_key = true})
             .valid();
}

/// The data of a `.zkey`'s section.
std::span<std::uint8_t> zkey_section(Bytes& file, std::uint8_t id) {
  for (std::size_t at = 12;;) {
    std::uint64_t size = 0;
    std::memcpy(&size, &file.at(at + 4), sizeof size);
    if (file[at] == id) return std::span(file).subspan(at + 12, size);
    at += 12 + size;
  }
}

TEST_CASE("proofs verify under snarkjs's keys", "[backends]") {
  for (const Group group : groth16_groups) {
    for (const std::string name : {"circom", "multiplier2", "poseidon"}) {
      if (on_cuda() && name != (group == g1 ? "multiplier2" : "circom")) continue;
      CAPTURE(name);
      const Circuit circuit(group, name);
      on_each_backend(group, [&](Engine& engine) {
        const Prover prover(engine, circuit.path("circuit.zkey"));
        CHECK(holds(circuit, prover.prove_file(circuit.path("witness.wtns"))));
        CHECK(prover.verifying_key().inputs == circuit.key().inputs);
      });
    }
  }
}

TEST_CASE("keys without contributions, from bellman, or unsorted all prove") {
  const Circuit circuit(Group::bn254_g1, "circom");
  Bytes zkey = read_file(circuit.path("circuit.zkey"));
  const auto entries = zkey_section(zkey, 4).subspan(4);
  constexpr std::size_t entry_size = 44;
  std::ranges::rotate(entries, entries.begin() + (31 * entry_size));
  const ScratchFolder folder;
  Engine engine;
  for (const std::string& path : {circuit.path("no_contribution.zkey"),
                                  circuit.path("via_bellman.zkey"), folder.write("a.zkey", zkey)}) {
    const Prover prover(engine, path);
    CHECK(engine
              .verify_proof(prover.verifying_key(), prover.prove(circuit.witness(), little),
                            {.allow_insecure_key = true})
              .valid());
  }
}

TEST_CASE("a prover serves many threads, outlives its engine, and blinds each proof afresh") {
  const Circuit circuit(Group::bn254_g1, "circom");
  const Prover prover(Engine({.threads = 2}), circuit.path("circuit.zkey"));
  const Bytes witness = circuit.witness();
  const Bytes wtns = read_file(circuit.path("witness.wtns"));
  Bytes big;
  Bytes montgomery;
  for (std::size_t i = 0; i < prover.wires(); ++i) {
    const auto value =
        kernels::Fr::read(circuit.group, records_at(witness, scalar_size, i), little);
    std::ranges::copy(value.bytes(), std::back_inserter(big));
    std::ranges::reverse_copy((value * kernels::Fr(circuit.group, 2).pow(256)).bytes(),
                              std::back_inserter(montgomery));
  }
  std::future<Proof> proofs[] = {
      std::async(std::launch::async, [&] { return prover.prove(big); }),
      std::async(std::launch::async,
                 [&] { return prover.prove(montgomery, ScalarEncoding::montgomery); }),
      std::async(std::launch::async, [&] { return prover.prove_wtns(wtns); })};
  std::set<Bytes> points;
  for (std::future<Proof>& pending : proofs) {
    const Proof proof = pending.get();
    CHECK(holds(circuit, proof));
    points.insert({proof.a, proof.b, proof.c});
  }
  CHECK(points.size() == 9);
  check_fails(ErrorKind::cancelled, {""}, [&] {
    static_cast<void>(prover.watched({.should_stop = [] { return true; }}).prove(big));
  });
}

TEST_CASE("a witness that does not fit is refused") {
  const Circuit circuit(Group::bn254_g1, "circom");
  const Prover prover(Engine(), circuit.path("circuit.zkey"));
  const auto refuses = [&](ErrorKind kind, const char* word,
                           const std::function<void(Bytes&)>& change) {
    Bytes witness = circuit.witness();
    change(witness);
    check_fails(kind, {word}, [&] { static_cast<void>(prover.prove(witness, little)); });
  };
  refuses(ErrorKind::invalid_witness, "does not satisfy", [](Bytes& z) { z[32] ^= 1; });
  refuses(ErrorKind::invalid_witness, "does not satisfy", [](Bytes& z) { z[20 * 32] ^= 1; });
  refuses(ErrorKind::input, "42 values", [](Bytes& z) { z.resize(42 * 32); });
  refuses(ErrorKind::input, "start with 1", [](Bytes& z) { z[0] = 2; });
  refuses(ErrorKind::input, "scalar 3 is not less", [](Bytes& z) { z[(4 * 32) - 1] = 0xff; });
  check_fails(ErrorKind::input, {"bls12-381"}, [&] {
    static_cast<void>(prover.prove_file(vector_path("circom/bls12_381/witness.wtns")));
  });
  check_fails(ErrorKind::input, {"not a Groth16 key"}, [&] {
    for (const auto& file :
         std::filesystem::recursive_directory_iterator(vector_path("plonk-zkey"))) {
      if (file.path().extension() == ".zkey") const Prover other(Engine(), file.path());
    }
  });
}

TEST_CASE("a key's points are validated, whether it is kept or streamed") {
  const Circuit circuit(Group::bn254_g1, "poseidon");
  const Plain plain(Group::bn254_g2);
  Bytes zkey = read_file(circuit.path("circuit.zkey"));
  std::ranges::copy(plain.written(plain.torsion(), {Encoding::snarkjs}),
                    &zkey_section(zkey, 7)[5 * 128]);
  const ScratchFolder folder;
  const std::string damaged = folder.write("damaged.zkey", zkey);
  for (const std::uint64_t limit : {0, 160 << 10}) {
    CAPTURE(limit);
    const Engine engine({.memory_limit = limit});
    const Bytes witness = circuit.witness();
    CHECK(holds(circuit, Prover(engine, circuit.path("circuit.zkey")).prove(witness, little)));
    std::optional<Prover> prover;
    const Report report = refusal_of(
        [&] { static_cast<void>(prover.emplace(engine, damaged).prove(witness, little)); });
    CHECK(prover.has_value() == (limit != 0));
    CHECK(report.sections.at(0).section.name == "B2");
    CHECK(report.invalid == std::vector<InvalidPoint>{{5, Reason::not_in_subgroup}});
  }
}

TEST_CASE("a proof's steps run in a secret scope, which wipes what they release") {
  const Circuit circuit(Group::bn254_g1, "circom");
  bool proving = false;
  std::set<bool> secret;
  const Engine engine({.threads = 1, .on_trace = [&](const TraceEvent& event) {
                         if (proving && event.activity == Activity::kernel) {
                           secret.insert(kernels::SecretScope::is_secret());
                         }
                       }});
  const Prover prover(engine, circuit.path("circuit.zkey"));
  proving = true;
  CHECK(holds(circuit, prover.prove(circuit.witness(), little)));
  CHECK(secret == std::set{true});

  // A worker hands a large block out again.
  const auto worker = kernels::make_worker(kernels::TargetId::scalar);
  auto& steps = worker->steps<kernels::FieldSteps>(circuit.group);
  for (const bool is_secret : {false, true}) {
    const kernels::SecretScope scope(is_secret);
    steps.random({}, 0, steps.allocate(1 << 16).slice(1000, 1));
    Bytes left(scalar_size);
    steps.download(steps.allocate(1 << 16).slice(1000, 1), little, left);
    CHECK((left == Bytes(scalar_size)) == is_secret);
  }
}

}  // namespace
}  // namespace pointmill::test
