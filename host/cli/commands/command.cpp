#include "host/cli/commands/command.hpp"

namespace pointmill::cli {

ExitCode exit_code(ErrorKind kind) {
  if (kind == ErrorKind::invalid_points || kind == ErrorKind::invalid_witness)
    return ExitCode::invalid;
  if (kind == ErrorKind::usage || kind == ErrorKind::input) return ExitCode::bad_input;
  return ExitCode::failure;
}

void add_examples(CLI::App& app, std::initializer_list<std::string_view> examples) {
  app.footer("EXAMPLES:\n  pointmill " + join(examples, "\n  pointmill "));
}

void Command::guard_files(const CommonOptions& common) {
  files_.push_back({"--trace", &common.trace, NamedFile::Role::trace});
  cli::guard_files(files_, common.json, force_);
}

CLI::Option* Command::add_input(CLI::App& app, const std::string& name, const std::string& help,
                                std::string& path) {
  files_.push_back({name, &path, NamedFile::Role::input});
  return add_text(app, name, name.starts_with('-') ? "FILE" : "", help + "; - is standard input",
                  path);
}

CLI::Option* Command::add_inputs(CLI::App& app, const std::string& name, const std::string& help,
                                 std::vector<std::string>& paths) {
  const auto take = [this, name, &paths](const std::vector<std::string>& given) {
    paths = given;
    for (const std::string& path : paths) files_.push_back({name, &path, NamedFile::Role::input});
  };
  return app
      .add_option_function<std::vector<std::string>>(name, take, help + "; - is standard input")
      ->type_name("")
      ->take_all();
}

CLI::Option* Command::add_output(CLI::App& app, const std::string& name, const std::string& help,
                                 std::string& path, Content content, NamedFile::Role role) {
  files_.push_back({name.substr(0, name.find(',')), &path, role, content});
  CLI::Option* option = add_text(app, name, name.starts_with('-') ? "FILE" : "", help, path);
  if (app.get_option_no_throw("--force") == nullptr) {
    add_switch(app, "--force", "Let the output replace secret keys, or an input", force_);
  }
  return option;
}

void Command::add_items_output(CLI::App& app, ItemOptions& items, Content content,
                               NamedFile::Role role) {
  heading(app, "OUTPUT");
  add_output(app, "-o,--output", "Default: standard output", items.path, content, role);
  add_switch(app, "--binary", "Raw bytes instead of hex lines", items.binary);
}

}  // namespace pointmill::cli
