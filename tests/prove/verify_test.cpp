#include <algorithm>

#include "tests/prove/circuits.hpp"

namespace pointmill::test {
namespace {

std::string with_first(std::string text, const std::string& old, const std::string& replacement) {
  return text.replace(text.find(old), old.size(), replacement);
}

TEST_CASE("snarkjs's proofs verify, and their JSON is written as it was") {
  Engine engine;
  for (const Group group : groth16_groups) {
    for (const char* name : {"circom", "multiplier2", "poseidon"}) {
      CAPTURE(to_string(group), name);
      const Circuit circuit(group, name);
      const Report report =
          engine.verify_proof(circuit.key(), circuit.proof(), {.allow_insecure_key = true});
      CHECK(report.valid());
      CHECK(report.count == 1);
    }
    const Circuit circuit(group, "circom");
    CHECK(proof_json(circuit.proof()) == circuit.text("proof.json"));
    CHECK(public_json(circuit.proof()) == circuit.text("public.json"));
  }
}

TEST_CASE("a batch lists each bad proof, with its reason", "[backends]") {
  for (const Group group : groth16_groups) {
    const Circuit circuit(group, "circom");
    const Plain in_g1(group);
    std::vector proofs(sized(140, 9), circuit.proof());
    proofs[0].public_inputs.back() ^= 1;
    proofs[2].a = in_g1.infinity();
    proofs[3].c.back() ^= 1;
    Plain(g2_of(group)).add(proofs[4].b, 0, Plain(g2_of(group)).torsion());
    std::ranges::copy(order_plus(group, 0), proofs[5].public_inputs.begin());
    // These two errors cancel under equal weights.
    const std::size_t last = proofs.size() - 1;
    in_g1.add(proofs[last - 1].c, 0, in_g1.good(1));
    in_g1.add(proofs[last].c, 0, in_g1.negated(in_g1.good(1)));

    using enum Reason;
    const std::vector<InvalidPoint> expected{
        {0, bad_proof},        {2, infinity},         {3, not_on_curve}, {4, not_in_subgroup},
        {5, bad_public_input}, {last - 1, bad_proof}, {last, bad_proof}};
    on_each_backend(group, [&](Engine& engine) {
      const Report report = engine.verify_proofs(circuit.key(), proofs);
      CHECK(report.invalid == expected);
      CHECK(report.error_log2 <= -128);
      if (on_cuda()) return;
      CHECK(engine.verify_proofs(circuit.key(), std::span(proofs).last(2)).invalid_count == 2);
      CHECK(engine.verify_proofs(circuit.key(), std::span(proofs).first(7), {.soundness_bits = 256})
                .invalid_count == 5);
      CHECK(engine.verify_proofs(circuit.key(), {}).valid());
    });
  }
}

TEST_CASE("a key under which anyone can forge is refused") {
  const Circuit circuit(Group::bn254_g1, "circom");
  Engine engine;
  VerifyingKey key = read_verifying_key(circuit.path("no_contribution_key.json"));
  Proof forged{key.group, key.alpha, key.beta, {}, circuit.proof().public_inputs};
  const Plain plain(key.group);
  forged.c = plain.negated(plain.msm(key.inputs, joined({scalar_of(1), forged.public_inputs})));
  CHECK(engine.verify_proof(key, forged, {.allow_insecure_key = true}).valid());
  for (unsigned sign = 0; sign < 2; ++sign) {
    const Report report = engine.verify_proof(key, forged);
    REQUIRE(report.problems.size() == 1);
    CHECK(report.problems.front().check == Check::known_secret);
    key.delta = Plain(Group::bn254_g2).negated(key.delta);
  }
  key.gamma = Plain(Group::bn254_g2).infinity();
  CHECK(refusal_of([&] { engine.verify_proof(key, forged); }).sections.front().section.name ==
        "gamma");
}

TEST_CASE("a key whose beta is gamma or delta is refused") {
  const Circuit circuit(Group::bn254_g1, "circom");
  for (const auto other : {&VerifyingKey::gamma, &VerifyingKey::delta}) {
    VerifyingKey key = circuit.key();
    key.beta = key.*other;
    const Report report = Engine().verify_proof(key, circuit.proof());
    REQUIRE(report.problems.size() == 1);
    CHECK(report.problems.front().message.starts_with("the key has beta = "));
  }
}

TEST_CASE("a key is read where snarkjs reads it, whatever other key is nested in it") {
  const Circuit circuit(Group::bn254_g1, "circom");
  const std::string text =
      with_first(circuit.text("no_contribution_key.json"), "{",
                 R"({"polynomials": )" + circuit.text("verification_key.json") + ",");
  const VerifyingKey key = parse_verifying_key(text);
  CHECK(key.gamma == key.delta);
}

TEST_CASE("proofs that do not fit their key or their syntax are errors") {
  using enum ErrorKind;
  const Circuit circuit(Group::bn254_g1, "circom");
  const VerifyingKey key = circuit.key();
  Engine engine;
  Proof proof = circuit.proof();
  proof.public_inputs.resize(scalar_size);
  check_fails(input, {"1 public input", "takes 2"}, [&] { engine.verify_proof(key, proof); });
  proof.b.pop_back();
  check_fails(input, {"b of the proof", "127 bytes"}, [&] { engine.verify_proof(key, proof); });
  proof.group = g1;
  check_fails(input, {"bls12-381-g1", "bn254-g1"}, [&] { engine.verify_proof(key, proof); });

  const std::string text = circuit.text("proof.json");
  check_fails(input, {"line 2", "public input 1"}, [&] { parse_proof(text, "[\"1\",\n\"-1\"]"); });
  check_fails(input, {"a list"}, [&] { parse_proof(text, "{}"); });
  check_fails(input, {"verifying key is needed"}, [&] { parse_verifying_key(text); });
  check_fails(input, {"nPublic"}, [&] {
    parse_verifying_key(
        with_first(circuit.text("verification_key.json"), "\"nPublic\": 2", "\"nPublic\": 3"));
  });
  // 2^256 + 1 must not wrap around.
  const Proof huge = parse_proof(
      text,
      R"([1, "115792089237316195423570985008687907853269984665640564039457584007913129639937"])");
  CHECK(engine.verify_proof(key, huge).invalid.at(0).reason == Reason::bad_public_input);
}

}  // namespace
}  // namespace pointmill::test
