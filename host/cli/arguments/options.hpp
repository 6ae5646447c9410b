// Options that several commands have. Each function binds them to the library's own struct.
#pragma once

#include <CLI/CLI.hpp>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "host/cli/arguments/values.hpp"
#include "host/cli/output/text.hpp"
#include "host/cli/session.hpp"
#include "pointmill/error.hpp"
#include "pointmill/files.hpp"
#include "pointmill/options.hpp"

namespace pointmill::cli {

/// The heading in the help for the options that follow.
void heading(CLI::App& app, const std::string& text);

/// An option with a value. An `Error` that `take` throws gains the option's name.
CLI::Option* add_value(CLI::App& app, const std::string& names, const std::string& placeholder,
                       const std::string& help,
                       const std::function<void(const std::string&)>& take);

/// Stores what `parse` makes of the value.
template <class Target, class Parse>
CLI::Option* add_parsed(CLI::App& app, const std::string& names, const std::string& placeholder,
                        const std::string& help, Target& target, const Parse& parse) {
  return add_value(app, names, placeholder, help,
                   [&target, read = std::decay_t<Parse>(parse)](const std::string& text) {
                     target = read(text);
                   });
}

CLI::Option* add_text(CLI::App& app, const std::string& names, const std::string& placeholder,
                      const std::string& help, std::string& target);

/// In decimal only: CLI11 would read 010 as 8. `Number` is the type that `target` holds.
template <class Target, class Number = std::uint64_t>
CLI::Option* add_number(CLI::App& app, const std::string& names, const std::string& placeholder,
                        const std::string& help, Target& target, Number least = 0,
                        Number most = std::numeric_limits<Number>::max()) {
  return add_parsed(app, names, placeholder, help, target, [=](std::string_view text) {
    return static_cast<Number>(parse_number(text, least, most));
  });
}

/// One of `choices`, each a name and the value that it stores.
template <class Value, class Target>
CLI::Option* add_choice(CLI::App& app, const std::string& name, const std::string& help,
                        Target& target,
                        const std::vector<std::pair<std::string_view, Value>>& choices) {
  std::vector<std::string_view> names;
  names.reserve(choices.size());
  for (const auto& choice : choices) names.push_back(choice.first);
  return add_parsed(app, name, join(names, "|"), help, target, [=](std::string_view text) {
    return choices[parse_choice(text, names)].second;
  });
}

/// A flag that stores `value`.
template <class Target, class Value = bool>
CLI::Option* add_switch(CLI::App& app, const std::string& names, const std::string& help,
                        Target& target, Value value = true) {
  return app.add_flag_callback(names, [&target, value] { target = value; }, help);
}

/// `target` is a `Group`, or an optional one.
template <class Target>
void add_group(CLI::App& app, Target& target, const std::string& fallback = "bls12-381-g1") {
  add_parsed(app, "--group", "NAME",
             "info lists them. The ternary curves are broken: for study only. Default: " + fallback,
             target, parse_group);
}

template <class Target>
void add_scheme(CLI::App& app, Target& target, const std::string& fallback) {
  add_parsed(
      app, "--scheme", "NAME",
      "squared, squared-ct, elligator2, or ellswift, which implies --group secp256k1. Default: " +
          fallback,
      target, parse_scheme);
}

template <class Target>
void add_construction(CLI::App& app, Target& target, const std::string& fallback) {
  add_parsed(app, "--construction", "NAME",
             "ro (hash_to_curve), nu (encode_to_curve) or one-time-pad. Default: " + fallback,
             target, parse_construction);
}

/// The group that was given, or else the one that a scheme made for one curve implies.
inline std::optional<Group> implied_group(std::optional<Group> given,
                                          std::optional<Scheme> scheme) {
  return !given && scheme == Scheme::ellswift ? Group::secp256k1 : given;
}

void add_count(CLI::App& app, const std::string& noun, std::uint64_t& count);
void add_map(CLI::App& app, Map& map);
void add_seed(CLI::App& app, std::uint64_t& seed);
/// --batch and --window-bits.
void add_sums(CLI::App& app, SumOptions& sums);

/// --input and --message-size.
void add_message_reading(CLI::App& app, MessageFileOptions& reading);
/// --format, for a file of fixed records.
void add_record_format(CLI::App& app, FileFormat& format);
/// How a file of points is read, --group included.
void add_point_reading(CLI::App& app, PointFileOptions& reading);
/// --scalar-endian, --scalar-format and --strict-scalars.
void add_scalar_reading(CLI::App& app, ScalarFileOptions& reading);

/// --method and --soundness-bits.
void add_subgroup_test(CLI::App& app, Checks& checks);
/// Those two, and what else counts as a bad point.
void add_checks(CLI::App& app, Checks& checks, PointFileOptions& reading);

enum class ReadsPoints : std::uint8_t { no, yes };

/// --to-encoding and --to-uncompressed. A command that reads no points also takes them without
/// the "to-".
void add_point_writing(CLI::App& app, PointFormat& format, ReadsPoints reads);

/// The options of every command, less those that this one has declared in its own way.
void add_common_options(CLI::App& app, CommonOptions& common);

}  // namespace pointmill::cli
