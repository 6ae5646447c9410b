// The lists of values that `bench` sweeps over, from their text. A repeated value counts once, and
// anything malformed is a usage error.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "pointmill/options.hpp"

namespace pointmill::cli {

/// Numbers from `least` to `most`, and ranges that include both ends: "1,2", "10:16", "10:20:2".
std::vector<std::uint64_t> parse_numbers(std::string_view text, std::uint64_t least,
                                         std::uint64_t most);

// These take names with commas between them, or "all".
std::vector<std::string_view> parse_operations(std::string_view text);
std::vector<Backend> parse_backends(std::string_view text);
std::vector<Group> parse_groups(std::string_view text);
std::vector<Distribution> parse_distributions(std::string_view text);

std::vector<std::string_view> operation_names();

/// Those that this build can run on this machine, each under its own name, the widest first.
std::vector<Backend> present_backends();

}  // namespace pointmill::cli
