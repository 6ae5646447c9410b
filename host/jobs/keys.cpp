#include "host/jobs/keys.hpp"

#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "pointmill/error.hpp"

namespace pointmill::jobs {

kernels::Key fresh_key() {
  kernels::Key key{};
  // The system call, as C libraries before glibc 2.25 have no wrapper. It gives up to 256 bytes
  // whole, and can be interrupted only while the kernel's pool is still empty.
  while (syscall(SYS_getrandom, key.data(), sizeof key, 0) != static_cast<long>(sizeof key)) {
    if (errno == EINTR) continue;
    throw Error(ErrorKind::system, "the operating system gave no randomness: getrandom: " +
                                       std::generic_category().message(errno));
  }
  return key;
}

kernels::Key seeded_key(std::uint64_t seed, SeedUse use, std::uint32_t round) {
  return {static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32),
          static_cast<std::uint32_t>(use), round};
}

}  // namespace pointmill::jobs
