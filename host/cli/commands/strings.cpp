// pointmill encode and decode.
#include <optional>

#include "host/cli/commands/point_command.hpp"
#include "host/cli/commands/table.hpp"
#include "pointmill/suites.hpp"

namespace pointmill::cli {
namespace {

class EncodeCommand : public PointCommand {
 public:
  explicit EncodeCommand(CLI::App& app) {
    add_examples(app, {"encode points.hex -o strings.bin --binary"});
    add_input(app, "FILE", "Points", path)->required();
    add_scheme(app, options_.scheme, "squared");
    add_point_options(app, options_.checks, options_.membership);
    add_items_output(app, output);
  }

 private:
  void prepare() override { reading.group = implied_group(reading.group, options_.scheme); }

  void use(const Work& work) override {
    const Group group = work.points.group();
    options_.checks = work.findings.collect(options_.checks);
    work.session.engine().encode(work.points, work.items.sink(), options_);
    work.items.deliver(group, {{"scheme", to_string(options_.scheme)}});
  }

  EncodeOptions options_;
};

/// Counts the bytes that come without lines, whose length would show the scheme.
class MeasuredStrings : public RecordSource {
 public:
  explicit MeasuredStrings(std::unique_ptr<RecordSource> file) : file_(std::move(file)) {}

  std::optional<Records> next(std::size_t max_count) override {
    auto records = file_->next(max_count);
    if (records && records->lines.empty()) raw_bytes += records->bytes.size();
    return records;
  }
  [[nodiscard]] std::optional<std::uint64_t> size_hint() const override {
    return file_->size_hint();
  }
  [[nodiscard]] std::string name() const override { return file_->name(); }
  void require_unchanged() const override { file_->require_unchanged(); }

  std::uint64_t raw_bytes = 0;

 private:
  std::unique_ptr<RecordSource> file_;
};

class DecodeCommand : public Command {
 public:
  explicit DecodeCommand(CLI::App& app) {
    add_examples(
        app, {"decode strings.bin", "decode strings.bin --group curve25519 --scheme elligator2"});
    add_input(app, "FILE", "Strings", path_)->required();
    add_group(app, given_group_);
    add_scheme(app, scheme_, "squared, unless raw strings would also fit another");
    add_record_format(app, format_);
    add_items_output(app, items_);
    add_point_writing(app, options_.output, ReadsPoints::no);
  }

  ExitCode run(Session& session) override {
    group_ = implied_group(given_group_, scheme_).value_or(group_);
    Json details = describe(group_, options_.output);
    options_.scheme = scheme_.value_or(options_.scheme);
    details["scheme"] = to_string(options_.scheme);
    Engine& engine = session.engine();
    // What the group lacks is refused by name, and not as a file whose records have the wrong size.
    engine.decode(group_, {}, options_);
    const std::size_t size = string_size(group_, options_.scheme);
    ItemWriter items(session, items_);
    try {
      MeasuredStrings strings(open_records(path_, size, format_));
      engine.decode(group_, strings, items.sink(), options_);
      require_one_scheme(strings);
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::input) throw;
      throw Error(error.kind(), error.what() + other_sizes(size));
    }
    items.deliver(group_, details);
    return ExitCode::done;
  }

 private:
  void require_one_scheme(const MeasuredStrings& strings) const {
    try {
      choose_scheme(group_, strings.raw_bytes, scheme_);
    } catch (const Error& error) {
      throw Error(error.kind(), concat(strings.name(), ": ", error.what()));
    }
  }

  [[nodiscard]] std::string other_sizes(std::size_t size) const {
    std::string text;
    for (const Scheme other : info(group_).schemes) {
      if (string_size(group_, other) == size) continue;
      text += concat(". Strings of ", std::to_string(string_size(group_, other)),
                     " bytes need --scheme ", to_string(other));
    }
    if (!given_group_ && !scheme_) {
      text += concat(". Strings of other groups than ", to_string(group_),
                     " need --group, and ElligatorSwift's need --scheme ellswift");
    }
    return text;
  }

  std::string path_;
  FileFormat format_ = FileFormat::automatic;
  std::optional<Group> given_group_;
  Group group_ = Group::bls12_381_g1;
  std::optional<Scheme> scheme_;
  DecodeOptions options_;
  ItemOptions items_;
};

}  // namespace

std::unique_ptr<Command> declare_encode(CLI::App& app) {
  return std::make_unique<EncodeCommand>(app);
}

std::unique_ptr<Command> declare_decode(CLI::App& app) {
  return std::make_unique<DecodeCommand>(app);
}

}  // namespace pointmill::cli
