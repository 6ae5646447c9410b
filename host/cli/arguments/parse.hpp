// From the program's arguments to a command that is ready to run.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "host/cli/commands/command.hpp"

namespace pointmill::cli {

/// Options may stand anywhere, and of repeats the last wins. Returns null after printing the help
/// or the version. Throws a usage error.
std::unique_ptr<Command> parse_arguments(const std::vector<std::string>& arguments,
                                         CommonOptions& common);

}  // namespace pointmill::cli
