#include "host/cli/output/file_guards.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>
#include <vector>

#include "host/cli/output/secret_keys.hpp"
#include "host/cli/output/text.hpp"
#include "pointmill/error.hpp"

namespace pointmill::cli {
namespace {

using Role = NamedFile::Role;

struct Identity {
  dev_t device = 0;
  ino_t inode = 0;
  mode_t mode = 0;
  std::string name;  ///< Of a file that does not exist yet. The rest is then its folder's.

  friend bool operator==(const Identity&, const Identity&) = default;
};

/// "-" stands for `stream`.
Identity identify(const std::string& path, int stream) {
  struct stat file{};
  std::string name;
  if ((path == "-" ? ::fstat(stream, &file) : ::stat(path.c_str(), &file)) != 0) {
    const std::filesystem::path target =
        stream == STDIN_FILENO ? path : follow_links(path).string();
    const bool has_folder = ::stat((target.parent_path() / ".").c_str(), &file) == 0;
    name = has_folder ? target.filename() : target;
  }
  return {file.st_dev, file.st_ino, file.st_mode, name};
}

[[noreturn]] void refuse_files(const std::string& problem) {
  throw Error(ErrorKind::usage, problem);
}

void guard_stream(const NamedFile& first, const NamedFile& second) {
  const Identity file = identify(*first.path, STDIN_FILENO);
  if ((*first.path == "-" && *second.path == "-") ||
      (S_ISFIFO(file.mode) && file == identify(*second.path, STDIN_FILENO))) {
    refuse_files(concat(first.option, " and ", second.option,
                        " cannot both be standard input, or one pipe"));
  }
}

void guard_secrets(const NamedFile& output) {
  const std::string& path = *output.path;
  if (!replaces_file(path)) return;
  const std::string_view remedy = output.role == Role::trace
                                      ? "; choose another name"
                                      : "; choose another name, or add --force to replace it";
  if (holds_secret_keys(path)) refuse_files(concat(path, " exists, and holds secret keys", remedy));
  std::error_code error;
  if (output.content == Content::secret && !std::filesystem::is_empty(path, error)) {
    refuse_files(concat(path, " exists, and may hold secret keys", remedy));
  }
}

}  // namespace

bool same_file(const std::string& first, const std::string& second) {
  if (first == "-" && second == "-") return true;
  const Identity file = identify(first, STDOUT_FILENO);
  return file == identify(second, STDOUT_FILENO) && file != identify("/dev/null", STDOUT_FILENO);
}

void guard_input(const NamedFile& input, const NamedFile& output) {
  const Identity file = identify(*input.path, STDIN_FILENO);
  // What is written to a terminal or a socket is not read back from it.
  const bool keeps_data = S_ISREG(file.mode) || S_ISBLK(file.mode) || S_ISFIFO(file.mode);
  if (!keeps_data || file != identify(*output.path, STDOUT_FILENO)) return;
  const std::string name = input_name(*input.path);
  if (output.role == Role::trace) {
    refuse_files(concat("--trace needs a file of its own, but is the same as ", name));
  }
  refuse_files(concat(*output.path == "-" ? "standard output" : output.option, " and ",
                      input.option, " are the same file, and ", name,
                      " could not be restored from the output; choose another name",
                      *output.path == "-" ? "" : ", or add --force"));
}

void guard_files(std::span<const NamedFile> files, bool json, bool force) {
  const std::string dash = "-";
  const NamedFile standard_output{"standard output", &dash, Role::output};
  std::vector<NamedFile> inputs;
  std::vector<NamedFile> outputs;
  for (const NamedFile& file : files) {
    if (!file.path->empty()) (file.role == Role::input ? inputs : outputs).push_back(file);
  }
  const auto keep_apart = [](const NamedFile& output, const NamedFile& other) {
    if (!same_file(*output.path, *other.path)) return;
    refuse_files(
        concat(output.option, " needs a file of its own, but is the same as ", other.option));
  };

  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (!can_reopen(*inputs[i].path)) {
      for (std::size_t k = 0; k < i; ++k) guard_stream(inputs[k], inputs[i]);
    }
    if (!force) guard_input(inputs[i], standard_output);
  }
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    const NamedFile& output = outputs[i];
    for (std::size_t k = 0; k < i; ++k) keep_apart(output, outputs[k]);
    if (output.role == Role::trace || (output.role == Role::output && json)) {
      keep_apart(output, standard_output);
    }
    if (force && output.role != Role::trace) continue;
    if (output.role != Role::items_in_place || !replaces_file(*output.path)) {
      for (const NamedFile& input : inputs) guard_input(input, output);
    }
    guard_secrets(output);
  }
}

bool can_reopen(const std::string& path) {
  std::error_code error;
  return path != "-" && std::filesystem::is_regular_file(path, error);
}

}  // namespace pointmill::cli
