#include "host/cli/output/replacement.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <random>
#include <utility>

#include "host/cli/output/file_journal.hpp"

namespace pointmill::cli {
namespace {

/// The way to give a nameless file a name.
std::string link_to(int descriptor) { return "/proc/self/fd/" + std::to_string(descriptor); }

/// -1 where the file system has no such files, or /proc is missing.
int open_nameless(const std::filesystem::path& folder, mode_t mode) {
  const int number = ::open((folder / ".").c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, mode);
  if (number < 0 || ::access(link_to(number).c_str(), F_OK) == 0) return number;
  ::close(number);
  return -1;
}

std::string unused_name() {
  std::random_device random;
  return ".pointmill-" + std::to_string(random()) + "-" + std::to_string(random());
}

}  // namespace

Replacement::Replacement(std::filesystem::path target, std::string_view name, Content content)
    : target_(std::move(target)),
      name_(name),
      path_(target_.parent_path() / unused_name()),
      content_(content) {
  const bool replaces = ::access(target_.c_str(), F_OK) == 0;
  // Renaming would get past a file's write protection.
  if (replaces && ::access(target_.c_str(), W_OK) != 0) cannot_write(name);
  // Secrets that another run puts there meanwhile must not be lost.
  may_replace_ = replaces || content == Content::ordinary;
  const mode_t mode = replaces || content == Content::secret ? 0600 : 0666;
  int number = open_nameless(target_.parent_path(), mode);
  if (number < 0) {
    named_ = create_draft(path_, target_, [&] {
      number = ::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
      return number >= 0;
    });
  }
  if (number < 0) cannot_write(name);
  file_ = os::Descriptor(number);
}

void Replacement::finish() {
  struct stat old{};
  if (::stat(target_.c_str(), &old) == 0) {
    // Best effort: only root can give a file away, and some file systems have no modes.
    const bool kept_group = ::fchown(file_.number(), old.st_uid, old.st_gid) == 0 ||
                            ::fchown(file_.number(), static_cast<uid_t>(-1), old.st_gid) == 0;
    if (content_ == Content::ordinary) {
      ::fchmod(file_.number(), old.st_mode & (kept_group ? 0777 : 0707));
    }
    // Otherwise a power cut could lose both the old content and the new.
    if (::fsync(file_.number()) != 0) cannot_write(name_);
  }
  const auto give_name = [&] {
    return ::linkat(AT_FDCWD, link_to(file_.number()).c_str(), AT_FDCWD, path_.c_str(),
                    AT_SYMLINK_FOLLOW) == 0;
  };
  if (!named_ && !create_draft(path_, target_, give_name)) cannot_write(name_);
  if (!file_.close()) cannot_write(name_);
}

void Replacement::commit() {
  if (!place_draft(path_, may_replace_)) cannot_write(name_);
}

}  // namespace pointmill::cli
