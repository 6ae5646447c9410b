// A job's input, a buffer or a source, as slices of any size that copy nothing.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "host/scheduler/plan.hpp"
#include "pointmill/sources.hpp"

namespace pointmill::scheduler {

template <class Block>
struct Slice {
  std::shared_ptr<const Block> block;
  std::size_t first = 0;
  std::size_t count = 0;
};

/// `count` of the slices' items, from their item `first`.
template <class Block>
std::vector<Slice<Block>> part_of(const std::vector<Slice<Block>>& slices, std::size_t first,
                                  std::size_t count) {
  std::vector<Slice<Block>> part;
  for (const Slice<Block>& slice : slices) {
    const std::size_t skipped = std::min(first, slice.count);
    const std::size_t taken = std::min(count, slice.count - skipped);
    if (taken != 0) part.push_back({slice.block, slice.first + skipped, taken});
    first -= skipped;
    count -= taken;
  }
  return part;
}

struct BlockSize {
  std::size_t items = 0;
  std::size_t bytes = 0;  ///< The memory that the block holds.
};

template <class Block>
class BlockQueue {
 public:
  /// Sees each block as it arrives, and may complete it or refuse it.
  using Admit = std::function<BlockSize(Block&)>;

  /// Reads in small blocks, of at most about `look_ahead_bytes`, until a job asks for larger ones.
  BlockQueue(Source<Block>& source, Admit admit, std::uint64_t look_ahead_bytes)
      : source_(&source),
        admit_(std::move(admit)),
        name_(source.name()),
        look_ahead_bytes_(look_ahead_bytes) {}

  /// Holds all `count` items already.
  BlockQueue(Block whole, std::size_t count, std::string name) : name_(std::move(name)) {
    push(std::move(whole), count);
  }

  [[nodiscard]] const std::string& name() const { return name_; }

  /// From now on blocks come from `Source::next_unread`, so they may lack their bytes.
  void leave_unread() { unread_ = true; }

  /// The number of items in all, if the end has been seen.
  [[nodiscard]] std::optional<std::uint64_t> exact_size() const {
    return source_ == nullptr ? std::optional(arrived_) : std::nullopt;
  }

  /// Without a hint this reads ahead, so that a short input is never planned as a long one.
  Extent extent() {
    if (source_ != nullptr) {
      if (const auto hint = source_->size_hint()) return {.items = std::max(*hint, arrived_)};
    }
    while (source_ != nullptr && arrived_bytes_ < look_ahead_bytes_ &&
           arrived_ < look_ahead_items) {
      read(small_block());
    }
    return {.items = arrived_, .open_ended = source_ != nullptr};
  }

  /// Holds up to `count` + 1 items to find out.
  bool has_more_than(std::uint64_t count) {
    while (source_ != nullptr && arrived_ <= count) {
      read(std::min<std::uint64_t>(count - arrived_, look_ahead_items) + 1);
    }
    return arrived_ > count;
  }

  /// The block that the next slice is of, or null at the end. Reads one if none is held.
  const Block* peek(std::size_t block_items) {
    if (held_.empty() && source_ != nullptr) read(block_items);
    return held_.empty() ? nullptr : held_.front().block.get();
  }
  const Block* peek() { return peek(small_block()); }

  /// The next items of the block that `peek` gave.
  Slice<Block> take(std::size_t max_count) {
    Slice<Block>& front = held_.front();
    Slice<Block> slice{front.block, front.first, std::min(front.count, max_count)};
    front.first += slice.count;
    front.count -= slice.count;
    if (front.count == 0) held_.pop_front();
    return slice;
  }

  /// Discards what is left, and returns the number of items in all.
  std::uint64_t count_to_end() {
    while (peek() != nullptr) held_.clear();
    return arrived_;
  }

 private:
  static constexpr std::uint64_t look_ahead_items = std::uint64_t{1} << 16;

  [[nodiscard]] std::size_t small_block() const {
    constexpr std::uint64_t large_record = 256;
    return std::clamp<std::uint64_t>(look_ahead_bytes_ / large_record, 1, 4096);
  }

  void read(std::size_t max_count) {
    std::optional<Block> block =
        unread_ ? source_->next_unread(max_count) : source_->next(max_count);
    if (!block) {
      source_ = nullptr;
      return;
    }
    const BlockSize size = admit_(*block);
    arrived_bytes_ += size.bytes;
    push(std::move(*block), size.items);
  }

  void push(Block block, std::size_t count) {
    held_.push_back({std::make_shared<const Block>(std::move(block)), 0, count});
    arrived_ += count;
  }

  Source<Block>* source_ = nullptr;  ///< Null once it has ended.
  bool unread_ = false;
  Admit admit_;
  std::string name_;
  std::uint64_t look_ahead_bytes_ = 0;
  std::deque<Slice<Block>> held_;
  std::uint64_t arrived_ = 0;
  std::uint64_t arrived_bytes_ = 0;
};

}  // namespace pointmill::scheduler
