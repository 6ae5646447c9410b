// Shared ownership of a block of a target's memory.
#pragma once

#include <cstddef>
#include <memory>
#include <utility>

namespace pointmill::kernels {

/// A `shared_ptr` whose counting is out of line. Inlined on every path of every step, for each
/// group and target, it would slow the build.
class Memory {
 public:
  Memory() = default;
  /// The last copy calls `release(block)`.
  template <class Release>
  Memory(std::byte* block, Release release) : block_(block, std::move(release)) {}
  /// Bytes that someone else owns. They may be written only if that owner allows it.
  static Memory borrowed(const void* bytes) noexcept;

  Memory(const Memory& other) noexcept;
  Memory(Memory&& other) noexcept = default;
  Memory& operator=(Memory other) noexcept;
  ~Memory();

  [[nodiscard]] std::byte* get() const { return block_.get(); }
  /// The same block, from `offset` on.
  [[nodiscard]] Memory from(std::size_t offset) const noexcept;

 private:
  explicit Memory(std::shared_ptr<std::byte> block) : block_(std::move(block)) {}

  std::shared_ptr<std::byte> block_;
};

}  // namespace pointmill::kernels
