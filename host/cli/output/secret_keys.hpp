// Recognises what `keygen` wrote, so that no other command replaces it by a slip.
#pragma once

#include <string>

namespace pointmill::cli {

/// Whether the regular file starts with a key pair: as a line, in JSON, or in binary.
bool holds_secret_keys(const std::string& path);

}  // namespace pointmill::cli
