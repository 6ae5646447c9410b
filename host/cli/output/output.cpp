#include "host/cli/output/output.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

namespace pointmill::cli {
namespace {

namespace fs = std::filesystem;

const char* const own_descriptors = "/proc/self/fd";

/// /dev/stdout and /dev/fd/N lead to such a path. The file behind it may be open for appending, or
/// have other writers, so it must not be replaced.
bool is_own_descriptor(const fs::path& path) {
  std::error_code error;
  return fs::is_symlink(path, error) && fs::equivalent(path.parent_path(), own_descriptors, error);
}

/// Secrets that the shell redirects to a file get the mode that -o would give it.
void make_private(int descriptor) {
  struct stat file{};
  if (::fstat(descriptor, &file) == 0 && S_ISREG(file.st_mode)) {
    ::fchmod(descriptor, file.st_mode & 0700);
  }
}

}  // namespace

fs::path follow_links(const std::string& name) {
  constexpr int longest_chain = 40;
  fs::path path = name;
  for (int links = 0; links <= longest_chain; ++links) {
    std::error_code not_a_link;
    const fs::path next = fs::read_symlink(path, not_a_link);
    if (not_a_link || is_own_descriptor(path)) return path;
    path = path.parent_path() / next;
  }
  errno = ELOOP;
  cannot_write(name);
}

bool replaces_file(const std::string& path) {
  std::error_code error;
  return path != "-" && fs::is_regular_file(path, error) && !is_own_descriptor(follow_links(path));
}

Output::Output(const std::string& path, Content content) : content_(content) {
  if (path == "-") {
    stream_ = std::make_unique<Descriptor>(::dup(STDOUT_FILENO), "standard output");
    return;
  }
  const fs::path target = follow_links(path);
  std::error_code error;
  const fs::file_type type = fs::status(target, error).type();
  if (is_own_descriptor(target)) {
    stream_ = std::make_unique<Descriptor>(::dup(std::stoi(target.filename())), path);
  } else if (type == fs::file_type::regular || type == fs::file_type::not_found) {
    replacement_ = std::make_unique<TemporaryFile>(target, path, content);
  } else if (target != "/dev/null") {
    // Opened now, so that a FIFO's reader sees an end even if the command fails.
    stream_ = std::make_unique<Descriptor>(::open(path.c_str(), O_WRONLY | O_CLOEXEC), path);
  }
}

void Output::write(std::string_view bytes) {
  if (replacement_) replacement_->write(bytes);
  if (stream_ && content_ == Content::secret) {
    make_private(stream_->number());
    stream_->write(bytes);
  }
  if (stream_ && content_ == Content::ordinary) {
    stream_->require_reader();
    withheld_.append(bytes);
  }
}

void Output::finish() {
  if (replacement_) replacement_->finish();
}

void Output::commit() {
  if (replacement_) replacement_->commit();
  if (stream_) {
    withheld_.replay([this](std::string_view bytes) { stream_->write(bytes); });
    stream_->close();
  }
}

}  // namespace pointmill::cli
