// The Groth16 prover and verifier. Proofs cross into Python as snarkjs's JSON.
#include <algorithm>

#include "inputs.hpp"
#include "module.hpp"
#include "pointmill/error.hpp"
#include "pointmill/prover.hpp"
#include "results.hpp"
#include "watcher.hpp"

namespace pointmill::python {
namespace {

struct LoadedProver {
  SharedEngine engine;
  Prover prover;
};

LoadedProver load_prover(nb::handle zkey, const nb::dict& given) {
  Keywords keywords("Prover", given);
  const std::string path = readable_path(zkey, "zkey");
  const Checks checks{.soundness_bits = keywords.number("soundness_bits", Checks().soundness_bits)};
  const SharedEngine shared(take_engine_options(keywords));
  std::optional<Prover> prover;
  Watcher(keywords).run(
      [&](const Watch& watch) { prover.emplace(shared.get(), path, checks, watch); });
  return {shared, std::move(prover).value()};
}

/// A list of scalars starts with 1, so it cannot be taken for one.
bool is_wtns(ByteView bytes) {
  constexpr std::string_view magic = "wtns";
  return bytes.size() >= magic.size() && std::ranges::equal(bytes.first(magic.size()), magic);
}

nb::tuple prove(const LoadedProver& loaded, nb::handle witness, const nb::dict& given) {
  Keywords keywords("Prover.prove", given);
  const ScalarEncoding encoding =
      keywords.choice("scalar_endian", parse_scalar_endian).value_or(ScalarEncoding::big_endian);
  std::string path;
  std::optional<Buffer> buffer;
  if (nb::isinstance<nb::str>(witness) || is_path(witness)) {
    path = readable_path(witness, "witness");
  } else {
    buffer.emplace(witness, "witness", "a path, a bytes-like object or a list of ints");
  }
  loaded.engine.require_same_process("provers");
  Proof proof;
  Watcher(keywords).run([&](const Watch& watch) {
    const Prover prover = loaded.prover.watched(watch);
    if (!buffer) {
      proof = prover.prove_file(path);
    } else if (is_wtns(buffer->bytes())) {
      proof = prover.prove_wtns(buffer->bytes());
    } else {
      proof = prover.prove(buffer->bytes(), encoding);
    }
  });
  return nb::make_tuple(to_str(proof_json(proof)), to_str(public_json(proof)));
}

/// `texts` has a pair of JSON texts for each proof: itself, and its public inputs.
nb::object verify_proofs(const VerifyingKey& key, const nb::list& texts, const nb::dict& given) {
  Keywords keywords("verify_proofs", given);
  const ProofOptions options{
      .allow_insecure_key = keywords.flag("allow_insecure_key").value_or(false),
      .soundness_bits = keywords.number("soundness_bits", ProofOptions().soundness_bits)};
  std::vector<Proof> proofs;
  for (const nb::handle pair : texts) {
    try {
      proofs.push_back(parse_proof(bytes_or_text(pair[0], "proof"),
                                   bytes_or_text(pair[1], "public"), key.group));
    } catch (const Error& error) {
      throw Error(error.kind(), "proof " + std::to_string(proofs.size()) + ": " + error.what());
    }
  }
  return to_python(
      run(keywords, [&](Engine& engine) { return engine.verify_proofs(key, proofs, options); }));
}

}  // namespace

void bind_proofs(nb::module_& core) {
  const auto any = nb::arg().none();
  const nb::arg keywords;
  nb::class_<VerifyingKey>(core, "VerifyingKey", nb::is_final()).def("verify", verify_proofs);
  core.def("parse_verifying_key",
           [](const nb::bytes& text) { return parse_verifying_key(bytes_or_text(text, "key")); });
  nb::class_<LoadedProver>(core, "Prover", nb::is_final())
      .def("wires", [](const LoadedProver& self) { return self.prover.wires(); })
      .def("public_inputs", [](const LoadedProver& self) { return self.prover.public_inputs(); })
      .def("backend", [](const LoadedProver& self) { return to_str(self.prover.backend()); })
      .def("verifying_key",
           [](const LoadedProver& self) -> VerifyingKey { return self.prover.verifying_key(); })
      .def("prove", prove, any, keywords);
  core.def("load_prover", load_prover, any, keywords);
}

}  // namespace pointmill::python
