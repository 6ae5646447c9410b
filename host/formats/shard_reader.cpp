// Reads one shard from the middle of a file.
#include <algorithm>
#include <utility>

#include "host/formats/containers/key_cells.hpp"
#include "host/formats/io/record_list.hpp"
#include "pointmill/shards.hpp"

namespace pointmill {
namespace formats {
namespace {

class ShardPoints final : public PointSource {
 public:
  ShardPoints(std::string path, Shard shard) : path_(std::move(path)), shard_(std::move(shard)) {
    shard_.format = resolve(shard_.section.group, shard_.format);
    if (shard_.count != 0) records_ = open_list();
  }

  std::optional<PointBlock> next(std::size_t max_count) override {
    return take(max_count, &RecordList::read);
  }
  std::optional<PointBlock> next_unread(std::size_t max_count) override {
    return take(max_count, &RecordList::leave_unread);
  }

  [[nodiscard]] std::optional<std::uint64_t> size_hint() const override { return shard_.count; }
  [[nodiscard]] std::string name() const override { return path_; }

 private:
  std::optional<PointBlock> take(std::size_t max_count, RecordList::Reading reading) {
    require_block_size(max_count);
    const std::uint64_t wanted = std::min<std::uint64_t>(max_count, shard_.count - done_);
    if (std::exchange(begun_, true) && wanted == 0) return std::nullopt;
    PointBlock block{shard_.section, shard_.first_index + done_, shard_.format, {}};
    if (wanted == 0) return block;

    block.records = (*records_.*reading)(wanted);
    if (block.records.count != wanted) {
      throw Error(ErrorKind::input, path_ + ": the file changed after it was cut into shards");
    }
    for (std::uint64_t& line : block.records.lines) line += shard_.first_line - 1;
    if (!shard_.lines.empty()) {
      const auto lines = std::span(shard_.lines).subspan(done_, wanted);
      block.records.lines.assign(lines.begin(), lines.end());
    }
    done_ += wanted;
    return block;
  }

  std::unique_ptr<RecordList> open_list() {
    const std::size_t size = shard_.format.stride;
    if (!shard_.lines.empty() && shard_.lines.size() != shard_.count) {
      throw Error(ErrorKind::usage, "a shard carries a line for each point, or none");
    }
    if (shard_.storage == ShardStorage::carried) return memory_list(std::move(shard_.bytes), size);

    ByteStream& stream = stream_.emplace(path_);
    if (shard_.storage == ShardStorage::binary) {
      stream.seek(shard_.offset);
      return binary_list(stream, size, shard_.count, "a shard");
    }
    // A new reader has buffered nothing, so it goes on from wherever its stream is put.
    auto text = std::make_shared<TextReader>(stream);
    stream.seek(shard_.offset);
    return key_lines(std::move(text), shard_.section.group, shard_.format);
  }

  std::string path_;
  Shard shard_;
  std::optional<ByteStream> stream_;
  std::unique_ptr<RecordList> records_;
  std::uint64_t done_ = 0;
  bool begun_ = false;
};

}  // namespace
}  // namespace formats

std::unique_ptr<PointSource> open_shard(const std::string& path, Shard shard) {
  return std::make_unique<formats::ShardPoints>(path, std::move(shard));
}

}  // namespace pointmill
