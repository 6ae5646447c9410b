#include "host/cli/output/descriptor.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "host/cli/output/text.hpp"
#include "pointmill/error.hpp"

namespace pointmill::cli {
namespace {

/// On failure, `errno` has the cause.
bool write_all(int descriptor, std::string_view bytes) noexcept {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EAGAIN) {  // The parent process left it non-blocking.
      pollfd writable{.fd = descriptor, .events = POLLOUT};
      ::poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

}  // namespace

Descriptor::Descriptor(int number, std::string_view name) : number_(number) {
  if (number < 0) cannot_write(name);
  name_.assign(name);
}

Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

void Descriptor::write(std::string_view bytes) const {
  if (!write_all(number_, bytes)) cannot_write(name_);
}

void Descriptor::require_reader() const {
  pollfd state{.fd = number_};
  if (::poll(&state, 1, 0) > 0 && (state.revents & POLLERR) != 0) throw ClosedPipe();
}

void Descriptor::close() {
  if (::close(std::exchange(number_, -1)) != 0) cannot_write(name_);
}

void cannot_write(std::string_view name) {
  const int cause = errno;
  if (cause == EPIPE) throw ClosedPipe();
  throw Error(ErrorKind::system,
              concat("cannot write ", name, ": ", std::generic_category().message(cause)));
}

void print(std::string_view text) {
  if (!write_all(STDOUT_FILENO, text)) cannot_write("standard output");
}

void print_aside(std::string_view text) noexcept { write_all(STDERR_FILENO, text); }

void tell(std::string_view message) { print_aside(concat("pointmill: ", printable(message), "\n")); }

}  // namespace pointmill::cli
