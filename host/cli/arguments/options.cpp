#include "host/cli/arguments/options.hpp"

namespace pointmill::cli {
namespace {

constexpr const char* encoding_help =
    "zcash, gnark, arkworks, evm, snarkjs, sec1 and others: info lists each group's, the default "
    "first";

std::vector<std::string_view> point_formats() {
  std::vector names(file_format_names().begin(), file_format_names().end());
  std::erase(names, to_string(FileFormat::decimal));
  return names;
}

}  // namespace

void heading(CLI::App& app, const std::string& text) { app.option_defaults()->group(text); }

CLI::Option* add_value(CLI::App& app, const std::string& names, const std::string& placeholder,
                       const std::string& help,
                       const std::function<void(const std::string&)>& take) {
  const auto labelled = [label = names.substr(0, names.find(',')), take](const std::string& text) {
    try {
      take(text);
    } catch (const Error& error) {
      throw Error(error.kind(), concat(label, ": ", error.what()));
    }
  };
  return app.add_option_function<std::string>(names, labelled, help)->type_name(placeholder);
}

CLI::Option* add_text(CLI::App& app, const std::string& names, const std::string& placeholder,
                      const std::string& help, std::string& target) {
  return app.add_option(names, target, help)->type_name(placeholder);
}

void add_count(CLI::App& app, const std::string& noun, std::uint64_t& count) {
  add_number(app, "--count", "N", "How many " + noun, count)->required();
}

void add_map(CLI::App& app, Map& map) {
  add_parsed(app, "--map", "NAME",
             "sswu, svdw, sswu-paper, svdw-paper, sswu-arkworks or elligator2; for messages also "
             "the variable-time check, map2group and map3group. info lists each group's, the "
             "default first",
             map, parse_map);
}

void add_seed(CLI::App& app, std::uint64_t& seed) {
  add_number(app, "--seed", "N", "The same seed gives the same data. Default: 0", seed);
}

void add_sums(CLI::App& app, SumOptions& sums) {
  add_number(app, "--batch", "K", "K results, from K equal vectors of scalars", sums.batch,
             std::uint64_t{1});
  add_number(app, "--window-bits", "C", "An MSM's window, up to 24. Default: 0, which plans it",
             sums.window_bits, 0U, 24U);
}

void add_message_reading(CLI::App& app, MessageFileOptions& reading) {
  add_choice<MessageFormat>(
      app, "--input", "A message is a line, a line's hex, or the whole file", reading.format,
      {{"lines", MessageFormat::lines}, {"hex", MessageFormat::hex}, {"raw", MessageFormat::raw}});
  add_number(app, "--message-size", "N", "Under --input raw, each N bytes are a message",
             reading.message_size, std::size_t{1});
}

void add_record_format(CLI::App& app, FileFormat& format) {
  add_choice<FileFormat>(
      app, "--format", "Where the content does not tell", format,
      {{"auto", FileFormat::automatic}, {"raw", FileFormat::raw}, {"hex", FileFormat::hex}});
}

void add_point_reading(CLI::App& app, PointFileOptions& reading) {
  heading(app, "INPUT");
  add_group(app, reading.group, "a container's own, or bls12-381-g1");
  add_parsed(app, "--encoding", "NAME", encoding_help, reading.encoding, parse_encoding);
  add_switch(app, "--uncompressed", "Both coordinates, where the flag bits cannot tell",
             reading.uncompressed);
  add_parsed(app, "--format", "NAME",
             "Where the content does not tell: " + join(point_formats(), ", "), reading.format,
             parse_file_format);
  add_text(app, "--section", "NAME", "One list of a container", reading.section);
  add_text(app, "--column", "NAME", "The CSV column or JSON member that holds the points",
           reading.column);
}

void add_scalar_reading(CLI::App& app, ScalarFileOptions& reading) {
  add_choice<ScalarEncoding>(
      app, "--scalar-endian", "Default: big, unless only little fits", reading.encoding,
      {{"big", ScalarEncoding::big_endian}, {"little", ScalarEncoding::little_endian}});
  add_choice<FileFormat>(app, "--scalar-format", "Where the content does not tell", reading.format,
                         {{"auto", FileFormat::automatic},
                          {"raw", FileFormat::raw},
                          {"hex", FileFormat::hex},
                          {"decimal", FileFormat::decimal}});
  add_switch(app, "--strict-scalars", "Refuse scalars of r and above instead of reducing them",
             reading.strict);
}

void add_subgroup_test(CLI::App& app, Checks& checks) {
  heading(app, "VALIDATION");
  add_parsed(app, "--method", "NAME", "The subgroup test: auto (default), bucket, tate or exact",
             checks.method, parse_method);
  add_number(app, "--soundness-bits", "B", "Miss a fault at most once in 2^B. Default: 128",
             checks.soundness_bits, 1U, max_soundness_bits);
}

void add_checks(CLI::App& app, Checks& checks, PointFileOptions& reading) {
  add_subgroup_test(app, checks);
  CLI::Option* allow =
      add_switch(app, "--allow-infinity", "Accept infinity everywhere, and a tail of zeros",
                 reading.allow_infinity);
  add_switch(app, "--reject-infinity", "Count infinity as invalid everywhere",
             checks.reject_infinity)
      ->excludes(allow);
  add_switch(app, "--reject-duplicates", "Count a point as invalid if an earlier one is the same",
             checks.reject_duplicates);
}

void add_point_writing(CLI::App& app, PointFormat& format, ReadsPoints reads) {
  const bool has_aliases = reads == ReadsPoints::no;
  heading(app, "OUTPUT");
  add_parsed(app, concat("--to-encoding", has_aliases ? ",--encoding" : ""), "NAME", encoding_help,
             format.encoding, parse_encoding);
  add_switch(app, concat("--to-uncompressed", has_aliases ? ",--uncompressed" : ""),
             "Write both coordinates", format.form, Form::uncompressed);
}

void add_common_options(CLI::App& app, CommonOptions& common) {
  EngineOptions& engine = common.engine;
  heading(app, "COMMON");
  if (app.get_option_no_throw("--backend") == nullptr) {
    add_parsed(app, "--backend", "NAME", "auto (default), cuda, cpu, ifma, avx2 or scalar",
               engine.backend, parse_backend);
  }
  if (app.get_option_no_throw("--threads") == nullptr) {
    add_number(app, "--threads", "N", "Default: one for each core", engine.threads, 0U, 4096U);
  }
  add_parsed(app, "--devices", "LIST", "CUDA devices, such as 0,1. Default: all", engine.devices,
             parse_devices);
  add_parsed(app, "--memory-limit", "BYTES", "Working memory to plan for, such as 512M",
             engine.memory_limit, parse_size);
  add_text(app, "--trace", "FILE", "Write a timeline of the work, which Perfetto opens",
           common.trace);
  add_switch(app, "--json", "Print one JSON object", common.json);
  add_switch(app, "-q,--quiet", "No progress bar", common.quiet);
}

}  // namespace pointmill::cli
