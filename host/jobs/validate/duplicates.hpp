// Finds the points that equal an earlier one, in bounded memory.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "host/jobs/keys.hpp"
#include "host/os/scratch_file.hpp"

namespace pointmill::jobs {

/// A keyed hash of a point. Two different points share one with probability 2^-127, whoever chose
/// them. It is never all zero.
using Fingerprint = std::array<std::uint64_t, 2>;

/// Draws its key when it is made, and then serves any thread.
class Fingerprinter {
 public:
  explicit Fingerprinter(const kernels::Key& key);

  /// `records` are canonical, and at most 256 bytes each.
  [[nodiscard]] std::vector<Fingerprint> of(ByteView records, std::size_t record_size) const;

 private:
  static constexpr std::size_t most_words = 32;
  /// For each half of a fingerprint, a multiplier for each word and then an addend.
  std::array<std::array<__uint128_t, most_words + 1>, 2> factors_{};
};

/// A hash table that moves to a temporary file when it would take more than `memory_bytes`.
class FingerprintSet {
 public:
  explicit FingerprintSet(std::uint64_t memory_bytes) : FingerprintSet(memory_bytes, 8) {}

  /// False if it was there already.
  bool insert(const Fingerprint& print);

 private:
  FingerprintSet(std::uint64_t memory_bytes, unsigned bits);
  [[nodiscard]] std::uint64_t capacity() const { return std::uint64_t{1} << bits_; }
  /// The slots from `first` on: at least one, and no more than `buffer` has room for.
  std::span<const Fingerprint> slots(std::uint64_t first, std::span<Fingerprint> buffer) const;
  void grow();

  std::uint64_t memory_bytes_;
  unsigned bits_;
  std::uint64_t count_ = 0;
  std::vector<Fingerprint> held_;
  std::optional<os::ScratchFile> file_;  ///< In place of `held_`. Its holes are empty slots.
};

}  // namespace pointmill::jobs
