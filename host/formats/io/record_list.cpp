#include "host/formats/io/record_list.hpp"

#include <algorithm>
#include <utility>

#include "host/formats/io/block_buffer.hpp"
#include "host/formats/wording.hpp"

namespace pointmill::formats {
namespace {

class BinaryList final : public RecordList {
 public:
  /// With no `count`, the list runs to the end of the stream.
  BinaryList(ByteStream& stream, std::size_t record_size, std::optional<std::uint64_t> count,
             std::string what)
      : stream_(&stream), record_size_(record_size), count_(count), what_(std::move(what)) {}

  Records read(std::size_t max_count) override {
    const std::uint64_t wanted = std::min<std::uint64_t>(max_count, left());
    BlockBuffer block(record_size_, wanted, stream_->size() ? wanted : done_);
    while (!block.full() && left() > 0) {
      const auto room = block.room();
      block.commit(settle(stream_->read(room), room.size()));
    }
    return std::move(block).finish();
  }

  Records leave_unread(std::size_t max_count) override {
    if (!stream_->size()) return read(max_count);
    const auto read_part = [stream = stream_, start = stream_->offset()](
                               std::size_t offset, std::span<std::uint8_t> out) {
      stream->read_at(start + offset, out);
      stream->require_unchanged();  // The list may have ended long before this is read.
    };
    return {.count = skip(max_count), .read = read_part};
  }

  std::uint64_t skip(std::uint64_t max_count) override {
    const std::uint64_t start = stream_->offset();
    const std::uint64_t bytes =
        std::min({max_count, left(), (all_records - start) / record_size_}) * record_size_;
    stream_->seek(start + bytes);
    return settle(stream_->offset() - start, bytes);
  }

  [[nodiscard]] std::optional<std::uint64_t> count() const override { return count_; }
  [[nodiscard]] ShardStorage storage() const override { return ShardStorage::binary; }

 private:
  [[nodiscard]] std::uint64_t left() const { return count_.value_or(all_records) - done_; }

  /// Accounts for bytes that were consumed, and returns how many records they make.
  std::uint64_t settle(std::uint64_t bytes, std::uint64_t wanted) {
    done_ += bytes / record_size_;
    if (bytes < wanted) {
      if (count_ || bytes % record_size_ != 0) stream_->fail_cut_off(stream_->offset(), what_);
      count_ = done_;
    }
    return bytes / record_size_;
  }

  ByteStream* stream_;
  std::size_t record_size_;
  std::optional<std::uint64_t> count_;
  std::string what_;
  std::uint64_t done_ = 0;
};

class MemoryList final : public RecordList {
 public:
  MemoryList(Bytes bytes, std::size_t record_size, std::vector<std::uint64_t> lines)
      : bytes_(std::make_shared<const Bytes>(std::move(bytes))),
        left_(*bytes_),
        record_size_(record_size),
        lines_(std::move(lines)),
        lines_left_(lines_) {}

  Records read(std::size_t max_count) override {
    const std::size_t taken = std::min(max_count, left_.size() / record_size_);
    const ByteView bytes = left_.first(taken * record_size_);
    left_ = left_.subspan(bytes.size());
    const auto lines = lines_left_.first(std::min(taken, lines_left_.size()));
    lines_left_ = lines_left_.subspan(lines.size());
    return {taken, bytes, bytes_, {lines.begin(), lines.end()}};
  }

  [[nodiscard]] std::optional<std::uint64_t> count() const override {
    return bytes_->size() / record_size_;
  }

 private:
  std::shared_ptr<const Bytes> bytes_;
  ByteView left_;
  std::size_t record_size_;
  std::vector<std::uint64_t> lines_;
  std::span<const std::uint64_t> lines_left_;
};

class RangedList final : public RecordList {
 public:
  RangedList(std::unique_ptr<RecordList> list, const Range& range, const ByteStream& stream,
             std::string what)
      : list_(std::move(list)), range_(range), stream_(&stream), what_(std::move(what)) {
    if (range.end && *range.end < range.begin) {
      stream.fail(concat("the range ", spelled(), " ends before it begins"), ErrorKind::usage);
    }
    if (const auto total = list_->count()) require_within(*total);
    position_ = list_->skip(range.begin);
    if (position_ < range.begin) require_within(position_);
  }

  Records read(std::size_t max_count) override { return take(max_count, &RecordList::read); }
  Records leave_unread(std::size_t max_count) override {
    return take(max_count, &RecordList::leave_unread);
  }

  [[nodiscard]] std::optional<std::uint64_t> count() const override {
    return length_within(list_->count());
  }
  [[nodiscard]] std::optional<std::uint64_t> estimate() const override {
    return length_within(list_->estimate());
  }

 private:
  Records take(std::size_t max_count, Reading reading) {
    const std::uint64_t end = range_.end.value_or(all_records);
    const std::uint64_t wanted = std::min<std::uint64_t>(max_count, end - position_);
    Records records = (*list_.*reading)(wanted);
    position_ += records.count;
    if (records.count < wanted) require_within(position_);
    if (position_ == end) list_->skip(all_records);
    return records;
  }

  [[nodiscard]] std::optional<std::uint64_t> length_within(
      std::optional<std::uint64_t> total) const {
    if (!total) return std::nullopt;
    const std::uint64_t end = std::min(*total, range_.end.value_or(all_records));
    return end - std::min(end, range_.begin);
  }

  [[nodiscard]] std::string spelled() const {
    return concat(range_.begin, ":", range_.end ? concat(*range_.end) : "");
  }

  void require_within(std::uint64_t total) const {
    if (range_.end.value_or(range_.begin) <= total) return;
    stream_->fail(
        concat("the range ", spelled(), " runs past the end of ", what_, ", which has ", total));
  }

  std::unique_ptr<RecordList> list_;
  Range range_;
  const ByteStream* stream_;
  std::string what_;
  std::uint64_t position_ = 0;
};

}  // namespace

std::uint64_t RecordList::skip(std::uint64_t max_count) {
  constexpr std::uint64_t step = 512;
  std::uint64_t done = 0;
  while (done < max_count) {
    const std::size_t got = read(std::min(step, max_count - done)).count;
    if (got == 0) break;
    done += got;
  }
  return done;
}

std::unique_ptr<RecordList> binary_list(ByteStream& stream, std::size_t record_size,
                                        std::uint64_t count, std::string what) {
  return std::make_unique<BinaryList>(stream, record_size, count, std::move(what));
}

std::unique_ptr<RecordList> raw_list(ByteStream& stream, std::size_t record_size,
                                     const std::string& noun, const std::string& advice) {
  std::string what = concat("a ", noun, ": its length is not a multiple of ",
                            quantity(record_size, "byte"), advice);
  std::optional<std::uint64_t> count;
  if (const auto size = stream.size()) {
    if (*size % record_size != 0) stream.fail_cut_off(*size, what);
    count = *size / record_size;
  }
  return std::make_unique<BinaryList>(stream, record_size, count, std::move(what));
}

std::unique_ptr<RecordList> memory_list(Bytes bytes, std::size_t record_size,
                                        std::vector<std::uint64_t> lines) {
  return std::make_unique<MemoryList>(std::move(bytes), record_size, std::move(lines));
}

std::unique_ptr<RecordList> restrict_to(std::unique_ptr<RecordList> list, const Range& range,
                                        const ByteStream& stream, std::string what) {
  return std::make_unique<RangedList>(std::move(list), range, stream, std::move(what));
}

void require_block_size(std::size_t max_count) {
  if (max_count == 0) throw Error(ErrorKind::usage, "a block needs room for at least one item");
}

}  // namespace pointmill::formats
