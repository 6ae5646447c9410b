#include "host/cli/parser.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <set>
#include <sstream>
#include <utility>

#include "host/cli/descriptor.hpp"
#include "host/cli/text.hpp"
#include "host/cli/values.hpp"
#include "pointmill/error.hpp"

namespace pointmill::cli {
namespace {

/// CLI11 reads meaning into values such as "[[aabb]]", "{}" and "++", which would change a DST or a
/// file's name. So each value passes through it behind this character.
constexpr char verbatim = '\x01';

struct Words {
  std::string command;
  std::vector<std::string> rest;
};

Words split_off_command(const std::vector<std::string>& arguments,
                        const std::set<std::string>& options_with_values) {
  Words words;
  bool value_is_next = false;
  bool options_ended = false;
  for (const std::string& word : arguments) {
    const std::string name = word.substr(0, word.find('='));
    const bool is_option = !options_ended && word.size() > 1 && word.front() == '-';
    if (std::exchange(value_is_next, false) || (!is_option && !words.command.empty())) {
      words.rest.push_back(verbatim + word);
    } else if (!is_option && word == "help") {
      words.rest.emplace_back("--help");
    } else if (!is_option) {
      words.command = word;
    } else if (word == "--") {
      options_ended = true;
    } else if (options_with_values.contains(name)) {
      words.rest.push_back(name);
      value_is_next = name == word;
      if (!value_is_next) words.rest.push_back(verbatim + word.substr(name.size() + 1));
    } else {
      words.rest.push_back(word);
    }
  }
  return words;
}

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

}  // namespace

struct Parser::State {
  CLI::App app;
  CLI::App* command = nullptr;
  std::string heading;
  std::vector<std::string_view> command_names;
  std::set<std::string> options_with_values;
};

Parser::Parser(const std::string& description, const std::string& footer)
    : state_(std::make_unique<State>()) {
  CLI::App& app = state_->app;
  app.name("pointmill")->description(description)->footer(footer);
  app.formatter(std::make_shared<HelpFormatter>());
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.option_defaults()->take_last();
  app.set_help_flag("-h,--help", "Print this help");
  app.set_version_flag("--version", concat("pointmill ", version()), "Print the version");
  app.require_subcommand(1);
}

Parser::~Parser() = default;

void Parser::command(const std::string& name, const std::string& description,
                     const std::string& examples, std::function<void()> chosen) {
  state_->command = state_->app.add_subcommand(name, description);
  state_->command->group("COMMANDS")->footer("EXAMPLES:\n" + examples)->callback(std::move(chosen));
  state_->command_names.emplace_back(state_->command->get_name());
  state_->heading = "OPTIONS";
}

void Parser::heading(const std::string& text) { state_->heading = text; }

void Parser::value(const std::string& names, const std::string& placeholder,
                   const std::string& help, Setter set, Need need) {
  const auto take = [label = names.substr(0, names.find(',')),
                     set = std::move(set)](const CLI::results_t& values) {
    try {
      set(values.back().substr(values.back().starts_with(verbatim) ? 1 : 0));
    } catch (const Error& error) {
      throw Error(error.kind(), concat(label, ": ", error.what()));
    }
    return true;
  };
  if (CLI::Option* earlier = state_->command->get_option_no_throw(names)) {
    state_->command->remove_option(earlier);
  }
  CLI::Option* option = state_->command->add_option(names, CLI::callback_t(take), help);
  option->type_name(placeholder)->group(state_->heading)->required(need == Need::required);
  for (const std::string& name : CLI::detail::split(names, ',')) {
    state_->options_with_values.insert(name);
  }
}

void Parser::flag(const std::string& names, const std::string& help, std::function<void()> set) {
  state_->command->add_flag_callback(names, std::move(set), help)->group(state_->heading);
}

void Parser::parse(const std::vector<std::string>& arguments) {
  auto [command, words] = split_off_command(arguments, state_->options_with_values);
  if (!command.empty()) {
    try {
      parse_choice(command, state_->command_names);
    } catch (const Error& error) {
      throw Error(error.kind(), concat("the command ", error.what()));
    }
    words.insert(words.begin(), command);
  }
  std::ranges::reverse(words);  // CLI11 takes them from the back.
  try {
    state_->app.parse(words);
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    state_->app.exit(request, text);
    print(text.str());
  } catch (const CLI::ParseError& error) {
    std::string problem = command.empty() ? "name a command: " + join(state_->command_names, ", ")
                                          : std::string(error.what());
    std::erase(problem, verbatim);
    throw Error(ErrorKind::usage,
                concat(problem, "; see pointmill ", command, command.empty() ? "" : " ", "--help"));
  }
}

}  // namespace pointmill::cli
