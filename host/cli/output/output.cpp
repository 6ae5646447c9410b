#include "host/cli/output/output.hpp"

#include <fcntl.h>
#include <poll.h>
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

Output::Output(const std::string& path, Content content)
    : name_(path == "-" ? "standard output" : path), content_(content) {
  if (path == "-") {
    open_stream(::dup(STDOUT_FILENO));
    return;
  }
  const fs::path target = follow_links(path);
  std::error_code error;
  const fs::file_type type = fs::status(target, error).type();
  if (is_own_descriptor(target)) {
    open_stream(::dup(std::stoi(target.filename())));
  } else if (type == fs::file_type::regular || type == fs::file_type::not_found) {
    replacement_ = std::make_unique<Replacement>(target, path, content);
  } else if (target != "/dev/null") {
    // Opened now, so that a FIFO's reader sees an end even if the command fails.
    open_stream(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
  }
}

void Output::open_stream(int number) {
  if (number < 0) cannot_write(name_);
  stream_ = os::Descriptor(number);
  if (content_ == Content::secret) make_private(number);
}

void Output::write(std::string_view bytes) {
  if (replacement_) replacement_->write(bytes);
  if (!is_stream()) return;
  if (content_ == Content::secret) {
    write_to(stream_.number(), name_, bytes);
    return;
  }
  // A reader that has gone would otherwise be missed only at the end.
  pollfd state{.fd = stream_.number()};
  if (::poll(&state, 1, 0) > 0 && (state.revents & POLLERR) != 0) throw ClosedPipe();
  withheld_.append(bytes);
}

void Output::finish() {
  if (replacement_) replacement_->finish();
}

void Output::commit() {
  if (replacement_) replacement_->commit();
  if (!is_stream()) return;
  withheld_.replay([this](std::string_view bytes) { write_to(stream_.number(), name_, bytes); });
  if (!stream_.close()) cannot_write(name_);
}

}  // namespace pointmill::cli
