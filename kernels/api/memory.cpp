#include "kernels/api/memory.hpp"

namespace pointmill::kernels {

Memory Memory::borrowed(const void* bytes) noexcept {
  return Memory({std::shared_ptr<void>(), static_cast<std::byte*>(const_cast<void*>(bytes))});
}

Memory::Memory(const Memory& other) noexcept = default;

Memory& Memory::operator=(Memory other) noexcept {
  block_.swap(other.block_);
  return *this;
}

Memory::~Memory() = default;

Memory Memory::from(std::size_t offset) const noexcept { return Memory({block_, get() + offset}); }

}  // namespace pointmill::kernels
