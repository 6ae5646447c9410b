// Input that arrives in blocks, for batches too large to hold. The engine reads a source from the
// calling thread, once, in order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pointmill/report.hpp"
#include "pointmill/types.hpp"

namespace pointmill {

/// Records of one size, back to back or a stride apart.
struct Records {
  std::size_t count = 0;
  ByteView bytes;
  std::shared_ptr<const void> owner;  ///< Keeps `bytes` alive; empty if they outlive the job.
  std::vector<std::uint64_t> lines;   ///< Each record's line, or empty.
  /// Set in place of `bytes` by `Source::next_unread`. Fills `out` with the records' bytes from
  /// `offset`. Several threads may call it at once, and more than once for the same bytes,
  /// for as long as the source lives.
  std::function<void(std::size_t offset, std::span<std::uint8_t> out)> read;
};

/// Consecutive points of one section.
struct PointBlock {
  Section section;
  std::uint64_t first_index = 0;  ///< Within the section.
  PointFormat format;
  Records records;
};

template <class Block>
class Source {
 public:
  Source() = default;
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  /// The next block, of at most `max_count` items, or nothing at the end. Only a section's last
  /// block should be shorter, and only an empty section's block is empty.
  virtual std::optional<Block> next(std::size_t max_count) = 0;

  /// As `next`, but a block of points may come with `Records::read` and no bytes, so that the
  /// engine's workers read it in parallel.
  virtual std::optional<Block> next_unread(std::size_t max_count) { return next(max_count); }

  /// Roughly how many items there are in all, where that is known. It guides planning and progress
  /// only: no result depends on it.
  [[nodiscard]] virtual std::optional<std::uint64_t> size_hint() const { return std::nullopt; }

  /// What to call the source in a message, such as a file's name.
  [[nodiscard]] virtual std::string name() const { return "input"; }

  /// Throws if the input has changed since it was opened. The engine asks when its work is done.
  virtual void require_unchanged() const {}
};

/// A section's blocks are consecutive, and no two sections have the same name.
using PointSource = Source<PointBlock>;
using RecordSource = Source<Records>;
using MessageSource = Source<MessageBlock>;

/// Scalars that are not held in memory. Unlike the sources above, it is read in any order, and from
/// several threads at once.
class ScalarSource {
 public:
  ScalarSource() = default;
  ScalarSource(const ScalarSource&) = delete;
  ScalarSource& operator=(const ScalarSource&) = delete;
  virtual ~ScalarSource() = default;

  [[nodiscard]] virtual std::uint64_t size() const = 0;
  [[nodiscard]] virtual ScalarEncoding encoding() const = 0;
  /// Fills `out` with whole scalars, back to back, from the one numbered `first`.
  virtual void read(std::uint64_t first, std::span<std::uint8_t> out) const = 0;
  /// For error messages.
  [[nodiscard]] virtual std::string name() const { return "input"; }
  /// As `Source::require_unchanged`.
  virtual void require_unchanged() const {}
};

/// Receives output in order, on the calling thread, as whole records of `record_size` bytes. If the
/// operation then throws, all that it delivered is to be discarded.
using Sink = std::function<void(ByteView records, std::size_t record_size)>;

}  // namespace pointmill
