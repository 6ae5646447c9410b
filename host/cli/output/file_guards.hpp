// Keeps a command from destroying data. Files are compared by device and inode, so a link, another
// spelling or a redirection does not hide that two are one.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "host/cli/output/output.hpp"

namespace pointmill::cli {

/// A file that the command line names.
struct NamedFile {
  enum class Role : std::uint8_t {
    input,
    items,           ///< The main output. On standard output, --json takes its items in.
    items_in_place,  ///< The same, and the command decides whether it may replace the input.
    output,
    trace,
  };

  std::string option;       ///< For messages.
  const std::string* path;  ///< Empty if it was not given, and "-" for a standard stream.
  Role role;
  Content content = Content::ordinary;
};

/// Throws a usage error if two outputs would meet, or two inputs share a stream. Unless `force` is
/// set, also if an output would replace an input or secret keys, or secrets any data at all.
void guard_files(std::span<const NamedFile> files, bool json, bool force);

/// Throws a usage error if `output` would replace or change `input`.
void guard_input(const NamedFile& input, const NamedFile& output);

/// Whether an input can be read twice, as a pipe cannot.
bool can_reopen(const std::string& path);

/// Whether two outputs go to the same file, whether or not it exists. The null device is no file.
bool same_file(const std::string& first, const std::string& second);

}  // namespace pointmill::cli
