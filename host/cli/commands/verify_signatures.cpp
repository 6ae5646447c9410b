// pointmill verify signatures.
#include "host/cli/commands/table.hpp"
#include "host/cli/output/findings.hpp"
#include "host/cli/output/printing.hpp"

namespace pointmill::cli {
namespace {

class VerifySignaturesCommand : public Command {
 public:
  explicit VerifySignaturesCommand(CLI::App& app) {
    add_examples(app,
                 {"verify signatures --keys keys.hex --messages roots.hex --signatures sigs.hex",
                  "verify signatures --keys keys.hex --messages notes.txt --input lines \\\n"
                  "      --signatures sigs.hex --dst MY-APP-V01"});
    add_input(app, "--keys", "Public keys, in G1 of BLS12-381", keys_)->required();
    add_input(app, "--messages", "One message for each key", messages_)->required();
    add_input(app, "--signatures", "One signature for each key, in G2", signatures_)->required();
    add_text(app, "--dst", "TEXT", "The domain separation tag. Default: Ethereum's", options_.dst);
    add_choice<MessageFormat>(app, "--input", "A message is a line, or a line's hex. Default: hex",
                              message_format_,
                              {{"lines", MessageFormat::lines}, {"hex", MessageFormat::hex}});
    add_parsed(app, "--encoding", "NAME", "Of the keys and the signatures. Default: zcash",
               encoding_, parse_encoding);
    add_text(app, "--column", "NAME", "The CSV column or JSON member that holds the keys", column_);
    add_subgroup_test(app, options_.checks);
  }

  ExitCode run(Session& session) override {
    Engine& engine = session.engine();
    const auto keys =
        open_points(keys_, {.encoding = encoding_, .column = column_, .points_only = true});
    const auto messages = open_messages(
        messages_, {.format = message_format_, .memory_limit = engine.memory_limit()});
    const auto signatures = open_points(
        signatures_, {.group = Group::bls12_381_g2, .encoding = encoding_, .points_only = true});
    Findings findings(session.json());
    options_.checks = findings.collect(options_.checks);
    const Report report = engine.verify_signatures(*keys, *messages, *signatures, options_);
    session.end_work();
    if (session.json()) {
      findings.print_report(report, {{"dst", options_.dst}});
    } else {
      const bool all_fail = report.sections.back().invalid_count == report.count && !report.valid();
      print(concat(verdict(signatures->name(), report, "signature"), "\n",
                   findings.first_few(report),
                   all_fail ? "Check that --dst and --input are those of the signers.\n" : ""));
    }
    return report.valid() ? ExitCode::done : ExitCode::invalid;
  }

 private:
  std::string keys_;
  std::string messages_;
  std::string signatures_;
  Encoding encoding_ = Encoding::standard;
  std::string column_;
  MessageFormat message_format_ = MessageFormat::hex;
  SignatureOptions options_;
};

}  // namespace

std::unique_ptr<Command> declare_verify_signatures(CLI::App& app) {
  return std::make_unique<VerifySignaturesCommand>(app);
}

}  // namespace pointmill::cli
