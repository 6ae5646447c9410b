// What all kinds of batch step share.
//
// Steps are queued on their worker, and run in that order. Only a step that returns something to
// the host waits for them. The host's arguments may be reused as soon as a step returns, and are
// trusted: jobs check them. Failures are thrown as `Error`, of kind `memory` or `device`.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "kernels/api/memory.hpp"
#include "pointmill/types.hpp"

namespace pointmill::kernels {

/// No step takes more points than this, precomputed multiples included.
inline constexpr std::size_t max_step_points = std::size_t{1} << 31;

/// Marks an entry of a list that is to be left out.
inline constexpr std::uint32_t no_entry = 0xffffffff;

/// Items of one `Kind` on a device, in its target's own representation. Another worker of that
/// device may use them once the writer has waited, and must itself wait before it drops the last
/// copy. Copies and slices share the memory, which may outlive the worker that allocated it.
template <class Kind>
class Buffer {
 public:
  Buffer() = default;
  Buffer(Memory memory, std::size_t count, std::size_t item_bytes)
      : memory_(std::move(memory)), count_(count), item_bytes_(item_bytes) {}

  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] std::size_t size_bytes() const { return count_ * item_bytes_; }
  [[nodiscard]] std::byte* data() const { return memory_.get(); }
  [[nodiscard]] Buffer slice(std::size_t first, std::size_t count) const {
    return {memory_.from(first * item_bytes_), count, item_bytes_};
  }

 private:
  Memory memory_;
  std::size_t count_ = 0;
  std::size_t item_bytes_ = 0;
};

/// Affine points of one curve.
using Points = Buffer<struct AffinePoint>;

/// Copies bytes of the input, from `offset`, straight to where a target needs them.
using Fill = std::function<void(std::size_t offset, std::span<std::uint8_t> out)>;

struct ScalarView {
  const std::uint8_t* data = nullptr;
  std::size_t count = 0;
  ScalarFormat format;     ///< With a stride that is not 0.
  bool on_device = false;  ///< They lie in the memory of the worker's device.
  /// For an MSM, in place of `data`. It is asked for whole scalars, back to back.
  const Fill* fill = nullptr;
};

using Indices = std::vector<std::uint32_t>;

/// A ChaCha20 key. Steps choose the nonces and counters, so a key serves one run of one protocol.
using Key = std::array<std::uint32_t, 8>;

/// Fills `out` from the stream under `key` that no step uses, starting at 64-byte block
/// `first_block`. For jobs that derive keys or test data from a seed.
void fill_from_key(const Key& key, std::uint64_t first_block, std::span<std::uint8_t> out);

enum class ReadStatus : std::uint8_t { finite, infinity, bad_encoding, not_on_curve };

struct Flag {
  std::uint32_t index = 0;
  std::uint8_t value = 0;
};

/// What the host learns of an array of flags, most of which are zero.
struct RaisedFlags {
  std::vector<Flag> listed;  ///< Ascending.
  std::size_t unlisted = 0;  ///< How many more are not zero.
};

/// One kind of step, for one group or curve, on one worker. Each kind has a `kind`, which is its
/// name in cmake/Curves.cmake.
class Steps {
 public:
  virtual ~Steps() = default;
};

}  // namespace pointmill::kernels
