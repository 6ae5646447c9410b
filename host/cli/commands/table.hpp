// The commands. To add one, write its file, declare it here and give it a row in table.cpp.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "host/cli/commands/command.hpp"

namespace pointmill::cli {

using Declare = std::unique_ptr<Command>(CLI::App& app);

Declare declare_bench, declare_convert, declare_decode, declare_demo, declare_encode;
Declare declare_generate, declare_generators, declare_hash, declare_info, declare_keygen;
Declare declare_map, declare_msm, declare_validate;
Declare declare_commit, declare_ntt, declare_prove, declare_verify_proof, declare_verify_signatures;
Declare declare_ternary_keygen, declare_ternary_sign, declare_ternary_verify;

struct CommandRow {
  std::string_view name;  ///< Two words for one of a family, which follows the family's own row.
  std::string_view description;
  Declare* declare = nullptr;  ///< Null for a family.
};

/// In the order of the help.
std::span<const CommandRow> command_table();

}  // namespace pointmill::cli
