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

/// Whether it is an `os.PathLike`.
bool is_path(nb::handle value);

/// A `str`, `bytes` or `os.PathLike` as a file's name. Throws the OSError that `open` would.
std::string readable_path(nb::handle path, std::string_view name);

PointFileOptions take_file_options(Keywords& keywords);

/// A buffer, an `os.PathLike`, or the `PlacedShard` of a worker.
class PointInput {
 public:
  enum class Sections : std::uint8_t { one, any };
  struct Layout {
    Encoding encoding = Encoding::standard;
    std::optional<bool> uncompressed;  ///< Unset: the points' flags tell.
  };

  PointInput(nb::handle points, Keywords& keywords, Sections sections);
  /// One of a call's several lists. `name` is its argument's.
  PointInput(nb::handle points, const char* name, Group group, const Layout& layout);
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

  /// A usage error if the points are in a file.
  [[nodiscard]] ByteView buffer() const;
  /// Known only of a whole buffer that holds whole records.
  [[nodiscard]] std::optional<std::size_t> count() const;
  /// Of a buffer.
  [[nodiscard]] const PointFormat& format() const { return format_; }
  /// A file's is known only within `read`.
  [[nodiscard]] Group group() const { return group_; }

 private:
  explicit PointInput(Keywords& keywords);
  void attach(nb::handle points, const char* name);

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
  static ScalarInput of_blobs(nb::handle blobs);

  /// The bytes live as long as this. Completes `options`.
  ByteView read(Group group, ScalarOptions& options);
  [[nodiscard]] bool can_seek() const;
  /// The one that the caller named, or the default.
  [[nodiscard]] ScalarEncoding encoding() const {
    return options_.encoding.value_or(ScalarEncoding::big_endian);
  }

 private:
  ScalarInput() = default;
  void attach(nb::handle scalars, const char* name);

  ScalarFileOptions options_;
  std::optional<Buffer> buffer_;
  std::string path_;
  ScalarFile file_;
};

ScalarEncoding parse_scalar_endian(std::string_view name);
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
