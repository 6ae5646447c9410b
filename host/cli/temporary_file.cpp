#include "host/cli/temporary_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <random>
#include <stdexcept>
#include <utility>

namespace pointmill::cli {
namespace {

/// The paths for a signal handler to remove. No command writes more files than this.
std::array<std::atomic<const char*>, 2> unfinished;

void remove_unfinished_and_die(int signal) {
  for (const auto& slot : unfinished) {
    if (const char* path = slot.load()) ::unlink(path);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

std::atomic<const char*>& remove_on_signal(const char* path) {
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGABRT, SIGBUS}) {
    // One that is ignored, as under nohup, stays so.
    if (std::signal(signal, remove_unfinished_and_die) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  for (auto& slot : unfinished) {
    if (slot.load() == nullptr) {
      slot.store(path);
      return slot;
    }
  }
  throw std::logic_error("too many output files");
}

std::string unused_name() {
  std::random_device random;
  return ".pointmill-" + std::to_string(random()) + "-" + std::to_string(random());
}

}  // namespace

TemporaryFile::TemporaryFile(std::filesystem::path target, std::string_view name, Content content)
    : target_(std::move(target)), path_(target_.parent_path() / unused_name()), content_(content) {
  const bool replaces = ::access(target_.c_str(), F_OK) == 0;
  // Renaming would get past a file's write protection.
  if (replaces && ::access(target_.c_str(), W_OK) != 0) cannot_write(name);
  const mode_t mode = replaces || content == Content::secret ? 0600 : 0666;
  to_remove_ = &remove_on_signal(path_.c_str());
  try {
    file_ = std::make_unique<Descriptor>(
        ::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode), name);
  } catch (...) {
    to_remove_->store(nullptr);
    throw;
  }
}

TemporaryFile::~TemporaryFile() {
  if (to_remove_ == nullptr) return;
  ::unlink(path_.c_str());
  to_remove_->store(nullptr);
}

void TemporaryFile::finish() {
  struct stat old{};
  if (::stat(target_.c_str(), &old) == 0) {
    // Best effort: only root can give a file away, and some file systems have no modes.
    const bool kept_group = ::fchown(file_->number(), old.st_uid, old.st_gid) == 0 ||
                            ::fchown(file_->number(), static_cast<uid_t>(-1), old.st_gid) == 0;
    if (content_ == Content::ordinary) {
      ::fchmod(file_->number(), old.st_mode & (kept_group ? 0777 : 0707));
    }
    // Otherwise a power cut could lose both the old content and the new.
    if (::fsync(file_->number()) != 0) cannot_write(file_->name());
  }
  file_->close();
}

void TemporaryFile::commit() {
  if (std::rename(path_.c_str(), target_.c_str()) != 0) cannot_write(file_->name());
  std::exchange(to_remove_, nullptr)->store(nullptr);
}

}  // namespace pointmill::cli
