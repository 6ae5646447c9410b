// pointmill ntt.
#include <algorithm>
#include <charconv>

#include "host/cli/commands/table.hpp"

namespace pointmill::cli {
namespace {

/// Decimal, or hex after 0x. Big-endian.
Bytes parse_whole_scalar(std::string_view text) {
  const bool is_hex = text.starts_with("0x");
  const int base = is_hex ? 16 : 10;
  const std::string_view digits = text.substr(is_hex ? 2 : 0);
  Bytes scalar(scalar_size);
  bool right = !digits.empty();
  for (const char& digit : digits) {
    int carry = 0;
    right = right && std::from_chars(&digit, &digit + 1, carry, base).ec == std::errc();
    for (auto byte = scalar.rbegin(); byte != scalar.rend(); ++byte, carry >>= 8) {
      carry += *byte * base;
      *byte = static_cast<std::uint8_t>(carry);
    }
    right = right && carry == 0;
  }
  if (right) return scalar;
  throw Error(ErrorKind::usage,
              concat("'", text, "' is not a number below 2^256, in decimal or in hex after 0x"));
}

class NttCommand : public Command {
 public:
  explicit NttCommand(CLI::App& app) {
    add_examples(app, {"ntt coefficients.hex --group bn254-g1",
                       "ntt values.bin --inverse --coset 7 --binary -o coefficients.bin"});
    add_input(app, "FILE", "Scalars: raw, lines of hex or decimal, a JSON list or a .wtns", path_)
        ->required();
    add_group(app, group_);
    add_switch(app, "--inverse", "Undo the transform that the other options describe",
               options_.inverse);
    add_parsed(app, "--coset", "SHIFT", "Evaluate at SHIFT times each root of unity",
               options_.coset, parse_whole_scalar);
    add_number(app, "--generator", "G",
               "The root is G^((r-1)/n). Default: that of gnark and arkworks. snarkjs takes 5",
               options_.generator, std::uint64_t{1});
    add_parsed(app, "--root", "W", "The root of unity itself, in place of --generator",
               options_.root, parse_whole_scalar);
    add_number(app, "--batch", "K", "Transform K equal vectors", options_.batch, std::uint64_t{1});
    add_scalar_reading(app, reading_);
    add_items_output(app, items_);
  }

  ExitCode run(Session& session) override {
    ntt_generator(group_);  // Refuses a group that has no NTT.
    Engine& engine = session.engine();
    ItemWriter items(session, items_);
    reading_.group = group_;
    ScalarFile file = read_scalars(path_, reading_);
    // A .wtns has its own byte order, but the output follows --scalar-endian.
    options_.encoding = reading_.encoding.value_or(ScalarEncoding::big_endian);
    if (file.format.encoding != options_.encoding) {
      for (auto at = file.bytes.begin(); at != file.bytes.end(); at += scalar_size) {
        std::reverse(at, at + scalar_size);
      }
    }
    try {
      engine.ntt_in_place(group_, file.bytes, options_);
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::input) throw;
      throw Error(error.kind(), concat(input_name(path_), ": ", error.what()));
    }
    items.write(file.bytes, scalar_size);
    items.deliver(group_, {{"inverse", options_.inverse}, {"batch", options_.batch}});
    return ExitCode::done;
  }

 private:
  std::string path_;
  Group group_ = Group::bls12_381_g1;
  ScalarFileOptions reading_;
  NttOptions options_;
  ItemOptions items_;
};

}  // namespace

std::unique_ptr<Command> declare_ntt(CLI::App& app) { return std::make_unique<NttCommand>(app); }

}  // namespace pointmill::cli
