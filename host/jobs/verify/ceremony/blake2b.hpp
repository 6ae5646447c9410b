// BLAKE2b-512 (RFC 7693), which can also go on from a state that snarkjs saved.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "pointmill/types.hpp"

namespace pointmill::jobs {

class Blake2b {
 public:
  Blake2b();

  /// From 216 bytes: the buffer, the chaining words, the bytes compressed, the bytes buffered and
  /// the flag of the last block. Nothing if no unfinished hash has that state.
  static std::optional<Blake2b> resume(ByteView state);

  Blake2b& add(ByteView bytes);
  /// The 64-byte hash of all that was added so far.
  [[nodiscard]] Bytes digest() const;

 private:
  void compress(bool last);

  std::array<std::uint8_t, 128> buffer_{};
  std::array<std::uint64_t, 8> chain_{};
  std::uint64_t compressed_ = 0;
  std::uint64_t buffered_ = 0;
};

}  // namespace pointmill::jobs
