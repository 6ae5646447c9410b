// A file that takes another's place in one step, or not at all.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "host/cli/descriptor.hpp"

namespace pointmill::cli {

/// Only its owner may read a file of secrets.
enum class Content : std::uint8_t { ordinary, secret };

/// Lies beside its target. Unless committed, it is removed with this object, or by a signal that
/// ends the program.
class TemporaryFile {
 public:
  /// `target` is a regular file or does not exist. `name` is for messages.
  TemporaryFile(std::filesystem::path target, std::string_view name, Content content);
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile();

  void write(std::string_view bytes) const { file_->write(bytes); }
  /// Does all that can fail for lack of space, and takes on the owner of the target and, unless
  /// it is secret, the mode.
  void finish();
  /// Follows `finish`.
  void commit();

 private:
  std::filesystem::path target_;
  std::string path_;
  Content content_;
  std::unique_ptr<Descriptor> file_;
  std::atomic<const char*>* to_remove_ = nullptr;
};

}  // namespace pointmill::cli
