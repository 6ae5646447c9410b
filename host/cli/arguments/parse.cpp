#include "host/cli/arguments/parse.hpp"

#include <algorithm>
#include <map>
#include <sstream>
#include <utility>

#include "host/cli/commands/table.hpp"
#include "host/cli/output/printing.hpp"

namespace pointmill::cli {
namespace {

/// CLI11 reads meaning into values such as "[[aabb]]" and "++", which would change a DST or a
/// file's name. So each value passes through it behind this character.
constexpr char verbatim = '\x01';

constexpr const char* overview =
    "EXAMPLES:\n"
    "  pointmill demo\n"
    "  pointmill validate trusted_setup.txt\n"
    "  pointmill msm --help\n\n"
    "EXIT CODES:\n"
    "  0  done; every check holds\n"
    "  1  a point, a signature, a proof or a file's structure is invalid\n"
    "  2  wrong usage, or a file that cannot be read as what it claims to be\n"
    "  3  a device, memory or output failure";

/// Leaves the examples' lines as they are written.
class HelpFormatter : public CLI::Formatter {
 public:
  std::string make_footer(const CLI::App* /*app*/) const override { return ""; }
  std::string make_help(const CLI::App* app, std::string name,
                        CLI::AppFormatMode mode) const override {
    std::string help = CLI::Formatter::make_help(app, std::move(name), mode);
    help.erase(help.find_last_not_of(" \n") + 1);
    return concat(help, "\n\n", app->get_footer(), "\n");
  }
};

std::string unmarked(std::string value) {
  if (value.starts_with(verbatim)) value.erase(0, 1);
  if (value.empty()) throw CLI::ValidationError("the value must not be empty");
  return value;
}

std::vector<CLI::App*> subcommands(CLI::App& app) {
  return app.get_subcommands([](CLI::App*) { return true; });
}

bool takes_value(CLI::App& app, const std::string& name) {
  const CLI::Option* option = app.get_option_no_throw(name);
  if (option != nullptr) return option->get_expected_min() > 0;
  return std::ranges::any_of(subcommands(app),
                             [&](CLI::App* command) { return takes_value(*command, name); });
}

CLI::App& subcommand_named(CLI::App& app, const std::string& word) {
  const auto commands = subcommands(app);
  std::vector<std::string_view> names;
  names.reserve(commands.size());
  for (const CLI::App* command : commands) names.emplace_back(command->get_name());
  if (word.empty()) throw Error(ErrorKind::usage, "name a command: " + join(names, ", "));
  try {
    return *commands[parse_choice(word, names)];
  } catch (const Error& error) {
    throw Error(error.kind(), concat("the command ", error.what()));
  }
}

/// The arguments, with the command's name apart and each value marked.
struct Arranged {
  CLI::App* command;
  std::vector<std::string> name;
  std::vector<std::string> rest;
};

Arranged arrange(CLI::App& program, const std::vector<std::string>& arguments) {
  Arranged words{.command = &program};
  bool value_is_next = false;
  bool options_ended = false;
  for (const std::string& word : arguments) {
    const std::string name = word.substr(0, word.find('='));
    const bool is_option = !options_ended && word.size() > 1 && word.front() == '-';
    if (std::exchange(value_is_next, false) ||
        (!is_option && subcommands(*words.command).empty())) {
      words.rest.push_back(verbatim + word);
    } else if (!is_option && word == "help") {
      words.rest.emplace_back("--help");
    } else if (!is_option) {
      words.command = &subcommand_named(*words.command, word);
      words.name.push_back(word);
    } else if (word == "--") {
      options_ended = true;
    } else if (takes_value(*words.command, name)) {
      words.rest.push_back(name);
      value_is_next = name == word;
      if (!value_is_next) words.rest.push_back(verbatim + word.substr(name.size() + 1));
    } else {
      words.rest.push_back(word);
    }
  }
  return words;
}

using Commands = std::map<const CLI::App*, std::unique_ptr<Command>>;

/// Declaring them all takes as long as starting a process, so one that is named stands alone.
Commands declare_commands(CLI::App& program, std::string_view first_word, CommonOptions& common) {
  const auto is_named = [&](const CommandRow& row) {
    return row.name.substr(0, row.name.find(' ')) == first_word;
  };
  const bool any_is_named = std::ranges::any_of(command_table(), is_named);
  Commands commands;
  CLI::App* family = nullptr;
  for (const CommandRow& row : command_table()) {
    if (any_is_named && !is_named(row)) continue;
    const std::size_t space = row.name.find(' ');
    const bool in_family = space != std::string_view::npos;
    CLI::App* app = (in_family ? family : &program)
                        ->add_subcommand(std::string(row.name.substr(in_family ? space + 1 : 0)),
                                         std::string(row.description))
                        ->group("COMMANDS");
    if (row.declare == nullptr) {
      family = app->require_subcommand(1)->footer("Each command has a --help of its own.");
      continue;
    }
    commands[app] = row.declare(*app);
    add_common_options(*app, common);
    for (CLI::Option* option : app->get_options()) {
      if (option->get_expected_min() > 0) option->transform(unmarked);
    }
  }
  return commands;
}

}  // namespace

std::unique_ptr<Command> parse_arguments(const std::vector<std::string>& arguments,
                                         CommonOptions& common) {
  CLI::App program("Checks, proves, hashes, encodes and sums on elliptic curves, in batches.",
                   "pointmill");
  program.footer(overview)->formatter(std::make_shared<HelpFormatter>());
  program.get_formatter()->label("SUBCOMMAND", "COMMAND");
  program.option_defaults()->take_last();
  program.set_help_flag("-h,--help", "Print this help");
  program.set_version_flag("--version", concat("pointmill ", version()), "Print the version");
  program.require_subcommand(1);
  Commands commands =
      declare_commands(program, arguments.empty() ? std::string_view() : arguments.front(), common);

  const Arranged arranged = arrange(program, arguments);
  // CLI11 takes them from the back.
  std::vector<std::string> words(arranged.rest.rbegin(), arranged.rest.rend());
  words.insert(words.end(), arranged.name.rbegin(), arranged.name.rend());
  try {
    program.parse(words);
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    program.exit(request, text);
    print(text.str());
    return nullptr;
  } catch (const CLI::ParseError& error) {
    if (!commands.contains(arranged.command)) subcommand_named(*arranged.command, "");
    std::string problem = error.what();
    std::erase(problem, verbatim);
    throw Error(ErrorKind::usage,
                concat(problem, "; see pointmill ", join(arranged.name, " "), " --help"));
  }
  return std::move(commands.at(arranged.command));
}

}  // namespace pointmill::cli
