#include "host/cli/arguments.hpp"

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "host/cli/parser.hpp"
#include "host/cli/text.hpp"
#include "host/cli/values.hpp"
#include "host/cli/workloads.hpp"
#include "pointmill/error.hpp"

namespace pointmill::cli {
namespace {

using Need = Parser::Need;
using Names = std::vector<std::string_view>;

/// Stores what `parse` makes of the value.
template <class Target, class Parse>
Parser::Setter into(Target& target, const Parse& parse) {
  return [&target, parse = std::decay_t<Parse>(parse)](const std::string& text) {
    target = parse(text);
  };
}

Parser::Setter text_into(std::string& target) {
  return [&target](const std::string& text) {
    if (text.empty()) throw Error(ErrorKind::usage, "the value must not be empty");
    target = text;
  };
}

Parser::Setter count_into(std::uint64_t& target, std::uint64_t least = 0) {
  return into(target, [least](std::string_view text) { return parse_number(text, least); });
}

template <class Target>
Parser::Setter small_number_into(Target& target, unsigned least, unsigned most) {
  return into(target, [=](std::string_view text) {
    return static_cast<unsigned>(parse_number(text, least, most));
  });
}

/// Declares each command, from sets of options that several share.
class Grammar {
 public:
  Grammar(Parser& parser, Options& options, Command& chosen)
      : parser_(parser), options_(options), chosen_(chosen) {}

  void declare() {
    info();
    validate();
    hash();
    map();
    generators();
    msm();
    encode();
    decode();
    convert();
    keygen();
    ternary();
    generate();
    bench();
    demo();
  }

 private:
  void info() {
    start("info", run_info, "Show the back ends, devices and groups", {"info --json"});
    common();
  }

  void validate() {
    start("validate", run_validate, "List the points that are malformed or outside the subgroup",
          {"validate trusted_setup.txt", "validate circuit.zkey --json",
           "validate srs.bin --format gnark-srs --group bn254-g1"});
    file("Points");
    point_input();
    common();
  }

  void hash() {
    start("hash", run_hash, "Hash messages to points (by default, RFC 9380)",
          {"hash messages.txt --dst MY-APP-V01",
           "hash digests.hex --input hex --dst MY-APP-V01 --group bls12-381-g2"});
    messages(Need::required);
    hashing();
    made_points();
    common();
  }

  void map() {
    start("map", run_map, "Map field elements to points, clearing the cofactor",
          {"map elements.hex --to-encoding evm"});
    file("Big-endian field elements, c0 before c1");
    map_name();
    record_format("--format", options_.input.file.format);
    made_points();
    common();
  }

  void generators() {
    start("generators", run_generators, "Hash 0, 1, ... (as 8 big-endian bytes) to points",
          {"generators --count 256 --dst MY-APP-V01-PEDERSEN"});
    count("points");
    hashing();
    made_points();
    common();
  }

