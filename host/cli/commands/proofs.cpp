// pointmill prove and pointmill verify proof.
#include "host/cli/commands/table.hpp"
#include "host/cli/output/findings.hpp"
#include "pointmill/prover.hpp"

namespace pointmill::cli {
namespace {

class ProveCommand : public Command {
 public:
  explicit ProveCommand(CLI::App& app) {
    add_examples(app, {"prove circuit.zkey witness.wtns proof.json public.json"});
    add_input(app, "KEY", "A Groth16 .zkey, on BN254 or BLS12-381", key_path_)->required();
    add_input(app, "WITNESS", "A .wtns", witness_path_)->required();
    add_output(app, "PROOF", "Where to write the proof, in snarkjs's JSON", proof_path_)
        ->required();
    add_output(app, "PUBLIC", "Where to write its public inputs", public_path_)->required();
    add_subgroup_test(app, checks_);
  }

  ExitCode run(Session& session) override {
    Engine& engine = session.engine();
    Output proof_file(proof_path_);
    Output public_file(public_path_);
    const Prover prover(engine, key_path_, checks_);
    const Proof proof = prover.prove_file(witness_path_);
    session.end_work();

    proof_file.write(proof_json(proof) + "\n");
    public_file.write(public_json(proof) + "\n");
    proof_file.finish();
    public_file.finish();
    // A stream may wait long for its reader, so it goes before a file appears.
    const bool public_first = public_file.is_stream() && !proof_file.is_stream();
    (public_first ? public_file : proof_file).commit();
    (public_first ? proof_file : public_file).commit();
    if (session.json()) {
      print_json({{"curve", info(proof.group).curve},
                  {"wires", prover.wires()},
                  {"public_inputs", prover.public_inputs()},
                  {"backend", engine.backend()},
                  {"proof", proof_path_},
                  {"public", public_path_}});
    }
    return ExitCode::done;
  }

 private:
  std::string key_path_;
  std::string witness_path_;
  std::string proof_path_;
  std::string public_path_;
  Checks checks_;
};

class VerifyProofCommand : public Command {
 public:
  explicit VerifyProofCommand(CLI::App& app) {
    add_examples(app, {"verify proof verification_key.json public.json proof.json"});
    add_input(app, "KEY", "A Groth16 verifying key, in snarkjs's JSON", key_path_)->required();
    add_input(app, "PUBLIC", "The public inputs", public_path_)->required();
    add_input(app, "PROOF", "The proof", proof_path_)->required();
    add_switch(app, "--allow-insecure-key",
               "Accept a key with no contribution, under which anyone can prove anything",
               options_.allow_insecure_key);
  }

  ExitCode run(Session& session) override {
    const Report report = verify(session.engine());
    session.end_work();
    Findings findings(session.json());
    for (const InvalidPoint& bad : report.invalid)
      findings.add(bad, report.sections.front().section);
    if (session.json()) {
      findings.print_report(report, {{"file", proof_path_}});
    } else {
      print(concat(printable(input_name(proof_path_)),
                   report.valid() ? ": valid proof\n" : ": INVALID\n", findings.first_few(report)));
      for (const Problem& problem : report.problems) {
        print(concat("  ", to_string(problem.check), ": ", problem.message,
                     "; for tests there is --allow-insecure-key\n"));
      }
    }
    return report.valid() ? ExitCode::done : ExitCode::invalid;
  }

 private:
  Report verify(Engine& engine) const {
    const VerifyingKey key = read_verifying_key(key_path_);
    const Proof proof = read_proof(proof_path_, public_path_, key.group);
    try {
      return engine.verify_proof(key, proof, options_);
    } catch (const InvalidPoints& error) {
      throw InvalidPoints(concat(input_name(key_path_), ": ", error.what()), error.report());
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::input) throw;
      throw Error(error.kind(),
                  concat(input_name(proof.group == key.group ? public_path_ : proof_path_), ": ",
                         error.what()));
    }
  }

  std::string key_path_;
  std::string public_path_;
  std::string proof_path_;
  ProofOptions options_;
};

}  // namespace

std::unique_ptr<Command> declare_prove(CLI::App& app) {
  return std::make_unique<ProveCommand>(app);
}

std::unique_ptr<Command> declare_verify_proof(CLI::App& app) {
  return std::make_unique<VerifyProofCommand>(app);
}

}  // namespace pointmill::cli
