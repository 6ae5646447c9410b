// Finds where each shard of a file lies.
#include <algorithm>
#include <filesystem>
#include <system_error>
#include <utility>

#include "host/formats/containers/snarkjs/file.hpp"
#include "host/formats/containers/table.hpp"
#include "host/formats/text/text_list.hpp"
#include "pointmill/shards.hpp"

namespace pointmill {
namespace formats {
namespace {

/// Bounds the memory of a shard that has to be read to be cut.
constexpr std::uint64_t most_read = 1 << 18;

/// Goes forward through a text, counting lines as `TextReader` does.
class LineFinder {
 public:
  explicit LineFinder(ByteStream stream) : stream_(std::move(stream)) {}

  std::uint64_t offset_of(std::uint64_t line) {
    for (; line_ < line; ++line_) {
      while (!accept_line_end()) {
        const ByteView ahead = stream_.peek(usual_line);
        if (ahead.empty()) stream_.fail("the file changed while it was being read");
        const auto end = std::ranges::find_if(
            ahead, [](std::uint8_t byte) { return byte == '\r' || byte == '\n'; });
        stream_.seek(stream_.offset() + static_cast<std::uint64_t>(end - ahead.begin()));
      }
    }
    return stream_.offset();
  }

 private:
  static constexpr std::size_t usual_line = 512;

  bool accept(std::uint8_t wanted) {
    const ByteView ahead = stream_.peek(1);
    if (ahead.empty() || ahead[0] != wanted) return false;
    stream_.seek(stream_.offset() + 1);
    return true;
  }

  bool accept_line_end() {
    const bool carriage_return = accept('\r');
    return accept('\n') || carriage_return;
  }

  ByteStream stream_;
  std::uint64_t line_ = 1;
};

class ShardCutter final : public Source<Shard> {
 public:
  /// `options` are for the points only.
  ShardCutter(const std::string& path, const PointFileOptions& options)
      : size_hint_(open_points(path, options)->size_hint()),  // Which checks the options.
        stream_(path),
        options_(options),
        reader_(choose_container(stream_, options_).open({stream_, options_})),
        wanted_(options.section),
        range_(options.range.value_or(Range{})),
        lines_(stream_.again()) {
    advance();
  }

  std::optional<Shard> next(std::size_t max_count) override {
    require_block_size(max_count);
    for (; list_; advance()) {
      Shard shard = cut(*list_, std::min<std::uint64_t>(max_count, end() - index_));
      if (shard.count == 0 && range_.end && index_ < *range_.end) {
        stream_.fail("the range runs past the end of the list, which has " +
                     std::to_string(index_));
      }
      index_ += shard.count;
      if (!std::exchange(begun_, true) || shard.count != 0) return shard;
    }
    require_unchanged();
    return std::nullopt;
  }

  void require_unchanged() const override { stream_.require_unchanged(); }

  [[nodiscard]] std::optional<std::uint64_t> size_hint() const override { return size_hint_; }
  [[nodiscard]] std::string name() const override { return stream_.name(); }

 private:
  [[nodiscard]] std::uint64_t end() const { return range_.end.value_or(all_records); }

  /// Moves to the start of the next list that is wanted. The rest is still checked for damage.
  void advance() {
    do {
      if (list_) list_->records->skip(all_records);
      list_ = reader_->next();
    } while (list_ && !wanted_.empty() && list_->section.name != wanted_);
    begun_ = false;
    index_ = list_ ? list_->records->skip(range_.begin) : 0;
  }

  Shard cut(const PointList& list, std::uint64_t max_count) {
    Shard shard{.section = list.section,
                .format = list.format,
                .first_index = index_,
                .offset = stream_.offset()};
    shard.section.infinity_allowed |= options_.allow_infinity;
    if (max_count == 0) return shard;
    if (list.records->storage() == ShardStorage::binary) {
      shard.count = list.records->skip(max_count);
      return shard;
    }
    const Records first = list.records->read(1);
    if (first.count == 0) return shard;
    const std::uint64_t others = std::min(max_count, most_read) - 1;
    if (list.records->storage() == ShardStorage::hex_lines) {
      shard.storage = ShardStorage::hex_lines;
      shard.first_line = first.lines.front();
      shard.offset = lines_.offset_of(shard.first_line);
      shard.count = 1 + list.records->skip(others);
      return shard;
    }
    shard.storage = ShardStorage::carried;
    carry(first, shard);
    if (others != 0) carry(list.records->read(others), shard);
    return shard;
  }

  static void carry(const Records& records, Shard& shard) {
    shard.count += records.count;
    shard.bytes.insert(shard.bytes.end(), records.bytes.begin(), records.bytes.end());
    shard.lines.insert(shard.lines.end(), records.lines.begin(), records.lines.end());
  }

  std::optional<std::uint64_t> size_hint_;
  ByteStream stream_;
  PointFileOptions options_;
  Reader reader_;
  std::string wanted_;
  Range range_;
  LineFinder lines_;
  std::optional<PointList> list_;
  std::uint64_t index_ = 0;
  bool begun_ = false;  ///< Whether `list_` has given a shard. An empty list gives one too.
};

void refuse_stream(const std::string& path) {
  std::error_code ignored;  // Opening the file reports it.
  if (path == "-" || std::filesystem::is_other(path, ignored)) {
    throw Error(ErrorKind::usage, path + ": only a regular file can be read in shards");
  }
}

}  // namespace
}  // namespace formats

std::unique_ptr<Source<Shard>> cut_into_shards(const std::string& path,
                                               const PointFileOptions& options) {
  formats::refuse_stream(path);
  PointFileOptions points = options;
  points.points_only = true;
  return std::make_unique<formats::ShardCutter>(path, points);
}

bool scalars_can_seek(const std::string& path, FileFormat format) {
  formats::refuse_stream(path);
  formats::ByteStream stream(path);
  return (format == FileFormat::automatic && formats::snarkjs_type(stream)) ||
         !formats::is_text(stream, format);
}

}  // namespace pointmill
