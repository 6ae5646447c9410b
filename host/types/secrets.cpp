#include "pointmill/secrets.hpp"

#include <cstring>

namespace pointmill {

void wipe(void* memory, std::size_t size) noexcept {
  if (size == 0) return;
  std::memset(memory, 0, size);
  // As explicit_bzero, which C libraries before glibc 2.25 lack: the zeros count as read.
  asm volatile("" : : "r"(memory) : "memory");
}

}  // namespace pointmill
