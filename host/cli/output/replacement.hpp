// A file that takes another's place in one step, or not at all.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "host/cli/output/printing.hpp"
#include "host/os/descriptor.hpp"

namespace pointmill::cli {

/// Only its owner may read a file of secrets.
enum class Content : std::uint8_t { ordinary, secret };

/// Lies beside its target. Where the file system allows, it has no name until it is finished, so
/// that not even SIGKILL leaves it behind. With a name, it is in the care of file_journal.hpp.
class Replacement {
 public:
  /// `target` is a regular file or does not exist. `name` is for messages.
  Replacement(std::filesystem::path target, std::string_view name, Content content);

  void write(std::string_view bytes) const { write_to(file_.number(), name_, bytes); }
  /// Does all that can fail for lack of space, and takes on the owner of the target and, unless
  /// it is secret, the mode.
  void finish();
  /// Follows `finish`.
  void commit();

 private:
  std::filesystem::path target_;
  std::string name_;
  std::string path_;
  Content content_;
  os::Descriptor file_;
  bool named_ = false;
  bool may_replace_ = true;
};

}  // namespace pointmill::cli
