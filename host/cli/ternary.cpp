// pointmill ternary: the short signature on the ternary curves.
#include "pointmill/ternary.hpp"

#include <filesystem>
#include <functional>

#include "host/cli/commands.hpp"
#include "host/cli/items.hpp"
#include "host/cli/text.hpp"
#include "pointmill/error.hpp"

namespace pointmill::cli {
namespace {

using ternary::Verdict;
using Action = TernaryOptions::Action;

constexpr std::size_t block_size = 256;
/// Signatures run on the calling thread, without an engine.
constexpr std::string_view backend = "scalar";

[[noreturn]] void misuse(const std::string& problem) {
  throw Error(ErrorKind::usage, problem + "; see pointmill ternary --help");
}

/// Each action needs exactly its own files.
void check_files(const Options& options) {
  const TernaryOptions& given = options.ternary;
  const bool verifies = given.action == Action::verify;
  int from_standard_input = 0;
  const auto check = [&](std::string_view name, const std::string& path, bool needed) {
    if (path.empty() == needed) {
      misuse(concat(needed ? "this action needs " : "this action takes no ", name));
    }
    if (path == "-" && ++from_standard_input > 1) misuse("only one file can be standard input");
    if (needed && options.output.path != "-" && same_destination(path, options.output.path)) {
      misuse(concat(name, " and -o name the same file"));
    }
  };
  check("FILE", options.input.path, given.action != Action::keygen);
  check("--secret-key", given.secret_key, !verifies);
  check("--public-key", given.public_key, verifies);
  check("--signatures", given.signatures, verifies);
  if (verifies && (options.output.path != "-" || options.output.binary)) {
    misuse("this action takes no -o or --binary");
  }
}

std::string_view dst_of(const Options& options) {
  return options.hashing.dst.empty() ? ternary::default_dst : options.hashing.dst;
}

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

void for_each_message(const Options& options, const std::function<void(ByteView)>& use) {
  const auto messages =
      open_messages(options.input.path, options.hashing.messages, options.engine.memory_limit);
  while (const std::optional<MessageBlock> block = messages->next(block_size)) {
    std::size_t start = 0;
    for (const std::uint64_t end : block->ends) {
      use(ByteView(block->bytes).subspan(start, end - start));
      start = end;
    }
  }
}

ExitCode keygen(const Options& options, Group group) {
  const std::string& path = options.ternary.secret_key;
  if (same_destination(path, "-") && (options.json || options.output.path == "-")) {
    misuse("--secret-key needs a destination of its own");
  }
  std::error_code ignored;
  if (!same_destination(path, "-") && std::filesystem::is_regular_file(path, ignored)) {
    throw Error(ErrorKind::usage, path + " exists, and a secret key is never overwritten");
  }
  ItemWriter public_key(options.output, options.json);
  Output secret_key(path, Content::secret);
  const ternary::KeyPair keys = ternary::keygen(group);
  std::string line((2 * keys.secret_key.size()) + 1, '\n');
  put_hex(keys.secret_key, line.data());
  secret_key.write(line);
  public_key.write(keys.public_key, keys.public_key.size());
  secret_key.finish();
  public_key.finish();
  secret_key.commit();
  public_key.commit();
  public_key.summarise(backend, group, {{"secret_key_file", path}});
  return ExitCode::done;
}

ExitCode sign(const Options& options, Group group) {
  const KeyFile secret =
      read_key(options.ternary.secret_key, ternary::sizes(group).secret_key, "secret key");
  try {
    ternary::public_key(group, secret.key);
  } catch (const Error& error) {
    throw Error(error.kind(), concat(secret.name, ": ", error.what()));
  }
  ItemWriter signatures(options.output, options.json);
  for_each_message(options, [&](ByteView message) {
    const Bytes signature = ternary::sign(group, secret.key, message, dst_of(options));
    signatures.write(signature, signature.size());
  });
  signatures.finish();
  signatures.commit();
  signatures.summarise(backend, group, {{"dst", dst_of(options)}});
  return ExitCode::done;
}

/// The verdicts, held back until all input is known to be readable.
class Verdicts {
 public:
  explicit Verdicts(bool json) : json_(json) {}

  void add(Verdict verdict) {
    const std::uint64_t index = count_++;
    if (verdict == Verdict::valid) return;
    const std::string_view reason = to_string(verdict);
    if (json_) {
      failures_.append(invalid_ == 0 ? "" : ", ");
      failures_.append(Json::object({{"index", index}, {"reason", reason}}).text());
    } else {
      failures_.append(concat("signature ", std::to_string(index), ": ", reason, "\n"));
    }
    ++invalid_;
  }

  ExitCode report(Group group) const {
    if (json_) {
      print_json({{"valid", invalid_ == 0},
                  {"group", to_string(group)},
                  {"count", count_},
                  {"invalid_count", invalid_}},
                 {{"invalid", &failures_}});
    } else {
      failures_.replay(print);
      const std::string all = counted(count_, "signature");
      print(invalid_ == 0 ? concat(all, " valid\n")
                          : concat(with_commas(invalid_), " of ", all, " invalid\n"));
    }
    return invalid_ == 0 ? ExitCode::done : ExitCode::invalid_points;
  }

 private:
  bool json_;
  std::uint64_t count_ = 0;
  std::uint64_t invalid_ = 0;
  Spool failures_;
};

ExitCode verify(const Options& options, Group group) {
  const ternary::Sizes sizes = ternary::sizes(group);
  const KeyFile key = read_key(options.ternary.public_key, sizes.public_key, "public key");
  const auto signatures = open_records(options.ternary.signatures, sizes.signature);
  const auto uneven = [&](std::string_view how) {
    return Error(ErrorKind::input, concat(signatures->name(), ": there are more ", how));
  };
  Verdicts verdicts(options.json);
  for_each_message(options, [&](ByteView message) {
    const std::optional<Records> signature = signatures->next(1);
    if (!signature) throw uneven("messages than signatures");
    const Verdict verdict =
        ternary::verify(group, key.key, message, signature->bytes, dst_of(options));
    if (verdict == Verdict::bad_public_key) {
      throw Error(ErrorKind::invalid_points,
                  concat(key.name, ": the public key is not a point of order r"));
    }
    verdicts.add(verdict);
  });
  if (signatures->next(1)) throw uneven("signatures than messages");
  return verdicts.report(group);
}

}  // namespace

ExitCode run_ternary(const Options& options) {
  const Group group = options.group_or_default();
  ternary::sizes(group);  // Refuses other groups before any file is touched.
  if (options.engine.backend == Backend::cuda) misuse("signatures have no cuda back end");
  check_files(options);
  if (options.ternary.action == Action::keygen) return keygen(options, group);
  return options.ternary.action == Action::sign ? sign(options, group) : verify(options, group);
}

}  // namespace pointmill::cli
