// The framing that snarkjs's .ptau, .zkey, .wtns and .r1cs files share: a magic number, a version,
// and numbered sections in any order. Those are called chunks here, as not all of them hold points.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "host/formats/io/byte_stream.hpp"

namespace pointmill::formats {

enum class SnarkjsType : std::uint8_t { ptau, zkey, wtns, r1cs };

/// Such as "snarkjs .ptau".
std::string_view to_string(SnarkjsType type);

/// Looks at a stream that stands at its start.
std::optional<SnarkjsType> snarkjs_type(ByteStream& stream);

struct Chunk {
  std::uint32_t id = 0;
  std::uint64_t start = 0;  ///< Of its data.
  std::uint64_t length = 0;

  [[nodiscard]] std::uint64_t end() const { return start + length; }
};

class SnarkjsFile {
 public:
  /// Spools a pipe unless its header chunks come first. Where the length is then known, checks the
  /// framing of the whole file.
  SnarkjsFile(ByteStream& stream, SnarkjsType type);

  [[nodiscard]] ByteStream& stream() const { return *stream_; }
  [[nodiscard]] std::uint32_t chunk_count() const { return chunk_count_; }

  /// Moves to the data of the next chunk. After the last, checks that the file ends.
  std::optional<Chunk> next();
  /// Passes over all chunks that are left.
  void check_rest();
  /// Whether `next` has returned this chunk since the last `rewind`.
  [[nodiscard]] bool has_seen(std::uint32_t id) const;

  /// On a pipe, these two may be used only until the header chunks have been left behind.
  void rewind();
  /// Moves to the data of a chunk, which must exist.
  Chunk find(std::uint32_t id);

  /// These read from the current chunk, and refuse to go past its end.
  ByteView take(std::size_t count);
  std::uint32_t take_u32();
  /// A size, then a prime of that size. Returns G1 of the curve that has it as `member`.
  const GroupInfo& take_prime(std::string_view GroupInfo::* member);

  /// `content` says what needs `length` bytes.
  void require_length(const Chunk& chunk, std::uint64_t length, std::string_view content) const;
  [[noreturn]] void fail_missing(std::uint32_t id, std::string_view content) const;

 private:
  [[nodiscard]] bool headers_lead() const;

  ByteStream* stream_;
  SnarkjsType type_;
  std::uint32_t chunk_count_ = 0;
  Chunk current_;
  std::vector<std::uint32_t> seen_;
};

}  // namespace pointmill::formats
