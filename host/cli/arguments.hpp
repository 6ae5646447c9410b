// From the program's arguments to a command and its options.
#pragma once

#include <string>
#include <vector>

#include "host/cli/commands.hpp"
#include "host/cli/options.hpp"

namespace pointmill::cli {

/// Returns the command to run, or null after printing the help or the version. Throws a usage
/// error, in which case `options.json` still says how to report it.
Command parse_arguments(const std::vector<std::string>& arguments, Options& options);

}  // namespace pointmill::cli
