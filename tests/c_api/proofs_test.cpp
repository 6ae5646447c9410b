// Pairings, signatures, transforms and proofs through the C API.
#include <nlohmann/json.hpp>

#include "tests/c_api/calls.hpp"

namespace pointmill::test {
namespace {

nlohmann::json eth_input(const std::string& name) {
  return nlohmann::json::parse(read_file(vector_path("eth-bls/" + name + ".json")))["input"];
}

/// One hex string or a list of them, back to back.
Bytes joined_hex(const nlohmann::json& strings) {
  Bytes all;
  for (const auto& each : strings) {
    const Bytes bytes = from_hex(each.get<std::string>());
    all.insert(all.end(), bytes.begin(), bytes.end());
  }
  return all;
}

/// Ethereum's messages have 32 bytes.
std::vector<pointmill_bytes> eth_messages(const Bytes& all) {
  std::vector<pointmill_bytes> views;
  for (std::size_t at = 0; at < all.size(); at += 32) views.push_back({&all[at], 32});
  return views;
}

TEST_CASE("C: each product of pairings gets its verdict") {
  require_group(Group::bls12_381_g2);
  const auto engine = engine_on();
  const Bytes p = reference().generate(g1_group, 1);
  const Bytes q = reference().generate(Group::bls12_381_g2, 1, {.output = {Encoding::evm}});
  Bytes left;
  Bytes right;
  for (int i = 0; i < 3; ++i) {
    left.insert(left.end(), p.begin(), p.end());
    right.insert(right.end(), q.begin(), q.end());
  }
  left[48] ^= 0x20U;  // The sign bit.
  const std::uint64_t lengths[] = {2, 1};
  const pointmill_options options{.size = sizeof options, .g2_input = {POINTMILL_ENCODING_EVM}};
  CHECK(bytes_from(pointmill_check_pairings, engine.get(), g1, left.data(), left.size(),
                   right.data(), right.size(), &lengths[0], 2, &options) == Bytes{1, 0});
}

TEST_CASE("C: a batch of signatures lists the bad ones") {
  require_group(Group::bls12_381_g2);
  const auto engine = engine_on();
  const auto input = eth_input("batch_verify/batch_verify_valid_simple_signature_set");
  const Bytes keys = joined_hex(input["pubkeys"]);
  const Bytes signatures = joined_hex(input["signatures"]);
  Bytes texts = joined_hex(input["messages"]);
  const auto messages = eth_messages(texts);
  const auto verify = [&](const char* dst, std::size_t size) {
    return made<pointmill_report>(pointmill_verify_signatures, engine.get(), keys.data(),
                                  keys.size(), messages.data(), messages.size(), signatures.data(),
                                  signatures.size(), dst, size, nullptr);
  };
  CHECK(verify(nullptr, 0)->valid);
  CHECK(verify("other", 5)->invalid_count == messages.size());
  texts[32] ^= 1U;
  const auto report = verify(nullptr, 0);
  REQUIRE(report->listed_count == 1);
  CHECK(report->invalid[0].index == 1);
  CHECK(report->invalid[0].reason == POINTMILL_REASON_BAD_SIGNATURE);
}

TEST_CASE("C: aggregate signatures") {
  require_group(Group::bls12_381_g2);
  const auto engine = engine_on();
  for (const bool is_fast : {false, true}) {
    const auto input =
        eth_input(is_fast ? "fast_aggregate_verify/fast_aggregate_verify_valid_3d7576f3c0e3570a"
                          : "aggregate_verify/aggregate_verify_valid");
    const Bytes keys = joined_hex(input["pubkeys"]);
    const Bytes signature = joined_hex(input["signature"]);
    Bytes texts = joined_hex(input[is_fast ? "message" : "messages"]);
    const auto messages = eth_messages(texts);
    for (const bool expected : {true, false}) {
      bool valid = !expected;
      const pointmill_status status =
          is_fast ? pointmill_verify_fast_aggregate(
                        engine.get(), keys.data(), keys.size(), texts.data(), texts.size(),
                        signature.data(), signature.size(), nullptr, 0, nullptr, &valid, nullptr)
                  : pointmill_verify_aggregate(
                        engine.get(), keys.data(), keys.size(), messages.data(), messages.size(),
                        signature.data(), signature.size(), nullptr, 0, nullptr, &valid, nullptr);
      CHECK(status == POINTMILL_OK);
      CHECK(valid == expected);
      texts[0] ^= 1U;
    }
  }
}

TEST_CASE("C: a transform follows its options, and is undone in place") {
  const auto engine = engine_on();
  const Bytes scalars = generate_scalars(g1_group, 16);
  const Bytes coset = generate_scalars(g1_group, 1, 9);
  pointmill_ntt_options ntt{.size = sizeof ntt, .generator = 5, .coset = coset.data()};
  const pointmill_options options{.size = sizeof options, .batch = 2};
  Bytes values =
      bytes_from(pointmill_ntt, engine.get(), g1, scalars.data(), scalars.size(), &ntt, &options);
  CHECK(values == reference().ntt(g1_group, scalars, {.coset = coset, .generator = 5, .batch = 2}));
  ntt.inverse = 1;
  CHECK(pointmill_ntt_in_place(engine.get(), g1, values.data(), values.size(), &ntt, &options,
                               nullptr) == POINTMILL_OK);
  CHECK(values == scalars);

  const pointmill_options spaced{.size = sizeof spaced, .scalar_stride = 64};
  CHECK(refusal<pointmill_buffer>(pointmill_ntt, engine.get(), g1, scalars.data(), scalars.size(),
                                  nullptr, &spaced)
            .starts_with("usage: scalar_stride"));
}

TEST_CASE("C: a blob's commitment is the sum over the bit-reversed Lagrange points") {
  const auto engine = engine_on();
  const std::string path = vector_path("c-kzg/trusted_setup.txt");
  const auto setup =
      made<pointmill_bases>(pointmill_prepare_blob_setup, engine.get(), path.c_str(), nullptr);
  Bytes blob(4096 * scalar_size);
  blob[(2 * scalar_size) - 1] = 1;
  const auto point = open_points(path, {.section = "g1_lagrange", .range = Range{2048, 2049}});
  CHECK(
      bytes_from(pointmill_commit, engine.get(), setup.get(), blob.data(), blob.size(), nullptr) ==
      reference().msm(*point, ByteView(blob).subspan(scalar_size, scalar_size)));
}

TEST_CASE("C: proofs from each kind of witness verify, and survive JSON") {
  require_group(Group::bn254_g2);
  const auto engine = engine_on();
  const std::string zkey = vector_path("circom/bn254/circuit.zkey");
  const std::string path = vector_path("circom/bn254/witness.wtns");
  const auto prover =
      made<pointmill_prover>(pointmill_prover_new, engine.get(), zkey.c_str(), nullptr);
  const Bytes wtns = read_file(path);
  Bytes witness = read_scalars(path).bytes;
  CHECK(pointmill_prover_wires(prover.get()) * scalar_size == witness.size());
  const pointmill_options little{.size = sizeof little,
                                 .scalar_encoding = POINTMILL_SCALARS_LITTLE_ENDIAN};

  const auto first =
      made<pointmill_proof>(pointmill_prove_file, prover.get(), path.c_str(), nullptr);
  const auto second =
      made<pointmill_proof>(pointmill_prove_wtns, prover.get(), wtns.data(), wtns.size(), nullptr);
  const auto third =
      made<pointmill_proof>(pointmill_prove, prover.get(), witness.data(), witness.size(), &little);
  CHECK(first->public_inputs.size == pointmill_prover_public_inputs(prover.get()) * scalar_size);
  const Bytes text = bytes_from(pointmill_proof_json, first.get());
  const Bytes inputs = bytes_from(pointmill_public_json, first.get());
  const auto parsed = made<pointmill_proof>(pointmill_proof_parse, text.data(), text.size(),
                                            inputs.data(), inputs.size(), nullptr);
  pointmill_proof proofs[] = {*parsed, *second, *third, *first};
  proofs[3].c = second->c;

  const Bytes json = read_file(vector_path("circom/bn254/verification_key.json"));
  const auto key =
      made<pointmill_verifying_key>(pointmill_verifying_key_parse, json.data(), json.size());
  const auto report = made<pointmill_report>(pointmill_verify_proofs, engine.get(), key.get(),
                                             &proofs[0], 4, nullptr, nullptr);
  REQUIRE(report->listed_count == 1);
  CHECK(report->invalid[0].index == 3);
  CHECK(report->invalid[0].reason == POINTMILL_REASON_BAD_PROOF);

  witness[scalar_size] ^= 1U;
  CHECK(refusal<pointmill_proof>(pointmill_prove, prover.get(), witness.data(), witness.size(),
                                 &little)
            .starts_with("invalid_witness: "));
}

TEST_CASE("C: a prover keeps no callback of the call that made it") {
  require_group(Group::bn254_g2);
  const auto engine = engine_on();
  const std::string zkey = vector_path("circom/bn254/circuit.zkey");
  const std::string path = vector_path("circom/bn254/witness.wtns");
  bool stop = false;
  const pointmill_options options{
      .size = sizeof options, .user_data = &stop, .should_stop = [](void* flag) {
        return *static_cast<bool*>(flag);
      }};
  const auto prover =
      made<pointmill_prover>(pointmill_prover_new, engine.get(), zkey.c_str(), &options);
  stop = true;
  CHECK(made<pointmill_proof>(pointmill_prove_file, prover.get(), path.c_str(), nullptr) !=
        nullptr);
  CHECK(refusal<pointmill_proof>(pointmill_prove_file, prover.get(), path.c_str(), &options)
            .starts_with("cancelled: "));
}

TEST_CASE("C: a proof under a key without contributions is valid only on request") {
  require_group(Group::bn254_g2);
  const auto engine = engine_on();
  const std::string zkey = vector_path("circom/bn254/no_contribution.zkey");
  const std::string path = vector_path("circom/bn254/witness.wtns");
  const auto prover =
      made<pointmill_prover>(pointmill_prover_new, engine.get(), zkey.c_str(), nullptr);
  const auto proof =
      made<pointmill_proof>(pointmill_prove_file, prover.get(), path.c_str(), nullptr);
  const auto key = made<pointmill_verifying_key>(pointmill_prover_verifying_key, prover.get());
  for (const bool allowed : {false, true}) {
    const pointmill_proof_options options{.size = sizeof options, .allow_insecure_key = allowed};
    CHECK(made<pointmill_report>(pointmill_verify_proofs, engine.get(), key.get(), proof.get(), 1,
                                 &options, nullptr)
              ->valid == allowed);
  }
}

}  // namespace
}  // namespace pointmill::test
