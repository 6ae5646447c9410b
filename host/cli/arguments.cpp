#include "host/cli/arguments.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "host/cli/option_sets.hpp"
#include "host/cli/sweep.hpp"
#include "host/cli/text.hpp"
#include "host/cli/values.hpp"
#include "pointmill/error.hpp"

namespace pointmill::cli {
namespace {

/// Declares each command.
class Grammar : OptionSets {
 public:
  Grammar(Parser& parser, Options& options, Command& chosen)
      : OptionSets(parser, options), chosen_(chosen) {}

  /// Declaring them all takes as long as starting a process, so one that is named stands alone.
  void declare(std::string_view first_word) {
    constexpr std::pair<const char*, void (Grammar::*)()> commands[] = {
        {"info", &Grammar::info},
        {"validate", &Grammar::validate},
        {"hash", &Grammar::hash},
        {"map", &Grammar::map},
        {"generators", &Grammar::generators},
        {"msm", &Grammar::msm},
        {"encode", &Grammar::encode},
        {"decode", &Grammar::decode},
        {"convert", &Grammar::convert},
        {"keygen", &Grammar::keygen},
        {"ternary", &Grammar::ternary},
        {"generate", &Grammar::generate},
        {"bench", &Grammar::bench},
        {"demo", &Grammar::demo}};
    const bool is_named = std::ranges::any_of(
        commands, [&](const auto& command) { return command.first == first_word; });
    for (const auto& [name, declare_options] : commands) {
      name_ = name;
      if (!is_named || name == first_word) (this->*declare_options)();
    }
  }

 private:
  void info() {
    start(run_info, "Show the back ends, devices and groups", {"info --json"});
    common();
  }

  void validate() {
    start(run_validate, "List the points that are malformed or outside the subgroup",
          {"validate trusted_setup.txt", "validate circuit.zkey --json",
           "validate srs.bin --format gnark-srs --group bn254-g1"});
    file("Points");
    point_input();
    common();
  }

  void hash() {
    start(run_hash, "Hash messages to points (by default, RFC 9380)",
          {"hash messages.txt --dst MY-APP-V01",
           "hash digests.hex --input hex --dst MY-APP-V01 --group bls12-381-g2"});
    messages(Need::required);
    hashing();
    made_points();
    common();
  }

  void map() {
    start(run_map, "Map field elements to points, clearing the cofactor",
          {"map elements.hex --to-encoding evm"});
    file("Big-endian field elements, c0 before c1");
    map_name();
    record_format("--format", options_.input.file.format);
    made_points();
    common();
  }

  void generators() {
    start(run_generators, "Hash 0, 1, ... (as 8 big-endian bytes) to points",
          {"generators --count 256 --dst MY-APP-V01-PEDERSEN"});
    count("points");
    hashing();
    made_points();
    common();
  }

  void msm() {
    start(run_msm, "Sum scalars times points",
          {"msm --points points.hex --scalars scalars.hex",
           "msm --points key.zkey --section C --scalars witness.wtns --scalar-range 2:",
           "msm --points trusted_setup.txt --section g1_lagrange --scalars blob.bin \\\n"
           "      --bit-reverse --strict-scalars"});
    ScalarFileOptions& scalars = options_.msm.scalars;
    parser_.value("--points", "FILE", "Points; - is standard input", text_into(options_.input.path),
                  Need::required);
    parser_.value("--scalars", "FILE", "32-byte scalars: raw, hex lines or a .wtns file",
                  text_into(options_.msm.scalars_path), Need::required);
    parser_.value("--point-range", "A:B", "Use points A to B-1; either end is optional",
                  into(options_.input.file.range, parse_range));
    parser_.value("--scalar-range", "A:B", "The same for scalars",
                  into(scalars.range, parse_range));
    choice("--scalar-endian", {"big", "little"}, "Default: big", scalars.encoding);
    record_format("--scalar-format", scalars.format);
    flag("--strict-scalars", "Refuse scalars of r and above instead of reducing them",
         scalars.strict, true);
    flag("--bit-reverse", "Permute the scalars, as an EIP-4844 blob needs",
         options_.msm.bit_reverse, true);
    sums();
    vouchable_point_input();
    point_output("", "");
    common();
  }

  void encode() {
    start(run_encode, "Turn points into uniform-looking strings (Elligator)",
          {"encode points.hex -o strings.bin --binary"});
    file("Points");
    scheme("squared");
    vouchable_point_input();
    item_output();
    common();
  }

  void decode() {
    start(run_decode, "Turn strings back into points", {"decode strings.bin"});
    file("Strings");
    scheme("squared");
    record_format("--format", options_.input.file.format);
    made_points();
    common();
  }

  void convert() {
    start(run_convert, "Validate points, then write them in another encoding",
          {"convert points.hex --to-encoding evm",
           "convert powers.ptau --section tau_g1 --to-uncompressed --binary -o tau.bin"});
    file("Points");
    vouchable_point_input();
    point_output("", "");
    common();
  }

  void keygen() {
    start(run_keygen, "Make key pairs, with a uniform string for each public key",
          {"keygen --group curve25519 --count 1000 -o keys.txt",
           "keygen --group gls254 --count 1 --json"});
    count("key pairs");
    scheme("elligator2 on curve25519, squared-ct on gls254");
    item_output();
    common();
  }

