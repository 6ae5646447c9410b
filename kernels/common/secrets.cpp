#include "kernels/common/secrets.hpp"

namespace pointmill::kernels {

void wipe(void* memory, size_t bytes) {
  if (bytes == 0) return;
  std::memset(memory, 0, bytes);
  asm volatile("" : : "r"(memory) : "memory");
}

[[gnu::noinline]] void wipe_stack() {
  constexpr size_t deepest = size_t{128} << 10;
  u8 frames[deepest];
  wipe(frames, sizeof frames);
}

[[gnu::weak]] void declassify(void* /*memory*/, size_t /*bytes*/) {}

}  // namespace pointmill::kernels
