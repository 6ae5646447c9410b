// What every command is. Its constructor declares its options to CLI11, bound to its own members.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "host/cli/arguments/options.hpp"
#include "host/cli/output/file_guards.hpp"
#include "host/cli/output/items.hpp"
#include "host/cli/session.hpp"

namespace pointmill::cli {

/// In rising order: of several results, the program exits with the highest.
enum class ExitCode : std::uint8_t { done, invalid, bad_input, failure };

ExitCode exit_code(ErrorKind kind);

/// The end of a command's help. Each example follows "pointmill ".
void add_examples(CLI::App& app, std::initializer_list<std::string_view> examples);

class Command {
 public:
  Command() = default;
  Command(const Command&) = delete;
  Command& operator=(const Command&) = delete;
  virtual ~Command() = default;

  /// Refuses a run that would destroy data, before any file is touched.
  void guard_files(const CommonOptions& common);
  /// Prints its own results, and throws `Error` for main to report.
  virtual ExitCode run(Session& session) = 0;

 protected:
  // Every file must be declared through one of these, so that it is guarded. A name without a dash
  // is a positional argument.
  CLI::Option* add_input(CLI::App& app, const std::string& name, const std::string& help,
                         std::string& path);
  CLI::Option* add_inputs(CLI::App& app, const std::string& name, const std::string& help,
                          std::vector<std::string>& paths);
  /// A file for an `Output`. The first output also adds --force.
  CLI::Option* add_output(CLI::App& app, const std::string& name, const std::string& help,
                          std::string& path, Content content = Content::ordinary,
                          NamedFile::Role role = NamedFile::Role::output);
  /// -o and --binary, for an `ItemWriter`.
  void add_items_output(CLI::App& app, ItemOptions& items, Content content = Content::ordinary,
                        NamedFile::Role role = NamedFile::Role::items);

  [[nodiscard]] bool forced() const { return force_; }

 private:
  std::vector<NamedFile> files_;
  bool force_ = false;
};

}  // namespace pointmill::cli
