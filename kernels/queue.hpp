// A worker's memory and its ordered stream of work. Knows no curve.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace pointmill::kernels {

/// Marks an entry of a list that is to be left out.
inline constexpr std::uint32_t no_entry = 0xffffffff;

/// Work runs in the order in which it was queued, perhaps after the call returns. Memory may be
/// released as soon as the work that uses it is queued.
class Queue {
 public:
  virtual ~Queue() = default;

  /// Aligned to 64 bytes, and not initialised.
  virtual std::shared_ptr<std::byte> allocate(std::size_t bytes) = 0;
  /// The host's bytes where the target can read them. They must not change before `finish`.
  virtual std::shared_ptr<const std::byte> share(const void* host, std::size_t bytes) = 0;
  /// Waits for the queue.
  virtual void download(void* host, const void* resident, std::size_t bytes) = 0;
  virtual void copy(void* to, const void* from, std::size_t bytes) = 0;
  virtual void zero(void* resident, std::size_t bytes) = 0;
  /// Closes the gaps that `no_entry` leaves in a list, and returns its new length. Waits.
  virtual std::size_t compact(std::uint32_t* list, std::size_t count) = 0;
  virtual void finish() = 0;
};

}  // namespace pointmill::kernels
