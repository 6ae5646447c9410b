// A file that takes another's place in one step, or not at all.
#pragma once

#include <atomic>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "host/cli/descriptor.hpp"

namespace pointmill::cli {

/// Lies beside its target. Unless committed, it is removed with this object, or by a signal that
/// ends the program.
class TemporaryFile {
 public:
  /// `target` is a regular file or does not exist. `name` is for messages.
  TemporaryFile(std::filesystem::path target, std::string_view name);
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile();

  void write(std::string_view bytes) const { file_->write(bytes); }
  /// Does all that can fail for lack of space, and takes on the mode and owner of the target.
  void finish();
  /// Follows `finish`.
  void commit();

 private:
  std::filesystem::path target_;
  std::string path_;
  std::unique_ptr<Descriptor> file_;
  std::atomic<const char*>* to_remove_ = nullptr;
};

}  // namespace pointmill::cli
