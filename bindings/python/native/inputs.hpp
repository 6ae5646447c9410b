// Points, scalars and messages, from wherever Python has them. Each input is made and destroyed
// under the GIL, and read without it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "keywords.hpp"
#include "pointmill/engine.hpp"
#include "pointmill/shards.hpp"

namespace pointmill::python {

/// A `str`, `bytes` or `os.PathLike` as a file's name. Throws the OSError that `open` would.
std::string readable_path(nb::handle path, std::string_view name);

PointFileOptions take_file_options(Keywords& keywords);

/// A buffer, an `os.PathLike`, or the `PlacedShard` of a worker.
class PointInput {
 public:
  enum class Sections : std::uint8_t { one, any };

  PointInput(nb::handle points, Keywords& keywords, Sections sections);
  static PointInput of_file(nb::handle path, Keywords& keywords);

  /// Calls `operation(group, bytes)` or `operation(source)`, as `Engine` has both.
  template <class Operation>
  auto read(const Operation& operation) {
    if (buffer_ && !options_.range) return operation(group_, buffer_->bytes());
    const std::unique_ptr<PointSource> source = open();
    return operation(*source);
  }

  /// The points as a source, whatever they are in.
  std::unique_ptr<PointSource> open();

  /// Known only of a whole buffer that holds whole records.
  [[nodiscard]] std::optional<std::size_t> count() const;
  /// Of a buffer.
  [[nodiscard]] const PointFormat& format() const { return format_; }
  /// A file's is known only within `read`.
  [[nodiscard]] Group group() const { return group_; }

 private:
  explicit PointInput(Keywords& keywords);

  std::optional<bool> uncompressed_;
  PointFileOptions options_;
  Group group_;
  PointFormat format_;
  std::optional<Buffer> buffer_;
  std::string path_;
  std::optional<Shard> shard_;
};

struct PlacedShard {
  std::string path;
  Shard shard;
};

/// A buffer or an `os.PathLike`.
class ScalarInput {
 public:
  ScalarInput(nb::handle scalars, Keywords& keywords);

  /// The bytes live as long as this. Completes `options`.
  ByteView read(Group group, ScalarOptions& options);
  [[nodiscard]] bool can_seek() const;

 private:
  ScalarFileOptions options_;
  std::optional<Buffer> buffer_;
  std::string path_;
  ScalarFile file_;
};

std::string_view scalar_endian_name(ScalarEncoding encoding);

/// An iterable of buffers, or of `str` as UTF-8.
class MessageInput {
 public:
  explicit MessageInput(nb::handle messages);
  [[nodiscard]] std::span<const std::string_view> views() const { return views_; }

 private:
  nb::list held_;
  std::vector<Buffer> buffers_;
  std::vector<std::string_view> views_;
};

/// A copy of a buffer, or a `str` as UTF-8.
std::string bytes_or_text(nb::handle value, std::string_view name);

}  // namespace pointmill::python
