// The options that several commands share, and where their values are stored.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "host/cli/options.hpp"
#include "host/cli/parser.hpp"
#include "host/cli/text.hpp"
#include "host/cli/values.hpp"
#include "pointmill/error.hpp"

namespace pointmill::cli {

using Need = Parser::Need;
using Names = std::vector<std::string_view>;

/// Stores what `parse` makes of the value.
template <class Target, class Parse>
Parser::Setter into(Target& target, const Parse& parse) {
  return [&target, parse = std::decay_t<Parse>(parse)](const std::string& text) {
    target = parse(text);
  };
}

inline Parser::Setter text_into(std::string& target) {
  return [&target](const std::string& text) {
    if (text.empty()) throw Error(ErrorKind::usage, "the value must not be empty");
    target = text;
  };
}

inline Parser::Setter count_into(std::uint64_t& target, std::uint64_t least = 0) {
  return into(target, [least](std::string_view text) { return parse_number(text, least); });
}

template <class Target>
Parser::Setter small_number_into(Target& target, unsigned least, unsigned most) {
  return into(target, [=](std::string_view text) {
    return static_cast<unsigned>(parse_number(text, least, most));
  });
}

/// Each function adds options to the parser's current command.
class OptionSets {
 protected:
  OptionSets(Parser& parser, Options& options) : parser_(parser), options_(options) {}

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
    parser_.value("--trace", "FILE", "Write a timeline of the work, which Perfetto opens",
                  text_into(options_.trace_path));
    flag("--json", "Print one JSON object", options_.json, true);
    flag("-q,--quiet", "No progress bar", options_.quiet, true);
  }

  static constexpr const char* encoding_help =
      "zcash, gnark, arkworks, evm, snarkjs, montgomery, montgomery-flagged, sec1, pasta, native "
      "or "
      "ternary-compressed. info lists each group's, the default first";

  Parser& parser_;
  Options& options_;
};

}  // namespace pointmill::cli
