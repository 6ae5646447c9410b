// Where a measurement comes from, beyond what `system_info` says.
#pragma once

#include <string>
#include <string_view>

namespace pointmill::cli {

/// The commit that was built, with "-dirty" if tracked files differed from it. Empty if the source
/// was no git checkout. cmake/Commit.cmake writes the definition.
std::string_view commit();

/// The processor's model, or else its architecture.
std::string processor_name();

}  // namespace pointmill::cli
