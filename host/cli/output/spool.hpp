// Bytes held back until it is known that they are wanted.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "host/os/scratch_file.hpp"

namespace pointmill::cli {

/// Keeps a few MiB in memory, and the rest in a nameless file under TMPDIR.
class Spool {
 public:
  /// Makes every spool keep only a small part of this `--memory-limit`; 0 is none.
  static void keep_within(std::uint64_t memory_limit);

  void append(std::string_view bytes);
  /// Hands over all that was appended, in order.
  void replay(const std::function<void(std::string_view)>& receive) const;

 private:
  std::optional<os::ScratchFile> older_;
  std::string newer_;
};

}  // namespace pointmill::cli
