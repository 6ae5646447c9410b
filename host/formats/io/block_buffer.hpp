// Memory for one block of records.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "pointmill/sources.hpp"

namespace pointmill::formats {

/// Uninitialised, and in huge pages when large. Failure is a memory error.
std::shared_ptr<std::uint8_t> allocate_bytes(std::size_t size);

/// Grows with the records that really arrive, so neither a caller's limit nor a count in a header
/// decides how much is allocated.
class BlockBuffer {
 public:
  /// `expected` is how many records the input is known to have room for, or has already yielded.
  BlockBuffer(std::size_t record_size, std::size_t max_count, std::uint64_t expected);

  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] bool full() const { return count_ == max_count_; }

  /// Space for at least one more record. Needs `!full()`.
  std::span<std::uint8_t> room() {
    if (count_ == capacity_) grow();
    return {bytes_.get() + (count_ * record_size_), (capacity_ - count_) * record_size_};
  }
  void commit(std::size_t count) { count_ += count; }

  Records finish() &&;

 private:
  void grow();

  std::size_t record_size_;
  std::size_t max_count_;
  std::uint64_t expected_;
  std::size_t capacity_ = 0;
  std::size_t count_ = 0;
  std::shared_ptr<std::uint8_t> bytes_;
};

}  // namespace pointmill::formats
