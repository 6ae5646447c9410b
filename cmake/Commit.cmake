# Run at build time, with SOURCE, GIT and OUTPUT set: writes the definition of cli::commit().
# OUTPUT keeps its date if it would not change.
set(commit "")
if(GIT AND EXISTS "${SOURCE}/.git")
  execute_process(COMMAND "${GIT}" -C "${SOURCE}" rev-parse --verify --quiet HEAD
    OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  execute_process(COMMAND "${GIT}" -C "${SOURCE}" --no-optional-locks status --porcelain -uno
    OUTPUT_VARIABLE changes ERROR_QUIET)
  if(NOT commit STREQUAL "" AND NOT changes STREQUAL "")
    string(APPEND commit -dirty)
  endif()
endif()

file(CONFIGURE OUTPUT "${OUTPUT}" @ONLY CONTENT [[
// Written by cmake/Commit.cmake.
#include "host/cli/bench/provenance.hpp"

std::string_view pointmill::cli::commit() { return "@commit@"; }
]])
