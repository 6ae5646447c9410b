// A report of `validate` for people.
#pragma once

#include <string>

#include "host/cli/output/findings.hpp"

namespace pointmill::cli {

/// All that follows the verdict's line: the sections, what is wrong, and what was and was not
/// checked. Text from the file is `printable`.
std::string report_text(const Report& report, const Findings& findings);

}  // namespace pointmill::cli
