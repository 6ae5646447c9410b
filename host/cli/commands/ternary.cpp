// pointmill ternary: the short signature on the ternary curves.
#include "pointmill/ternary.hpp"

#include <functional>

#include "host/cli/commands/table.hpp"

namespace pointmill::cli {
namespace {

struct KeyFile {
  std::string name;
  Bytes key;
};

KeyFile read_key(const std::string& path, std::size_t size, std::string_view what) {
  const auto file = open_records(path, size);
  const std::optional<Records> records = file->next(2);
  if (!records || records->count != 1) {
    throw Error(ErrorKind::input, concat(file->name(), ": the file must hold just one ", what));
  }
  return {file->name(), {records->bytes.begin(), records->bytes.end()}};
}

/// Signatures run on the calling thread, without an engine.
class TernaryCommand : public Command {
 public:
  ExitCode run(Session& session) final {
    const ternary::Sizes sizes = ternary::sizes(group);
    if (session.engine_options().backend == Backend::cuda) {
      throw Error(ErrorKind::usage, "ternary signatures have no cuda back end");
    }
    return act(session, sizes);
  }

 protected:
  explicit TernaryCommand(CLI::App& app) {
    add_parsed(app, "--group", "NAME",
               "ternary-79, ternary-97 or ternary-163, which are all broken", group, parse_group)
        ->required();
  }

  void add_messages(CLI::App& app) {
    add_input(app, "FILE", "Messages", messages_)->required();
    add_message_reading(app, reading_);
    add_text(app, "--dst", "TEXT", "A tag of your own", dst);
  }

  void for_each_message(const Session& session, const std::function<void(ByteView)>& use) {
    constexpr std::size_t per_block = 256;
    reading_.memory_limit = session.engine_options().memory_limit;
    const auto messages = open_messages(messages_, reading_);
    while (const std::optional<MessageBlock> block = messages->next(per_block)) {
      std::size_t start = 0;
      for (const std::uint64_t end : block->ends) {
        use(ByteView(block->bytes).subspan(start, end - start));
        start = end;
      }
    }
  }

  Group group{};
  std::string dst{ternary::default_dst};

 private:
  virtual ExitCode act(Session& session, const ternary::Sizes& sizes) = 0;

  std::string messages_;
  MessageFileOptions reading_;
};

class TernaryKeygen : public TernaryCommand {
 public:
  explicit TernaryKeygen(CLI::App& app) : TernaryCommand(app) {
    add_examples(app, {"ternary keygen --group ternary-97 --secret-key key -o key.pub"});
    add_items_output(app, items_);
    add_output(app, "--secret-key", "Takes the secret key", secret_key_, Content::secret)
        ->required();
  }

 private:
  ExitCode act(Session& session, const ternary::Sizes& sizes) override {
    ItemWriter public_key(session, items_);
    Output secret_key(secret_key_, Content::secret);
    const ternary::KeyPair keys = ternary::keygen(group);
    std::string line((2 * sizes.secret_key) + 1, '\n');
    put_hex(keys.secret_key, line.data());
    secret_key.write(line);
    public_key.write(keys.public_key, sizes.public_key);
    secret_key.finish();
    public_key.finish();
    secret_key.commit();
    public_key.commit();
    public_key.summarise(to_string(Backend::scalar), group, {{"secret_key_file", secret_key_}});
    return ExitCode::done;
  }

  std::string secret_key_;
  ItemOptions items_;
};

class TernarySign : public TernaryCommand {
 public:
  explicit TernarySign(CLI::App& app) : TernaryCommand(app) {
    add_examples(app, {"ternary sign notes.txt --group ternary-97 --secret-key key -o notes.sig"});
    add_messages(app);
    add_input(app, "--secret-key", "Made by keygen", secret_key_)->required();
    add_items_output(app, items_);
  }

 private:
  ExitCode act(Session& session, const ternary::Sizes& sizes) override {
    const KeyFile secret = read_key(secret_key_, sizes.secret_key, "secret key");
    try {
      ternary::public_key(group, secret.key);
    } catch (const Error& error) {
      throw Error(error.kind(), concat(secret.name, ": ", error.what()));
    }
    ItemWriter signatures(session, items_);
    for_each_message(session, [&](ByteView message) {
      signatures.write(ternary::sign(group, secret.key, message, dst), sizes.signature);
    });
    signatures.finish();
    signatures.commit();
    signatures.summarise(to_string(Backend::scalar), group, {{"dst", dst}});
    return ExitCode::done;
  }

  std::string secret_key_;
  ItemOptions items_;
};

/// The verdicts, held back until all input is known to be readable.
class Verdicts {
 public:
  void add(ternary::Verdict verdict) {
    const std::uint64_t index = count_++;
    if (verdict == ternary::Verdict::valid) return;
    objects_.add({{"index", index}, {"reason", to_string(verdict)}});
    lines_.append(concat("signature ", std::to_string(index), ": ", to_string(verdict), "\n"));
    ++invalid_;
  }

  ExitCode report(Group group, bool json) const {
    if (json) {
      print_json({{"valid", invalid_ == 0},
                  {"group", to_string(group)},
                  {"count", count_},
                  {"invalid_count", invalid_}},
                 {{"invalid", &objects_}});
    } else {
      lines_.replay(print);
      const std::string all = counted(count_, "signature");
      print(invalid_ == 0 ? concat(all, " valid\n")
                          : concat(with_commas(invalid_), " of ", all, " invalid\n"));
    }
    return invalid_ == 0 ? ExitCode::done : ExitCode::invalid;
  }

 private:
  std::uint64_t count_ = 0;
  std::uint64_t invalid_ = 0;
  LongArray objects_;
  Spool lines_;
};

class TernaryVerify : public TernaryCommand {
 public:
  explicit TernaryVerify(CLI::App& app) : TernaryCommand(app) {
    add_examples(app, {"ternary verify notes.txt --group ternary-97 --public-key key.pub \\\n"
                       "      --signatures notes.sig"});
    add_messages(app);
    add_input(app, "--public-key", "keygen's output", public_key_)->required();
    add_input(app, "--signatures", "sign's output", signatures_)->required();
  }

 private:
  ExitCode act(Session& session, const ternary::Sizes& sizes) override {
    const KeyFile key = read_key(public_key_, sizes.public_key, "public key");
    const auto signatures = open_records(signatures_, sizes.signature);
    const auto uneven = [&](std::string_view how) {
      return Error(ErrorKind::input, concat(signatures->name(), ": there are more ", how));
    };
    Verdicts verdicts;
    for_each_message(session, [&](ByteView message) {
      const std::optional<Records> signature = signatures->next(1);
      if (!signature) throw uneven("messages than signatures");
      const auto verdict = ternary::verify(group, key.key, message, signature->bytes, dst);
      if (verdict == ternary::Verdict::bad_public_key) {
        throw Error(ErrorKind::invalid_points,
                    concat(key.name, ": the public key is not a point of order r"));
      }
      verdicts.add(verdict);
    });
    if (signatures->next(1)) throw uneven("signatures than messages");
    return verdicts.report(group, session.json());
  }

  std::string public_key_;
  std::string signatures_;
};

}  // namespace

std::unique_ptr<Command> declare_ternary_keygen(CLI::App& app) {
  return std::make_unique<TernaryKeygen>(app);
}

std::unique_ptr<Command> declare_ternary_sign(CLI::App& app) {
  return std::make_unique<TernarySign>(app);
}

std::unique_ptr<Command> declare_ternary_verify(CLI::App& app) {
  return std::make_unique<TernaryVerify>(app);
}

}  // namespace pointmill::cli
