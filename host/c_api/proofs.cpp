// The C API's Groth16 prover and verifier.
#include <memory>
#include <utility>

#include "host/c_api/call.hpp"
#include "host/c_api/results.hpp"

using namespace pointmill;
using namespace pointmill::c_api;

namespace {

/// These two hold what their pointers refer to.
struct OwnedProof : pointmill_proof {
  Proof held;
};

struct OwnedKey : pointmill_verifying_key {
  VerifyingKey held;
};

pointmill_bytes c_bytes(const Bytes& bytes) { return {bytes.data(), bytes.size()}; }

Bytes copy_of(const pointmill_bytes& given, std::string_view what) {
  const ByteView bytes = bytes_of(given.data, given.size, what);
  return {bytes.begin(), bytes.end()};
}

pointmill_proof* new_proof(Proof given) {
  auto owned = std::make_unique<OwnedProof>();
  const Proof& proof = owned->held = std::move(given);
  static_cast<pointmill_proof&>(*owned) = {c_string(to_string(proof.group)), c_bytes(proof.a),
                                           c_bytes(proof.b), c_bytes(proof.c),
                                           c_bytes(proof.public_inputs)};
  return owned.release();
}

pointmill_verifying_key* new_key(VerifyingKey given) {
  auto owned = std::make_unique<OwnedKey>();
  const VerifyingKey& key = owned->held = std::move(given);
  static_cast<pointmill_verifying_key&>(*owned) = {c_string(to_string(key.group)),
                                                   c_bytes(key.alpha),
                                                   c_bytes(key.beta),
                                                   c_bytes(key.gamma),
                                                   c_bytes(key.delta),
                                                   c_bytes(key.inputs)};
  return owned.release();
}

Proof proof_of(const pointmill_proof& proof) {
  return {group_named(proof.group), copy_of(proof.a, "a"), copy_of(proof.b, "b"),
          copy_of(proof.c, "c"), copy_of(proof.public_inputs, "public_inputs")};
}

VerifyingKey key_of(const pointmill_verifying_key& key) {
  return {group_named(key.group),      copy_of(key.alpha, "alpha"), copy_of(key.beta, "beta"),
          copy_of(key.gamma, "gamma"), copy_of(key.delta, "delta"), copy_of(key.inputs, "inputs")};
}

pointmill_buffer* new_text(const std::string& text) {
  return new_buffer(Bytes(text.begin(), text.end()));
}

/// Stores `work(prover, options)`, with the prover watched by the options' callbacks.
template <class Work>
pointmill_status proving(const pointmill_prover* prover, const pointmill_options* options,
                         pointmill_proof** proof, pointmill_error** error, const Work& work) {
  return producing(proof, error, [&] {
    const CallOptions chosen(options);
    return new_proof(work(required(prover, "prover").prover.watched(chosen.watch()), chosen));
  });
}

}  // namespace

pointmill_status pointmill_prover_new(pointmill_engine* engine, const char* zkey_path,
                                      const pointmill_options* options, pointmill_prover** prover,
                                      pointmill_error** error) {
  return producing(prover, error, [&] {
    const CallOptions chosen(options);
    return new pointmill_prover{Prover(required(engine, "engine").engine, path_of(zkey_path),
                                       chosen.checks(), chosen.watch())};
  });
}

void pointmill_prover_free(pointmill_prover* prover) { delete prover; }

uint64_t pointmill_prover_wires(const pointmill_prover* prover) {
  return prover != nullptr ? prover->prover.wires() : 0;
}

uint64_t pointmill_prover_public_inputs(const pointmill_prover* prover) {
  return prover != nullptr ? prover->prover.public_inputs() : 0;
}

pointmill_status pointmill_prover_verifying_key(const pointmill_prover* prover,
                                                pointmill_verifying_key** key,
                                                pointmill_error** error) {
  return producing(key, error,
                   [&] { return new_key(required(prover, "prover").prover.verifying_key()); });
}

pointmill_status pointmill_prove(const pointmill_prover* prover, const void* witness,
                                 size_t witness_size, const pointmill_options* options,
                                 pointmill_proof** proof, pointmill_error** error) {
  return proving(
      prover, options, proof, error, [&](const Prover& watched, const CallOptions& chosen) {
        return watched.prove(bytes_of(witness, witness_size, "witness"), chosen.packed_scalars());
      });
}

pointmill_status pointmill_prove_wtns(const pointmill_prover* prover, const void* wtns,
                                      size_t wtns_size, const pointmill_options* options,
                                      pointmill_proof** proof, pointmill_error** error) {
  return proving(prover, options, proof, error, [&](const Prover& watched, const CallOptions&) {
    return watched.prove_wtns(bytes_of(wtns, wtns_size, "wtns"));
  });
}

pointmill_status pointmill_prove_file(const pointmill_prover* prover, const char* wtns_path,
                                      const pointmill_options* options, pointmill_proof** proof,
                                      pointmill_error** error) {
  return proving(prover, options, proof, error, [&](const Prover& watched, const CallOptions&) {
    return watched.prove_file(path_of(wtns_path));
  });
}

pointmill_status pointmill_verify_proofs(pointmill_engine* engine,
                                         const pointmill_verifying_key* key,
                                         const pointmill_proof* proofs, size_t proof_count,
                                         const pointmill_proof_options* proof_options,
                                         const pointmill_options* options,
                                         pointmill_report** report, pointmill_error** error) {
  return call(engine, options, report, error, [&](Engine& mill, const CallOptions& chosen) {
    const auto given = array_of(proofs, proof_count, "proofs");
    std::vector<Proof> copies;
    copies.reserve(given.size());
    for (const pointmill_proof& proof : given) copies.push_back(proof_of(proof));
    return new_report(
        mill.verify_proofs(key_of(required(key, "key")), copies, chosen.proofs(proof_options)));
  });
}

pointmill_status pointmill_proof_json(const pointmill_proof* proof, pointmill_buffer** text,
                                      pointmill_error** error) {
  return producing(text, error,
                   [&] { return new_text(proof_json(proof_of(required(proof, "proof")))); });
}

pointmill_status pointmill_public_json(const pointmill_proof* proof, pointmill_buffer** text,
                                       pointmill_error** error) {
  return producing(text, error,
                   [&] { return new_text(public_json(proof_of(required(proof, "proof")))); });
}

pointmill_status pointmill_proof_parse(const void* proof_json, size_t proof_size,
                                       const void* public_json, size_t public_size,
                                       const char* group, pointmill_proof** proof,
                                       pointmill_error** error) {
  return producing(proof, error, [&] {
    return new_proof(parse_proof(text_of(proof_json, proof_size, "proof_json"),
                                 text_of(public_json, public_size, "public_json"),
                                 group != nullptr ? parse_group(group) : Group::bn254_g1));
  });
}

void pointmill_proof_free(pointmill_proof* proof) { delete static_cast<OwnedProof*>(proof); }

pointmill_status pointmill_verifying_key_parse(const void* json, size_t json_size,
                                               pointmill_verifying_key** key,
                                               pointmill_error** error) {
  return producing(key, error,
                   [&] { return new_key(parse_verifying_key(text_of(json, json_size, "json"))); });
}

void pointmill_verifying_key_free(pointmill_verifying_key* key) {
  delete static_cast<OwnedKey*>(key);
}