  void msm() {
    start("msm", run_msm, "Sum scalars times points",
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
    start("encode", run_encode, "Turn points into uniform-looking strings (Elligator)",
          {"encode points.hex -o strings.bin --binary"});
    file("Points");
    scheme("squared");
    vouchable_point_input();
    item_output();
    common();
  }

  void decode() {
    start("decode", run_decode, "Turn strings back into points", {"decode strings.bin"});
    file("Strings");
    scheme("squared");
    record_format("--format", options_.input.file.format);
    made_points();
    common();
  }

  void convert() {
    start("convert", run_convert, "Validate points, then write them in another encoding",
          {"convert points.hex --to-encoding evm",
           "convert powers.ptau --section tau_g1 --to-uncompressed --binary -o tau.bin"});
    file("Points");
    vouchable_point_input();
    point_output("", "");
    common();
  }

  void keygen() {
    start("keygen", run_keygen, "Make key pairs, with a uniform string for each public key",
          {"keygen --group curve25519 --count 1000 -o keys.txt",
           "keygen --group gls254 --count 1 --json"});
    count("key pairs");
    scheme("elligator2 on curve25519, squared-ct on gls254");
    item_output();
    common();
  }

  void ternary() {
    start("ternary", run_ternary, "Short signatures on the broken ternary curves: for study only",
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
    start("generate", run_generate, "Make test data, whose discrete logarithms are no secret",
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
    start("bench", run_bench, "Time operations, and check their results",
          {"bench", "bench msm --log2n 20 --threads 1 --json",
           "bench msm --log2n 12 --batch 128 --precompute 64M"});
    Names names;
    for (const Operation& operation : bench_operations()) names.push_back(operation.name);
    parser_.value("OP", "", join(names, ", ") + "; default: all",
                  into(options_.bench.operation, [names](std::string_view text) {
                    return names[parse_choice(text, names)];
                  }));
    log2n("16, or 14 with no OP");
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
    common();
  }

  void demo() {
    start("demo", run_demo, "Run the whole pipeline on data that it makes",
          {"demo", "demo --backend scalar --log2n 10"});
    log2n("14 for G1 and 12 for G2");
    common();
  }

  void start(const std::string& name, Command run, const std::string& description,
             const Names& examples) {
    parser_.command(name, description, "  pointmill " + join(examples, "\n  pointmill "),
                    [&chosen = chosen_, run] { chosen = run; });
  }

  template <class Value>
  void flag(const std::string& names, const std::string& help, Value& target, Value value) {
    parser_.flag(names, help, [&target, value] { target = value; });
  }

  /// `names` are in the order of the enumerators.
  template <class Enum>
  void choice(const std::string& option, const Names& names, const std::string& help, Enum& target,
              Need need = Need::optional) {
    const auto parse = [names](std::string_view text) {
      return static_cast<Enum>(parse_choice(text, names));
    };
    parser_.value(option, join(names, "|"), help, into(target, parse), need);
  }

  void file(const std::string& content, Need need = Need::required) {
    parser_.value("FILE", "", content + "; - is standard input", text_into(options_.input.path),
                  need);
  }

  void messages(Need need) {
    file("Messages, one a line", need);
    choice("--input", {"lines", "hex"}, "A line is the message (default), or spells it in hex",
           options_.hashing.messages);
  }

  void record_format(const std::string& option, FileFormat& target) {
    parser_.value(option, "raw|hex", "Where the content does not tell",
                  into(target, [](std::string_view text) {
                    parse_choice(text, {"auto", "raw", "hex"});
                    return parse_file_format(text);
                  }));
  }

  void count(const std::string& what) {
    parser_.value("--count", "N", "How many " + what, count_into(options_.count), Need::required);
  }

  void log2n(const std::string& fallback) {
    parser_.value("--log2n", "K", "Work on 2^K items. Default: " + fallback,
                  small_number_into(options_.bench.log2n, 0, 30));
  }

  void map_name() {
    parser_.value("--map", "NAME",
                  "sswu, svdw, sswu-paper, svdw-paper, sswu-arkworks or elligator2; for messages "
                  "also the variable-time check, map2group and map3group. info lists each group's, "
                  "the default first",
                  into(options_.hashing.map, parse_map));
  }

  void scheme(const std::string& fallback) {
    parser_.value("--scheme", "NAME", "squared, elligator2 or squared-ct. Default: " + fallback,
                  into(options_.scheme, parse_scheme));
  }

  void hash_function() {
    parser_.value("--construction", "NAME",
                  "ro (hash_to_curve; default), nu (encode_to_curve) or one-time-pad",
                  into(options_.hashing.construction, parse_construction));
    map_name();
  }

  void hashing() {
    parser_.value("--dst", "TEXT", "The domain separation tag", text_into(options_.hashing.dst),
                  Need::required);
    hash_function();
  }

  void sums() {
    parser_.value("--batch", "K", "K sums, from K equal vectors of scalars",
                  count_into(options_.msm.batch, 1));
    parser_.value("--window-bits", "C", "Override the planned window; 1 to 24",
                  small_number_into(options_.msm.window_bits, 0, 24));
  }

  void test_data() {
    parser_.value("--distribution", "NAME",
                  "Of the scalars: " + join(distribution_names, ", ") + ". Default: uniform",
                  into(options_.test_data.distribution, [](std::string_view text) {
                    return static_cast<Distribution>(
                        parse_choice(text, {distribution_names.begin(), distribution_names.end()}));
                  }));
    parser_.value("--seed", "N", "The same seed gives the same data. Default: 0",
                  count_into(options_.test_data.seed));
  }

  void subgroup_test() {
    Checks& checks = options_.input.checks;
    parser_.heading("VALIDATION");
    parser_.value("--method", "NAME", "The subgroup test: auto (default), bucket, tate or exact",
                  into(checks.method, parse_method));
    parser_.value("--soundness-bits", "B", "Miss a bad point at most once in 2^B. Default: 128",
                  small_number_into(checks.soundness_bits, 1, max_soundness_bits));
  }

  void point_input() {
    PointFileOptions& reading = options_.input.file;
    parser_.heading("INPUT");
    parser_.value("--encoding", "NAME", encoding_help, into(reading.encoding, parse_encoding));
    flag("--uncompressed", "Both coordinates, where the flag bits cannot tell",
         reading.uncompressed, true);
    parser_.value("--format", "NAME",
                  "Where the content does not tell: raw, hex, gnark-slice, gnark-srs, arkworks-vec",
                  into(reading.format, parse_file_format));
    parser_.value("--section", "NAME", "One list of a container", text_into(reading.section));
    subgroup_test();
    flag("--reject-infinity", "Count infinity as invalid everywhere",
         options_.input.checks.reject_infinity, true);
  }

  void vouchable_point_input() {
    point_input();
    flag("--no-validate", "Skip the subgroup test: you vouch for the points",
         options_.input.membership, Membership::vouched_unchecked);
  }

  void item_output() {
    parser_.heading("OUTPUT");
    parser_.value("-o,--output", "FILE", "Default: standard output",
                  text_into(options_.output.path));
    flag("--binary", "Raw bytes instead of hex lines", options_.output.binary, true);
  }

  void point_output(const std::string& encoding_alias, const std::string& form_alias) {
    PointFormat& format = options_.output.format;
    item_output();
    parser_.value("--to-encoding" + encoding_alias, "NAME", encoding_help,
                  into(format.encoding, parse_encoding));
    flag("--to-uncompressed" + form_alias, "Write both coordinates", format.form,
         Form::uncompressed);
  }

  /// A command that reads no points has only its output for these to describe.
  void made_points() { point_output(",--encoding", ",--uncompressed"); }

  void common() {
    EngineOptions& engine = options_.engine;
    parser_.heading("COMMON");
    parser_.value("--group", "NAME",
                  "Default: bls12-381-g1, or a container's own. info lists them. The ternary "
                  "curves are broken: for study only",
                  into(options_.group, parse_group));
    parser_.value("--backend", "NAME", "auto (default), cuda, cpu or scalar",
                  into(engine.backend, parse_backend));
    parser_.value("--threads", "N", "Default: one for each core",
                  small_number_into(engine.threads, 0, 4096));
    parser_.value("--devices", "LIST", "CUDA devices, such as 0,1. Default: all",
                  into(engine.devices, parse_devices));
    parser_.value("--memory-limit", "BYTES", "Working memory to plan for, such as 512M",
                  into(engine.memory_limit, parse_size));
    flag("--json", "Print one JSON object", options_.json, true);
    flag("-q,--quiet", "No progress bar", options_.quiet, true);
  }

  static constexpr const char* encoding_help =
      "zcash, gnark, arkworks, evm, snarkjs, montgomery, montgomery-flagged, sec1, native or "
      "ternary-compressed. info lists each group's, the default first";

  Parser& parser_;
  Options& options_;
  Command& chosen_;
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
  Grammar(parser, options, chosen).declare();
  try {
    parser.parse(arguments);
  } catch (const Error&) {
    options.json = std::ranges::count(arguments, "--json") != 0;
    throw;
  }
  return chosen;
}

}  // namespace pointmill::cli