  void ternary() {
    start(run_ternary, "Short signatures on the broken ternary curves: for study only",
          {"ternary keygen --group ternary-97 --secret-key key -o key.pub",
           "ternary sign notes.txt --group ternary-97 --secret-key key -o notes.sig",
           "ternary verify notes.txt --group ternary-97 --public-key key.pub \\\n"
           "      --signatures notes.sig"});
    TernaryOptions& own = options_.ternary;
    choice("ACTION", {"keygen", "sign", "verify"}, "", own.action, Need::required);
    messages(Need::optional);
    parser_.value("--secret-key", "FILE", "Made by keygen, for sign", text_into(own.secret_key));
    parser_.value("--public-key", "FILE", "keygen's output, for verify", text_into(own.public_key));
    parser_.value("--signatures", "FILE", "sign's output, for verify", text_into(own.signatures));
    parser_.value("--dst", "TEXT", "A tag of your own", text_into(options_.hashing.dst));
    item_output();
    common();
  }

  void generate() {
    start(run_generate, "Make test data, whose discrete logarithms are no secret",
          {"generate --count 65536 --bad 2 --binary -o points.bin",
           "generate --count 1000 -o points.hex --scalars scalars.hex"});
    count("points");
    parser_.value("--bad", "K", "Make K of them invalid, and report which",
                  count_into(options_.test_data.bad));
    parser_.value("--scalars", "FILE", "Also write N scalars, as hex or under --binary raw",
                  text_into(options_.test_data.scalars_path));
    test_data();
    made_points();
    common();
  }

  void bench() {
    start(run_bench, "Time operations, and check their results",
          {"bench", "bench msm --log2n 20 --threads 1 --json",
           "bench msm --log2n 12 --batch 128 --precompute 64M",
           "bench msm --log2n 10:20:2 --threads 1,2 --distribution all",
           "bench all --group all --log2n 10"});
    BenchOptions& own = options_.bench;
    parser_.value("OP", "",
                  join(operation_names(), ", ") + "; a list of them; or all. Default: up to keygen",
                  into(own.operations, parse_operations));
    parser_.value("--repeat", "N", "Timed runs. Default: at least 3, and about a second",
                  small_number_into(options_.bench.repeat, 1, 1'000'000));
    flag("--uncompressed", "Uncompressed points for hash, validate, encode and decode",
         options_.input.file.uncompressed, true);
    hash_function();
    scheme("that of the command");
    subgroup_test();
    parser_.heading("MSM");
    sums();
    parser_.value("--precompute", "BYTES", "Prepare the bases first, with this much for multiples",
                  into(options_.bench.precompute_bytes, parse_size));
    test_data();
    parser_.heading("REQUESTS");
    parser_.value("--request-size", "N", "Points in a request. Default: 16",
                  count_into(own.request_size, 1));
    flag("--one-by-one", "Call the engine for each, in place of a queue", own.one_by_one, true);
    common();
    sweeps(own);
  }

  void sweeps(BenchOptions& own) {
    const auto numbers = [](std::uint64_t least, std::uint64_t most) {
      return [=](std::string_view text) { return parse_numbers(text, least, most); };
    };
    parser_.heading("SWEEPS (a value, a list A,B, or a range A:B or A:B:STEP with both ends)");
    parser_.value("--log2n", "K", "Work on 2^K items. Default: 16 for one OP, else 14",
                  into(own.log2_counts, numbers(0, 30)));
    parser_.value("--count", "N", "Work on N items", into(own.counts, numbers(1, 1 << 30)));
    parser_.value("--threads", "N", "Default: one for each core",
                  into(own.threads, numbers(0, 4096)));
    parser_.value("--group", "NAME", "Or all. Default: bls12-381-g1",
                  into(own.groups, parse_groups));
    parser_.value("--distribution", "NAME",
                  "Of the scalars: " + join(distribution_names, ", ") + " or all. Default: uniform",
                  into(own.distributions, parse_distributions));
  }

  void demo() {
    start(run_demo, "Run the whole pipeline on data that it makes",
          {"demo", "demo --backend scalar --log2n 10"});
    log2n("14 for G1 and 12 for G2");
    common();
  }

  void start(Command run, const std::string& description, const Names& examples) {
    parser_.command(name_, description, "  pointmill " + join(examples, "\n  pointmill "),
                    [&chosen = chosen_, run] { chosen = run; });
  }

  Command& chosen_;
  const char* name_ = "";  ///< Of the command that is being declared.
};

}  // namespace

Command parse_arguments(const std::vector<std::string>& arguments, Options& options) {
  Parser parser("Batch hashing, validation, encoding and MSM on elliptic curves.",
                "EXAMPLES:\n"
                "  pointmill demo\n"
                "  pointmill validate trusted_setup.txt\n"
                "  pointmill msm --help\n\n"
                "EXIT CODES:\n"
                "  0  done; every point is valid\n"
                "  1  some points are invalid\n"
                "  2  wrong usage, or a file that cannot be read as what it claims to be\n"
                "  3  a device, memory or output failure");
  Command chosen = nullptr;
  Grammar(parser, options, chosen)
      .declare(arguments.empty() ? std::string_view() : arguments.front());
  try {
    parser.parse(arguments);
  } catch (const Error&) {
    options.json = std::ranges::count(arguments, "--json") != 0;
    throw;
  }
  return chosen;
}

}  // namespace pointmill::cli
