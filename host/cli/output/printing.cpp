#include "host/cli/output/printing.hpp"

#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "host/cli/output/text.hpp"
#include "host/os/descriptor.hpp"
#include "pointmill/error.hpp"

namespace pointmill::cli {

void cannot_write(std::string_view name) {
  const int cause = errno;
  if (cause == EPIPE) throw ClosedPipe();
  throw Error(ErrorKind::system,
              concat("cannot write ", name, ": ", std::generic_category().message(cause)));
}

void write_to(int descriptor, std::string_view name, std::string_view bytes) {
  if (!os::write_all(descriptor, bytes.data(), bytes.size())) cannot_write(name);
}

void print(std::string_view text) { write_to(STDOUT_FILENO, "standard output", text); }

void print_aside(std::string_view text) noexcept {
  os::write_all(STDERR_FILENO, text.data(), text.size());
}

void tell(std::string_view message) {
  print_aside(concat("pointmill: ", printable(message), "\n"));
}

}  // namespace pointmill::cli
